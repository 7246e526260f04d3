package io.pagewise.sql.bind;

import io.pagewise.engine.plan.Expr;
import io.pagewise.engine.runtime.SessionState;
import io.pagewise.pages.catalog.Catalog;
import io.pagewise.pages.catalog.Relation;
import io.pagewise.sql.bind.context.Access;
import io.pagewise.sql.bind.context.Clause;
import io.pagewise.sql.bind.context.Diagnostics;
import io.pagewise.sql.bind.context.ExpressionGrammar;
import io.pagewise.sql.bind.context.Names;
import io.pagewise.sql.bind.context.Notes;
import io.pagewise.sql.bind.context.Parameters;
import io.pagewise.sql.bind.context.Place;
import io.pagewise.sql.bind.context.QueryGrammar;
import io.pagewise.sql.bind.context.QueryLevels;
import io.pagewise.sql.bind.context.Scope;
import io.pagewise.sql.bind.context.WithTable;
import io.pagewise.sql.bind.definition.Finishing;
import io.pagewise.sql.bind.definition.Relations;
import io.pagewise.sql.bind.definition.SqlFunctions;
import io.pagewise.sql.bind.definition.StatementResolver;
import io.pagewise.sql.bind.definition.UserAggregates;
import io.pagewise.sql.bind.expression.AggregateBinder;
import io.pagewise.sql.bind.expression.ArrayBinder;
import io.pagewise.sql.bind.expression.CallBinder;
import io.pagewise.sql.bind.expression.ComparisonBinder;
import io.pagewise.sql.bind.expression.Conditionals;
import io.pagewise.sql.bind.expression.ExpressionBinder;
import io.pagewise.sql.bind.expression.JsonBinder;
import io.pagewise.sql.bind.expression.References;
import io.pagewise.sql.bind.expression.SubqueryBinder;
import io.pagewise.sql.bind.expression.WindowBinder;
import io.pagewise.sql.bind.expression.XmlBinder;
import io.pagewise.sql.bind.query.ChangeScanBinder;
import io.pagewise.sql.bind.query.DerivedItems;
import io.pagewise.sql.bind.query.FromBinder;
import io.pagewise.sql.bind.query.FunctionScanBinder;
import io.pagewise.sql.bind.query.GroupBinder;
import io.pagewise.sql.bind.query.GroupCheck;
import io.pagewise.sql.bind.query.JoinBinder;
import io.pagewise.sql.bind.query.OutputBinder;
import io.pagewise.sql.bind.query.QueryBinder;
import io.pagewise.sql.bind.query.SampleBinder;
import io.pagewise.sql.bind.query.SearchAndCycle;
import io.pagewise.sql.bind.query.SelectBinder;
import io.pagewise.sql.bind.query.SetOperationBinder;
import io.pagewise.sql.bind.query.SystemTimeBinder;
import io.pagewise.sql.bind.query.WithBinder;
import io.pagewise.sql.bind.value.ArrayMaker;
import io.pagewise.sql.bind.value.Calls;
import io.pagewise.sql.bind.value.Coercion;
import io.pagewise.sql.bind.value.CollationRules;
import io.pagewise.sql.bind.value.DomainChecks;
import io.pagewise.sql.bind.value.FunctionCalls;
import io.pagewise.sql.bind.value.OperatorCalls;
import io.pagewise.sql.bind.value.QueryWrapper;
import io.pagewise.sql.bind.value.RowFields;
import io.pagewise.sql.bind.value.Signatures;
import io.pagewise.sql.bind.value.SortKeys;
import io.pagewise.sql.bind.value.StoredDefinitions;
import io.pagewise.sql.bind.value.ValueSlots;
import io.pagewise.sql.deparse.Deparser;
import io.pagewise.sql.deparse.Naming;
import io.pagewise.sql.deparse.Style;
import io.pagewise.sql.parse.Parser;
import io.pagewise.sql.query.Ids;
import io.pagewise.sql.query.Query;
import io.pagewise.sql.query.Resolver;
import io.pagewise.sql.resolve.Casts;
import io.pagewise.sql.resolve.CatalogFunction;
import io.pagewise.sql.resolve.FunctionLookup;
import io.pagewise.sql.resolve.Lookups;
import io.pagewise.sql.resolve.OperatorLookup;
import io.pagewise.sql.resolve.Orderings;
import io.pagewise.sql.stored.Node;
import io.pagewise.sql.stored.StoredTrees;
import io.pagewise.sql.syntax.Expression;
import io.pagewise.sql.syntax.QueryExpression;
import io.pagewise.sql.syntax.Statement;
import io.pagewise.types.codec.TypeSettings;
import io.pagewise.types.codec.Types;
import io.pagewise.types.system.SystemTables;
import io.pagewise.types.value.DatumReader;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Wires the parts that bind one statement, each after those that it uses.
///
/// SQL nests, so some parts must call others that are built later. They do that through the three
/// interfaces, whose calls this passes on, and know nothing else of it.
final class Binding implements ExpressionGrammar, QueryGrammar, StoredDefinitions {
  final Ids ids;
  final Place place;
  final Diagnostics diagnostics;
  final Parameters parameters;
  final Access access;
  final Names names;
  final Coercion coercion;
  final CollationRules collations;
  final Finishing finishing;
  final Resolver resolver;
  private final Catalog catalog;
  private final SqlFunctions sqlFunctions;
  private final ExpressionBinder expressionBinder;
  private final QueryBinder queryBinder;

  Binding(Catalog catalog, SessionState session, Ids ids, List<Integer> parameterTypes) {
    this.catalog = catalog;
    this.ids = ids;
    SystemTables system = catalog.system();
    Types types = catalog.types();
    Lookups lookups = Lookups.of(catalog);
    Casts casts = lookups.casts();
    Orderings orderings = lookups.orderings();
    FunctionLookup functionLookup = lookups.functions();
    OperatorLookup operatorLookup = lookups.operators();

    this.place = new Place(session);
    var notes = new Notes();
    this.parameters = new Parameters(types, parameterTypes);
    this.diagnostics = new Diagnostics(types, place, notes);
    var levels = new QueryLevels(place, notes, diagnostics);
    this.access = new Access(catalog, session, place);
    this.names = new Names(catalog, system, session, types, place, access);

    var slots = new ValueSlots(types, ids, notes);
    var wrapper = new QueryWrapper(ids, notes);
    var rowFields = new RowFields(types, casts, notes);
    collations = new CollationRules(system, session, types, notes, diagnostics);
    var arrayMaker = new ArrayMaker(types, collations);
    var calls = new Calls(this, place, diagnostics, access);
    var domains = new DomainChecks(system, types, ids, this, slots);
    this.coercion =
        new Coercion(
            session,
            types,
            casts,
            functionLookup,
            place,
            notes,
            parameters,
            diagnostics,
            slots,
            rowFields,
            collations,
            calls,
            domains);
    var signatures = new Signatures(types, casts, coercion);
    var functions =
        new FunctionCalls(
            types,
            casts,
            functionLookup,
            notes,
            diagnostics,
            names,
            rowFields,
            collations,
            arrayMaker,
            calls,
            coercion,
            signatures);

    this.finishing = new Finishing(ids);
    var relations = new Relations(catalog, ids, this, place, access, finishing);
    var userAggregates =
        new UserAggregates(
            system, types, functionLookup, access, calls, coercion, signatures, finishing);
    this.sqlFunctions =
        new SqlFunctions(
            access,
            types,
            casts,
            ids,
            this,
            this,
            place,
            notes,
            diagnostics,
            wrapper,
            rowFields,
            coercion,
            signatures,
            functions);
    this.resolver =
        new StatementResolver(
            catalog,
            functionLookup,
            operatorLookup,
            ids,
            place,
            slots,
            calls,
            domains,
            coercion,
            functions,
            relations,
            userAggregates);

    var operators =
        new OperatorCalls(
            types,
            casts,
            operatorLookup,
            diagnostics,
            names,
            collations,
            calls,
            coercion,
            signatures,
            resolver);
    var sortKeys = new SortKeys(orderings, notes, diagnostics, collations, coercion, operators);

    var references =
        new References(system, casts, this, place, notes, diagnostics, names, rowFields, functions);
    var windows =
        new WindowBinder(
            casts, orderings, functionLookup, this, place, diagnostics, levels, coercion, sortKeys);
    var aggregates =
        new AggregateBinder(
            this,
            place,
            notes,
            diagnostics,
            levels,
            collations,
            coercion,
            functions,
            userAggregates,
            sortKeys,
            windows);
    var callBinder = new CallBinder(this, place, functions, aggregates);
    var json = new JsonBinder(types, this, diagnostics, names, coercion, functions, callBinder);
    var comparisons =
        new ComparisonBinder(types, casts, this, levels, arrayMaker, coercion, operators);
    var conditionals =
        new Conditionals(
            orderings, this, diagnostics, slots, collations, calls, coercion, operators);
    var arrays =
        new ArrayBinder(
            types, casts, this, place, notes, diagnostics, collations, arrayMaker, coercion);
    var subqueries =
        new SubqueryBinder(types, ids, this, this, place, notes, slots, wrapper, operators);
    this.expressionBinder =
        new ExpressionBinder(
            types,
            casts,
            place,
            notes,
            parameters,
            diagnostics,
            names,
            coercion,
            resolver,
            operators,
            references,
            aggregates,
            callBinder,
            json,
            new XmlBinder(this, names, coercion),
            comparisons,
            conditionals,
            arrays,
            subqueries);

    var outputBinder = new OutputBinder(this, place, notes, coercion, sortKeys, references);
    var searchAndCycle = new SearchAndCycle(this, coercion, functions, operators);
    var withBinder = new WithBinder(ids, this, place, diagnostics, searchAndCycle);
    var derivedItems = new DerivedItems(place, notes, finishing);
    var samples = new SampleBinder(ids, this, coercion, functions);
    var functionScans =
        new FunctionScanBinder(
            functionLookup, ids, this, place, notes, names, rowFields, coercion, derivedItems);
    var joins = new JoinBinder(this, place, coercion, operators);
    var fromBinder =
        new FromBinder(
            ids,
            this,
            place,
            notes,
            names,
            relations,
            withBinder,
            derivedItems,
            samples,
            functionScans,
            new ChangeScanBinder(ids, this, names, access, coercion, derivedItems),
            new SystemTimeBinder(catalog, session, this, names, access, coercion),
            joins);
    var groups = new GroupBinder(diagnostics, sortKeys);
    var groupCheck = new GroupCheck(system, place, notes, diagnostics);
    var selects =
        new SelectBinder(
            types,
            this,
            place,
            notes,
            diagnostics,
            coercion,
            sortKeys,
            references,
            windows,
            outputBinder,
            fromBinder,
            groups,
            groupCheck);
    var setOperations =
        new SetOperationBinder(
            ids,
            this,
            notes,
            diagnostics,
            wrapper,
            coercion,
            sortKeys,
            outputBinder,
            searchAndCycle);
    this.queryBinder =
        new QueryBinder(
            ids,
            this,
            place,
            levels,
            coercion,
            references,
            outputBinder,
            withBinder,
            selects,
            setOperations);
  }

  @Override
  public Expr bind(Expression expression) {
    return expressionBinder.bind(expression);
  }

  @Override
  public Expr bind(Expression expression, Clause clause) {
    return expressionBinder.bind(expression, clause);
  }

  @Override
  public Query bind(QueryExpression query) {
    return queryBinder.bind(query);
  }

  @Override
  public Query bindOpen(QueryExpression query, @Nullable WithTable recursion) {
    return queryBinder.bindOpen(query, recursion);
  }

  @Override
  public Expr inline(CatalogFunction function, Expr.Call call) {
    return sqlFunctions.inline(function, call);
  }

  @Override
  public StoredTrees trees() {
    return new StoredTrees(catalog, resolver);
  }

  /// Syntax that the binder spells out by itself, such as SEARCH or XMLTABLE, is read from the
  /// view's text, so that it has one meaning.
  @Override
  public Query view(Relation view) {
    Node tree =
        StoredTrees.definition(catalog.system(), view.oid())
            .orElseThrow(
                () -> DatumReader.damaged("pg_node_tree", "view " + view.name() + " has no rule"));
    if (!StoredTrees.needsText(tree)) {
      return trees().query(tree);
    }
    String text =
        new Deparser(new Naming(catalog, TypeSettings.defaults()), Style.ONE_LINE)
            .statement(tree, List.of());
    return switch (Parser.parse(text).getFirst()) {
      case Statement.Select select ->
          place.within(
              new Scope(null), place.environment().inStoredText(), () -> bind(select.query()));
      case Statement.Write write -> throw write.refusal();
      default -> throw new IllegalStateException(text);
    };
  }
}
