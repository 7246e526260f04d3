package io.pagewise.server.past;

import io.pagewise.pages.change.Committed;
import io.pagewise.pages.change.Ddl;
import io.pagewise.pages.change.TableEffect;
import io.pagewise.pages.change.TableFilter;
import io.pagewise.pages.change.TableVersion;
import io.pagewise.pages.change.Transactions;
import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.error.SqlState;
import io.pagewise.types.value.Lsn;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/// What of one transaction a script can reverse, and what to say of the rest.
///
/// @param position that of its commit
/// @param tables the OIDs of those whose rows it restores
/// @param versionsMade how many of the `rows` are inserts and updates
record UndoScope(
    long xid,
    long position,
    Set<Integer> tables,
    long rows,
    long versionsMade,
    List<String> comments,
    List<String> warnings) {
  static UndoScope of(Inquiry inquiry, long position) {
    try (Transactions one = inquiry.only(position)) {
      Committed transaction = one.next();
      if (transaction == null) {
        throw new PagewiseException(
                SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE,
                "the transaction that committed at %s changed %s in database \"%s\""
                    .formatted(
                        Lsn.format(position),
                        inquiry.tables() == TableFilter.ALL ? "no table" : "nothing of that table",
                        inquiry.hints().database()))
            .withHint(
                "Check -d and --table. \"pagewise history\" shows what each transaction changed.");
      }
      return of(inquiry, transaction);
    }
  }

  private static UndoScope of(Inquiry inquiry, Committed transaction) {
    long xid = transaction.xid();
    List<String> comments =
        new ArrayList<>(
            List.of(
                "Transaction %d committed at %s UTC."
                    .formatted(xid, TimeBuckets.format(transaction.time(), true))));
    List<String> warnings = new ArrayList<>();
    Set<Integer> tables = new HashSet<>();
    var rows = new RowCounts();
    // By whether the table needs only its rows back.
    Map<Boolean, List<String>> dumps = new TreeMap<>();
    for (TableEffect effect : transaction.effects()) {
      String name = inquiry.display(effect.table().name().toString());
      TableVersion before = effect.before();
      boolean exists = TableVersion.find(inquiry.catalog(), effect.table().name().oid()) != null;
      if (before != null && (!exists || needsDump(effect, before))) {
        String what =
            effect.ddl() == null || (!exists && effect.ddl() != Ddl.DROP)
                ? "the changes to " + name + ", which has been dropped since"
                : effect.ddl() + " of " + name;
        warnings.add(
            "the script does not reverse " + what + "; its comments give the pg_dump command");
        comments.add("  Not reversed: " + what + ".");
        dumps
            .computeIfAbsent(exists && effect.ddl() == Ddl.TRUNCATE, _ -> new ArrayList<>())
            .add(inquiry.display(before.name().toString()));
      } else if (exists) {
        if (effect.ddl() != null) {
          warnings.add("the script does not reverse " + effect.ddl() + " of " + name);
          comments.add("  Not reversed: " + effect.ddl() + " of " + name + ".");
        }
        if (effect.rows() > 0 && effect.ddl() != Ddl.CREATE) {
          tables.add(effect.table().name().oid());
          rows.add(effect);
          comments.add(
              "  Reversed: %d inserted, %d updated and %d deleted in %s."
                  .formatted(effect.inserted(), effect.updated(), effect.deleted(), name));
        }
      }
    }
    dumps.forEach(
        (dataOnly, names) -> {
          comments.add(
              "  To dump "
                  + (dataOnly ? "the rows" : "the tables")
                  + " as they were, start the first command and run the second:");
          inquiry
              .hints()
              .dump(xid, names, dataOnly)
              .forEach(command -> comments.add("    " + command));
        });
    return new UndoScope(
        xid,
        transaction.position(),
        tables,
        rows.total(),
        rows.inserted + rows.updated,
        comments,
        warnings);
  }

  /// Whether values were lost or changed other than row by row.
  private static boolean needsDump(TableEffect effect, TableVersion before) {
    return effect.ddl() == Ddl.TRUNCATE
        || effect.isRewritten()
        || !shape(before).equals(shape(effect.table()));
  }

  private static List<Object> shape(TableVersion table) {
    return table.relation().attributes().stream()
        .<Object>map(column -> List.of(column.type(), column.dropped()))
        .toList();
  }
}
