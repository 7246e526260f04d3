package io.pagewise.sql.bind.value;

import static java.util.Objects.requireNonNull;

import io.pagewise.engine.function.Descriptor;
import io.pagewise.engine.function.Trait;
import io.pagewise.engine.plan.Expr;
import io.pagewise.engine.plan.Exprs;
import io.pagewise.pages.catalog.Relation;
import io.pagewise.sql.bind.context.Notes;
import io.pagewise.sql.bind.context.RangeItem;
import io.pagewise.sql.query.ColumnRef;
import io.pagewise.types.codec.Oids;
import io.pagewise.types.codec.TypeRef;
import io.pagewise.types.codec.Types;
import io.pagewise.types.error.PagewiseException;
import java.util.ArrayList;
import java.util.List;

/// Binds `pg_column_size` and `pg_column_compression`, which ask how a value lies on its page. A
/// decoded value no longer shows that, so a column is looked up again by the address of its row.
final class StoredForms {
  private final Types types;
  private final Notes notes;

  StoredForms(Types types, Notes notes) {
    this.types = types;
    this.notes = notes;
  }

  /// The call itself, if it is of another function or its argument was never stored.
  Expr rewrite(Expr bound) {
    if (!(bound instanceof Expr.Call call)
        || !(Descriptor.of(call).is(Trait.STORED_SIZE)
            || Descriptor.of(call).is(Trait.STORED_COMPRESSION))) {
      return bound;
    }
    Expr value = call.arguments().getFirst();
    while (value instanceof Expr.Relabel relabel) {
      value = relabel.input();
    }
    if (types.get(value.type().oid()).length() != -1 || isComputed(value)) {
      return bound;
    }
    boolean size = Descriptor.of(call).is(Trait.STORED_SIZE);
    boolean whole = size && value instanceof Expr.MakeRow;
    Expr first =
        whole && !Exprs.children(value).isEmpty() ? Exprs.children(value).getFirst() : value;
    RangeItem item = first instanceof ColumnRef column ? notes.itemOf(column) : null;
    Relation table = item == null ? null : item.relation();
    List<Expr> address = item == null ? List.of() : item.address();
    if (table == null
        || address.isEmpty()
        || (whole && !value.equals(requireNonNull(item).wholeRow()))) {
      throw PagewiseException.unsupported(
              "the stored size or compression of a value that may have been stored, but is no column of a table,")
          .withHint("Call it on the table's column itself.");
    }
    var arguments = new ArrayList<>(address);
    arguments.add(
        whole
            ? new Expr.Constant(Integer.toUnsignedLong(table.oid()), TypeRef.of(Oids.OID))
            : new Expr.Constant(
                table.attributes().get(((ColumnRef) first).column() - 1).name(), TypeRef.TEXT));
    return Calls.syntax(
        whole ? "sql_row_size" : size ? "sql_pg_column_size" : "sql_pg_column_compression",
        true,
        call.type(),
        arguments);
  }

  /// A function may hand on an argument of variable length as it was stored.
  private boolean noneStored(List<Expr> arguments) {
    return arguments.stream()
        .allMatch(
            argument -> types.get(argument.type().oid()).length() > 0 || isComputed(argument));
  }

  private boolean isComputed(Expr value) {
    return switch (value) {
      case Expr.Constant _, Expr.Parameter _, Expr.TextCast _, Expr.MakeArray _ -> true;
      case Expr.Call call -> noneStored(call.arguments());
      default -> false;
    };
  }
}
