package io.pagewise.server.past;

import java.util.Collection;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/// The block of an undo script that checks and restores the rows, stage by stage from the last.
///
/// One statement makes all writes of a stage. Foreign keys are checked when it ends, so they hold
/// whatever their order, also in a cycle.
final class UndoProcedure {
  private static final String WRITES =
      "(SELECT coalesce(sum(n_tup_ins + n_tup_upd + n_tup_del), 0) FROM pg_catalog.pg_stat_xact_user_tables)";

  private static final String BODY =
      """
      #variable_conflict use_variable
      DECLARE
        xids bigint[] := ARRAY[%1$s];
        tables regclass[] := ARRAY[%2$s]::regclass[];
        enabling text[] := '{}';
        command text;
        fired record;
        changed bigint;
        restored bigint;
        written bigint;
      BEGIN
        IF NOT current_setting('track_counts')::boolean THEN
          RAISE EXCEPTION 'this script needs track_counts, to notice cascades';
        END IF;
        -- What triggers did is reversed as rows, so they must not fire again.
        FOR fired IN SELECT * FROM pg_catalog.pg_trigger
          WHERE tgrelid = ANY (tables) AND tgenabled IN ('O', 'A') AND (NOT tgisinternal OR tgconstraint = 0)
        LOOP
          EXECUTE format('ALTER TABLE ONLY %%s DISABLE TRIGGER %%I', fired.tgrelid::regclass, fired.tgname);
          enabling := enabling || format('ALTER TABLE ONLY %%s ENABLE %%s TRIGGER %%I',
            fired.tgrelid::regclass, CASE fired.tgenabled WHEN 'A' THEN 'ALWAYS' END, fired.tgname);
        END LOOP;
        SET CONSTRAINTS ALL DEFERRED;

        FOR stage IN REVERSE cardinality(xids) .. 1 LOOP
          changed := 0;
      %3$s    IF changed > 0 THEN
            RAISE EXCEPTION '%% row(s) changed since transaction %%, so nothing was undone', changed, xids[stage]
              USING HINT = 'Undo the later transactions with it, or only some tables with --table.';
          END IF;

          -- Keys must go back in order, which only a nested loop keeps.
          SET LOCAL enable_hashjoin = off; SET LOCAL enable_mergejoin = off; SET LOCAL enable_seqscan = off;
          written := %5$s;
      %4$s    SET LOCAL enable_hashjoin = on; SET LOCAL enable_mergejoin = on; SET LOCAL enable_seqscan = on;
          changed := %5$s - written - restored;
          IF changed > 0 THEN
            RAISE EXCEPTION '%% other row(s) depend on what transaction %% wrote, so nothing was undone', changed, xids[stage]
              USING HINT = 'A foreign key would cascade to them. Undo the transactions that wrote them with it.';
          END IF;
        END LOOP;

        SET CONSTRAINTS ALL IMMEDIATE;
        FOREACH command IN ARRAY enabling LOOP
          EXECUTE command;
        END LOOP;
      END
      """;

  private UndoProcedure() {}

  /// @param xids the transaction of each stage
  static String of(Collection<UndoTable> tables, List<Long> xids, ScriptText text) {
    List<String> names = tables.stream().map(UndoTable::name).distinct().sorted().toList();
    String body =
        BODY.formatted(
            xids.stream().map(String::valueOf).collect(Collectors.joining(", ")),
            names.stream().map(text::literal).collect(Collectors.joining(", ")),
            tables.stream().map(UndoTable::check).collect(Collectors.joining()).indent(4),
            oneStatement(tables.stream().flatMap(table -> table.writes().stream()).toList())
                .indent(4),
            WRITES);
    String quote =
        Stream.iterate("undo", tag -> tag + "_")
            .map(tag -> "$" + tag + "$")
            .filter(tag -> !body.contains(tag))
            .findFirst()
            .orElseThrow();
    return "LOCK TABLE ONLY %s IN SHARE ROW EXCLUSIVE MODE;\n\nDO %s\n%s%s;\n"
        .formatted(String.join(", ONLY ", names), quote, body, quote);
  }

  /// The subqueries of the sum run the writes, one after another.
  private static String oneStatement(List<String> writes) {
    if (writes.isEmpty()) {
      return "restored := 0;";
    }
    var with = new StringJoiner(",\n", "WITH\n", "\n");
    var counts = new StringJoiner(", ", "SELECT sum(n) INTO restored FROM unnest(ARRAY[", "]) n;");
    for (int i = 1; i <= writes.size(); i++) {
      with.add("write_%d AS (%s RETURNING 1)".formatted(i, writes.get(i - 1)));
      counts.add("(SELECT count(*) FROM write_%d)".formatted(i));
    }
    return with + counts.toString();
  }
}
