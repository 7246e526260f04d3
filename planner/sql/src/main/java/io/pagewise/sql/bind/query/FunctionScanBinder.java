package io.pagewise.sql.bind.query;

import io.pagewise.engine.function.Descriptor;
import io.pagewise.engine.function.Trait;
import io.pagewise.engine.plan.Expr;
import io.pagewise.engine.plan.Exprs;
import io.pagewise.sql.bind.context.Clause;
import io.pagewise.sql.bind.context.ColumnNames;
import io.pagewise.sql.bind.context.ExpressionGrammar;
import io.pagewise.sql.bind.context.Faults;
import io.pagewise.sql.bind.context.Names;
import io.pagewise.sql.bind.context.Notes;
import io.pagewise.sql.bind.context.Place;
import io.pagewise.sql.bind.context.RangeItem;
import io.pagewise.sql.bind.context.RangeItem.Column;
import io.pagewise.sql.bind.value.BoundValues;
import io.pagewise.sql.bind.value.Calls;
import io.pagewise.sql.bind.value.Coercion;
import io.pagewise.sql.bind.value.RowFields;
import io.pagewise.sql.query.ColumnRef;
import io.pagewise.sql.query.From;
import io.pagewise.sql.query.Ids;
import io.pagewise.sql.query.SubqueryRef;
import io.pagewise.sql.resolve.FunctionLookup;
import io.pagewise.sql.syntax.Expression;
import io.pagewise.sql.syntax.FromItem;
import io.pagewise.sql.syntax.FromItem.TableFunction;
import io.pagewise.types.codec.Oids;
import io.pagewise.types.codec.TypeRef;
import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.error.SqlState;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Functions in FROM.
public final class FunctionScanBinder {
  /// Functions that take their result's fields from the column definition list.

  private final FunctionLookup functionLookup;

  private final Ids ids;
  private final ExpressionGrammar expressions;
  private final Place place;
  private final Notes notes;
  private final Names names;
  private final RowFields rowFields;
  private final Coercion coercion;
  private final DerivedItems derivedItems;

  public FunctionScanBinder(
      FunctionLookup functionLookup,
      Ids ids,
      ExpressionGrammar expressions,
      Place place,
      Notes notes,
      Names names,
      RowFields rowFields,
      Coercion coercion,
      DerivedItems derivedItems) {
    this.functionLookup = functionLookup;
    this.ids = ids;
    this.expressions = expressions;
    this.place = place;
    this.notes = notes;
    this.names = names;
    this.rowFields = rowFields;
    this.coercion = coercion;
    this.derivedItems = derivedItems;
  }

  public BoundItem bind(FromItem.Functions item) {
    return new Scan().bind(item);
  }

  private final class Scan {
    private final int id = ids.nextSource();
    private final List<Expr> calls = new ArrayList<>();
    private final List<Column> columns = new ArrayList<>();

    BoundItem bind(FromItem.Functions item) {
      List<TableFunction> functions = item.functions().stream().flatMap(Scan::splitUnnest).toList();
      FromItem.Alias alias = item.alias();
      for (TableFunction function : functions) {
        add(function, alias != null && functions.size() == 1 ? alias.name() : null);
      }
      var types = new ArrayList<>(calls.stream().map(Expr::type).toList());
      if (item.ordinality()) {
        types.add(TypeRef.INT8);
        columns.add(
            new Column("ordinality", () -> new ColumnRef(id, calls.size() + 1, TypeRef.INT8)));
      }
      String name =
          alias == null ? ColumnNames.of(functions.getFirst().call(), notes) : alias.name();
      RangeItem range =
          derivedItems.of(name, RangeItem.renamed(columns, alias, "table"), id, types);
      if (types.size() == 1 && types.getFirst().oid() != Oids.RECORD) {
        range.setWholeRow(() -> new ColumnRef(id, 1, types.getFirst()));
      }
      return BoundItem.of(source(item.ordinality()), range);
    }

    /// `unnest(ARRAY(query))`, which is what a set-returning SQL function becomes, is that query.
    private From source(boolean ordinality) {
      if (calls.size() == 1
          && !ordinality
          && !notes.hasOuterAggregates()
          && calls.getFirst() instanceof Expr.Call call
          && Descriptor.of(call).is(Trait.ELEMENTS)
          && call.arguments().getFirst() instanceof SubqueryRef rows
          && rows.kind() == Expr.SubqueryKind.ARRAY
          && rows.query().types().equals(List.of(call.type()))) {
        return new From.Subquery(id, rows.query());
      }
      return new From.Functions(id, List.copyOf(calls), ordinality);
    }

    /// `unnest(a, b)` stands for `ROWS FROM (unnest(a), unnest(b))`.
    private static Stream<TableFunction> splitUnnest(TableFunction function) {
      if (function.call() instanceof Expression.Call call
          && call.name().equals(List.of("unnest"))
          && call.arguments().size() > 1
          && function.columns().isEmpty()) {
        return call.arguments().stream()
            .map(
                array ->
                    new TableFunction(
                        Expression.Call.builtin("unnest", call.position(), array), List.of()));
      }
      return Stream.of(function);
    }

    private void add(TableFunction function, @Nullable String alias) {
      Expr call = coercion.typed(expressions.bind(function.call(), Clause.FROM_FUNCTION));
      place.scope().setLastSet(null);
      int position = function.call().start();
      if (Exprs.children(call).stream()
          .anyMatch(child -> Exprs.contains(child, Calls::returnsSet))) {
        throw Faults.at(
            position,
            SqlState.FEATURE_NOT_SUPPORTED,
            "set-returning functions must appear at top level of FROM");
      }
      List<Notes.Field> fields = rowFields.of(call);
      if (!function.columns().isEmpty()) {
        if (call.type().oid() != Oids.RECORD) {
          throw Faults.at(
              position,
              SqlState.SYNTAX_ERROR,
              "a column definition list is only allowed for functions returning \"record\"");
        }
        if (call instanceof Expr.Call plain
            && functionLookup.get(plain.routine().oid()).outputs().size() > 1) {
          throw Faults.at(
              position,
              SqlState.SYNTAX_ERROR,
              "a column definition list is redundant for a function with OUT parameters");
        }
        fields = function.columns().stream().map(this::field).toList();
        call = returning(call, fields, position);
      } else if (fields == null && call.type().oid() == Oids.RECORD) {
        throw Faults.at(
            position,
            SqlState.SYNTAX_ERROR,
            "a column definition list is required for functions returning \"record\"");
      }
      calls.add(call);
      int number = calls.size();
      TypeRef type = call.type();
      if (fields == null) {
        String name =
            notes
                .resultName(call)
                .orElse(alias != null ? alias : ColumnNames.of(function.call(), notes));
        columns.add(new Column(name, () -> new ColumnRef(id, number, type)));
        return;
      }
      for (int i = 0; i < fields.size(); i++) {
        int index = i;
        Notes.Field field = fields.get(i);
        columns.add(
            new Column(
                field.name(),
                () -> new Expr.Field(new ColumnRef(id, number, type), index, field.type())));
      }
    }

    private Notes.Field field(FromItem.ColumnDefinition column) {
      TypeRef type = names.type(column.type());
      int collation =
          column.collation().isEmpty()
              ? type.collation()
              : names.collation(column.collation(), column.type().position());
      return new Notes.Field(column.name(), new TypeRef(type.oid(), type.modifier(), collation));
    }

    /// Makes sure that a call of type `record` yields these fields.
    private Expr returning(Expr call, List<Notes.Field> fields, int position) {
      List<TypeRef> types = fields.stream().map(Notes.Field::type).toList();
      if (call instanceof Expr.Call json && Descriptor.of(json).is(Trait.TAKES_COLUMN_LIST)) {
        Expr first =
            json.arguments().isEmpty() ? BoundValues.untypedNull() : json.arguments().getFirst();
        if (first.type().oid() == Oids.RECORD
            && !(first instanceof Expr.Constant given && given.value() == null)) {
          requireFields(notes.shape(first), types, position);
        }
        // A row of NULLs, as a further argument, tells the function which fields are wanted.
        List<Expr> blanks =
            types.stream().<Expr>map(type -> new Expr.Constant(null, type)).toList();
        var arguments = new ArrayList<>(json.arguments());
        arguments.add(
            new Expr.MakeRow(blanks, fields.stream().map(Notes.Field::name).toList(), call.type()));
        return Exprs.withArguments(json, arguments);
      }
      requireFields(notes.shape(call), types, position);
      return call;
    }

    private static void requireFields(
        @Nullable List<Notes.Field> actual, List<TypeRef> types, int position) {
      if (actual == null) {
        throw PagewiseException.unsupported(
                "a column definition list for records of unknown fields")
            .at(position);
      }
      if (!actual.stream()
          .map(field -> field.type().oid())
          .toList()
          .equals(types.stream().map(TypeRef::oid).toList())) {
        throw new PagewiseException(
            SqlState.DATATYPE_MISMATCH,
            "function return row and query-specified return row do not match");
      }
    }
  }
}
