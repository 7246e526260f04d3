package io.pagewise.sql.bind.expression;

import io.pagewise.engine.plan.Expr;
import io.pagewise.pages.catalog.Relation;
import io.pagewise.sql.bind.context.Diagnostics;
import io.pagewise.sql.bind.context.ExpressionGrammar;
import io.pagewise.sql.bind.context.Faults;
import io.pagewise.sql.bind.context.Names;
import io.pagewise.sql.bind.context.Notes;
import io.pagewise.sql.bind.context.Place;
import io.pagewise.sql.bind.context.RangeItem;
import io.pagewise.sql.bind.context.RoutineArguments;
import io.pagewise.sql.bind.context.Scope;
import io.pagewise.sql.bind.value.BoundValues;
import io.pagewise.sql.bind.value.FunctionCalls;
import io.pagewise.sql.bind.value.RowFields;
import io.pagewise.sql.query.Query;
import io.pagewise.sql.resolve.Casts;
import io.pagewise.sql.syntax.Expression;
import io.pagewise.sql.syntax.Instruction;
import io.pagewise.types.codec.Oids;
import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.error.SqlState;
import io.pagewise.types.system.FunctionRow;
import io.pagewise.types.system.ObjectKind;
import io.pagewise.types.system.SystemTables;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// Names of columns and rows, fields of row values, and `*`.
public final class References {
  private final SystemTables system;
  private final Casts casts;
  private final ExpressionGrammar expressions;
  private final Place place;
  private final Notes notes;
  private final Diagnostics diagnostics;
  private final Names names;
  private final RowFields rowFields;
  private final FunctionCalls functions;

  public References(
      SystemTables system,
      Casts casts,
      ExpressionGrammar expressions,
      Place place,
      Notes notes,
      Diagnostics diagnostics,
      Names names,
      RowFields rowFields,
      FunctionCalls functions) {
    this.system = system;
    this.casts = casts;
    this.expressions = expressions;
    this.place = place;
    this.notes = notes;
    this.diagnostics = diagnostics;
    this.names = names;
    this.rowFields = rowFields;
    this.functions = functions;
  }

  public Expr name(Expression.Name name) {
    List<String> parts = name.parts();
    int position = name.position();
    if (name.star()) {
      return requireItem(parts, position).wholeRow();
    }
    String last = parts.getLast();
    if (parts.size() == 1) {
      Expr found = unqualified(last, position);
      RangeItem item = found == null ? item(parts, position) : null;
      if (item != null) {
        found = item.wholeRow();
      }
      found = orArgument(found, name);
      if (found == null) {
        throw missingColumn(Faults.quoted(last), last, position);
      }
      return found;
    }
    names.checkQualifiers(parts, 4, position);
    List<String> qualifier = parts.subList(0, parts.size() - 1);
    RangeItem item = item(qualifier, position);
    Expr found = item == null ? null : column(item, last, position);
    found = orArgument(found, name);
    if (found != null) {
      return found;
    }
    RangeItem owner = item == null ? requireItem(qualifier, position) : item;
    if (!FunctionRow.named(system, last).isEmpty()) {
      found = functions.asField(last, owner.wholeRow(), position);
    }
    if (found == null) {
      throw missingColumn(owner.name() + "." + last, last, position);
    }
    return found;
  }

  private PagewiseException missingColumn(String shown, String name, int position) {
    PagewiseException error =
        Faults.at(position, SqlState.UNDEFINED_COLUMN, "column " + shown + " does not exist");
    Suggestions.column(place.scope(), name).ifPresent(error::withHint);
    return error;
  }

  private @Nullable Expr unqualified(String name, int position) {
    for (Scope scope = place.scope(); scope != null; scope = scope.parent()) {
      Expr found = inScope(scope, name, position);
      if (found != null) {
        return found;
      }
    }
    return null;
  }

  public @Nullable Expr inScope(Scope scope, String name, int position) {
    Expr found = null;
    for (Scope.Visible visible : scope.visible()) {
      Expr next = visible.byColumn() ? column(visible.item(), name, position) : null;
      if (next != null) {
        if (found != null) {
          throw ambiguous(name, position);
        }
        allow(visible, position);
        found = next;
      }
    }
    return found;
  }

  private @Nullable Expr column(RangeItem item, String name, int position) {
    RangeItem.Column found = null;
    for (RangeItem.Column column : item.columns()) {
      if (column.name().equals(name)) {
        if (found != null) {
          throw ambiguous(name, position);
        }
        found = column;
      }
    }
    return found == null ? null : found.value().get();
  }

  private static PagewiseException ambiguous(String name, int position) {
    return Faults.at(
        position, SqlState.AMBIGUOUS_COLUMN, "column reference \"" + name + "\" is ambiguous");
  }

  private static void allow(Scope.Visible visible, int position) {
    if (visible.forbidden()) {
      throw Faults.at(
              position, SqlState.INVALID_COLUMN_REFERENCE, invalidReference(visible.item().name()))
          .withDetail("The combining JOIN type must be INNER or LEFT for a LATERAL reference.");
    }
  }

  private static String invalidReference(String table) {
    return "invalid reference to FROM-clause entry for table \"" + table + "\"";
  }

  /// Decides between a column and a variable of the function whose body this is.
  private @Nullable Expr orArgument(@Nullable Expr column, Expression.Name name) {
    RoutineArguments arguments = place.environment().arguments();
    if (column == null || arguments == null) {
      return column != null ? column : argument(name.parts(), true);
    }
    Expr variable =
        arguments.precedence() == Instruction.Precedence.USE_COLUMN
            ? null
            : argument(name.parts(), false);
    if (variable != null && arguments.precedence() == Instruction.Precedence.ERROR) {
      throw ambiguous(String.join(".", name.parts()), name.position())
          .withDetail("It is both a variable and a column.");
    }
    return variable != null ? variable : column;
  }

  /// A parameter or variable, or a field of one.
  ///
  /// @param meant whether the name can mean nothing else, so that a missing field is an error
  private @Nullable Expr argument(List<String> parts, boolean meant) {
    RoutineArguments arguments = place.environment().arguments();
    if (arguments == null) {
      return null;
    }
    RoutineArguments.Argument found =
        parts.size() > 1 ? arguments.named(parts.get(0), parts.get(1)) : null;
    List<String> fields = parts.subList(found != null ? 2 : 1, parts.size());
    found = found != null ? found : arguments.named(null, parts.getFirst());
    if (found == null || fields.size() > 1) {
      return null;
    }
    Expr value = value(found);
    if (fields.isEmpty()) {
      return value;
    }
    if (meant && value.type().oid() == Oids.RECORD && found.fields() == null) {
      throw new PagewiseException(
          SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE,
          "record \"" + parts.getFirst() + "\" is not assigned yet");
    }
    return meant ? field(value, fields.getFirst(), 0) : rowFields.find(value, fields.getFirst());
  }

  Expr value(RoutineArguments.Argument argument) {
    Expr value = BoundValues.fresh(argument.value());
    return argument.fields() == null ? value : notes.shaped(value, argument.fields());
  }

  private @Nullable RangeItem item(List<String> name, int position) {
    for (Scope scope = place.scope(); scope != null; scope = scope.parent()) {
      RangeItem found = null;
      for (Scope.Visible visible : scope.visible()) {
        if (visible.byName() && matches(visible.item(), name)) {
          if (found != null) {
            throw Faults.at(
                position,
                SqlState.AMBIGUOUS_ALIAS,
                "table reference \"" + name.getLast() + "\" is ambiguous");
          }
          allow(visible, position);
          found = visible.item();
        }
      }
      if (found != null) {
        return found;
      }
    }
    return null;
  }

  private boolean matches(RangeItem item, List<String> name) {
    if (!item.name().equals(name.getLast()) || name.size() == 1) {
      return item.name().equals(name.getLast());
    }
    Relation relation = item.relation();
    return relation != null
        && !item.aliased()
        && ObjectKind.SCHEMA.named(system, name.get(name.size() - 2)).stream()
            .anyMatch(schema -> schema.oid() == relation.namespace());
  }

  private RangeItem requireItem(List<String> name, int position) {
    RangeItem found = item(name, position);
    if (found != null) {
      return found;
    }
    String table = name.getLast();
    for (Scope scope = place.scope(); scope != null; scope = scope.parent()) {
      for (RangeItem item : scope.items()) {
        if (item.name().equals(table)) {
          throw Faults.at(position, SqlState.UNDEFINED_TABLE, invalidReference(table))
              .withDetail(
                  "There is an entry for table \""
                      + table
                      + "\", but it cannot be referenced from this part of the query.");
        }
        if (item.relation() != null && item.relation().name().equals(table)) {
          throw Faults.at(position, SqlState.UNDEFINED_TABLE, invalidReference(table))
              .withHint("Perhaps you meant to reference the table alias \"" + item.name() + "\".");
        }
      }
    }
    throw Faults.at(
        position,
        SqlState.UNDEFINED_TABLE,
        "missing FROM-clause entry for table \"" + table + "\"");
  }

  Expr field(Expression.Field field) {
    if (field.name() == null) {
      throw Faults.at(
          field.position(),
          SqlState.FEATURE_NOT_SUPPORTED,
          "row expansion via \"*\" is not supported here");
    }
    return field(expressions.bind(field.input()), field.name(), field.position());
  }

  private Expr field(Expr row, String name, int position) {
    Expr found = rowFields.find(row, name);
    found = found == null ? functions.asField(name, row, position) : found;
    if (found != null) {
      return found;
    }
    if (casts.isComposite(row.type().oid())) {
      throw Faults.at(
          position,
          SqlState.UNDEFINED_COLUMN,
          "column \"" + name + "\" not found in data type " + diagnostics.typeName(row));
    }
    if (row.type().oid() == Oids.RECORD) {
      throw Faults.at(
          position,
          SqlState.UNDEFINED_COLUMN,
          "could not identify column \"" + name + "\" in record data type");
    }
    throw Faults.at(
        position,
        SqlState.WRONG_OBJECT_TYPE,
        "column notation .%s applied to type %s, which is not a composite type"
            .formatted(name, diagnostics.typeName(row)));
  }

  /// Binds a list in which `t.*` stands for many values.
  public List<Expr> expand(List<Expression> written) {
    var values = new ArrayList<Expr>();
    for (Expression expression : written) {
      if (isStar(expression)) {
        star(expression).forEach(output -> values.add(output.value()));
      } else {
        values.add(expressions.bind(expression));
      }
    }
    return values;
  }

  public static boolean isStar(Expression expression) {
    return (expression instanceof Expression.Name name && name.star())
        || (expression instanceof Expression.Field field && field.name() == null);
  }

  public List<Query.Output> star(Expression star) {
    if (star instanceof Expression.Field field) {
      return starOfValue(() -> expressions.bind(field.input()), star);
    }
    List<String> parts = ((Expression.Name) star).parts();
    List<RangeItem> items;
    if (!parts.isEmpty()) {
      Expr argument = item(parts, star.position()) == null ? argument(parts, true) : null;
      if (argument != null) {
        return starOfValue(() -> argument, star);
      }
      items = List.of(requireItem(parts, star.position()));
    } else {
      items =
          place.scope().visible().stream()
              .filter(Scope.Visible::byColumn)
              .map(Scope.Visible::item)
              .toList();
      if (items.isEmpty()) {
        throw Faults.at(
            star.position(),
            SqlState.SYNTAX_ERROR,
            "SELECT * with no tables specified is not valid");
      }
    }
    var outputs = new ArrayList<Query.Output>();
    for (RangeItem item : items) {
      for (RangeItem.Column column : item.starred()) {
        outputs.add(notes.output(column.name(), notes.writtenAs(column.value().get(), star)));
      }
    }
    return outputs;
  }

  private List<Query.Output> starOfValue(Supplier<Expr> row, Expression star) {
    Expr first = row.get();
    List<Notes.Field> fields = rowFields.of(first);
    if (fields == null) {
      throw new PagewiseException(
          SqlState.WRONG_OBJECT_TYPE,
          first.type().oid() == Oids.RECORD
              ? "record type has not been registered"
              : "type " + diagnostics.typeName(first) + " is not composite");
    }
    var outputs = new ArrayList<Query.Output>();
    for (int i = 0; i < fields.size(); i++) {
      Expr value = RowFields.select(i == 0 ? first : row.get(), i, fields.get(i).type());
      outputs.add(Query.Output.of(fields.get(i).name(), notes.writtenAs(value, star)));
    }
    return outputs;
  }
}
