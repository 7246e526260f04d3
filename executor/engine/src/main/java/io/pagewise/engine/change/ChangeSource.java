package io.pagewise.engine.change;

import static java.util.Objects.requireNonNullElse;

import io.pagewise.engine.compile.Interpreter;
import io.pagewise.engine.plan.ChangeScan;
import io.pagewise.engine.plan.Expr;
import io.pagewise.engine.runtime.QueryContext;
import io.pagewise.engine.runtime.Source;
import io.pagewise.engine.vector.BatchConsumer;
import io.pagewise.pages.Snapshot;
import io.pagewise.pages.change.Committed;
import io.pagewise.pages.change.TableEffect;
import io.pagewise.pages.change.TableFilter;
import io.pagewise.pages.change.TableName;
import io.pagewise.pages.change.TableVersion;
import io.pagewise.pages.change.Transactions;
import io.pagewise.pages.redo.RowOperation;
import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.error.SqlState;
import io.pagewise.types.system.ClassRow;
import io.pagewise.types.system.SystemTables;
import java.util.HashSet;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Runs a [ChangeScan], as one stream.
public final class ChangeSource implements Source {
  private final ChangeScan scan;
  private final QueryContext context;
  private final Snapshot served;

  public ChangeSource(ChangeScan scan, QueryContext context) {
    this.scan = scan;
    this.context = context;
    this.served = context.session().served();
  }

  @Override
  public int maxWorkers() {
    return 1;
  }

  @Override
  public void produce(BatchConsumer out) {
    TableFilter tables = TableFilter.ALL;
    if (scan.kind() == ChangeScan.Kind.CHANGES) {
      if (!(Interpreter.constant(scan.arguments().getFirst(), context) instanceof String name)) {
        return;
      }
      tables = TableFilter.of(name, context.catalog(), context.session().schemaNames());
    }
    int count = scan.arguments().size();
    Snapshot since = point(scan.arguments().get(count - 2));
    Snapshot until = requireNonNullElse(point(scan.arguments().get(count - 1)), served);
    try (var transactions =
            new Transactions(
                since, until, context.catalog().database(), tables, context.session()::warn);
        var writer = new ChangeWriter(scan, context, out)) {
      for (Committed next; (next = transactions.next()) != null; ) {
        if (!(scan.kind() == ChangeScan.Kind.CHANGES
            ? writeChanges(next, writer)
            : writeEffects(next, writer))) {
          return;
        }
      }
      var _ = writer.flush();
    }
  }

  private @Nullable Snapshot point(Expr argument) {
    Object value = Interpreter.constant(argument, context);
    return value == null ? null : served.at(Points.of(value, argument.type().oid()));
  }

  private static boolean writeEffects(Committed transaction, ChangeWriter writer) {
    for (TableEffect effect : transaction.effects()) {
      if (!writer.add(transaction, effect)) {
        return false;
      }
    }
    return true;
  }

  /// One TRUNCATE of a partitioned table is one row, however many partitions it empties.
  private boolean writeChanges(Committed transaction, ChangeWriter writer) {
    if (!scan.bypassesRowSecurity()) {
      transaction.effects().forEach(effect -> refusePolicies(effect.table()));
    }
    Set<Integer> truncated = new HashSet<>();
    return transaction.readRows(
        change -> {
          if (change.operation() == RowOperation.TRUNCATE
              && !truncated.isEmpty()
              && truncated.add(change.table().relation().oid())) {
            return true;
          }
          truncated.clear();
          if (change.operation() == RowOperation.TRUNCATE) {
            truncated.add(change.table().relation().oid());
          }
          return writer.add(transaction, change);
        });
  }

  private void refusePolicies(TableVersion table) {
    SystemTables now = context.session().authority().orElse(context.catalog().system());
    for (TableName each : table.lineage()) {
      if (Stream.of(table.catalog().system(), now)
          .flatMap(system -> ClassRow.find(system, each.oid()).stream())
          .anyMatch(ClassRow::hasRowSecurity)) {
        throw new PagewiseException(
                SqlState.INSUFFICIENT_PRIVILEGE,
                "table \""
                    + each.name()
                    + "\" has row-level security, which its changes would get around")
            .withHint("Use a superuser, or a role with BYPASSRLS.");
      }
    }
  }

  @Override
  public void close() {}
}
