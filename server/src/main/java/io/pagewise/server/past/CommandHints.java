package io.pagewise.server.past;

import io.pagewise.types.value.Lsn;
import java.util.List;
import java.util.stream.Collectors;

/// The shell commands that a report offers.
///
/// @param source the flags that open the source, already quoted
public record CommandHints(String program, String source, String database, String superuser) {
  /// A word as a POSIX shell takes it.
  public static String word(String text) {
    if (text.matches("[\\w./:=@+,-]+")) {
      return text;
    }
    return text.contains("'") && text.matches("[^\"$`\\\\!]*")
        ? '"' + text + '"'
        : "'" + text.replace("'", "'\\''") + "'";
  }

  private String command(String name) {
    return "%s %s %s -d %s".formatted(program, name, source, word(database));
  }

  String undo(String xid) {
    return command("undo") + " --xid " + xid;
  }

  /// Shows the rows that a transaction changed in a table.
  String changes(long xid, long position, String table) {
    return command("query")
        + " -c "
        + word(
            "SELECT op, old, new FROM pagewise.changes('%s', 'before:%d', '%s') LIMIT 20"
                .formatted(table.replace("'", "''"), xid, Lsn.format(position)));
  }

  /// Shows a table as a transaction found it.
  String before(long xid, String table) {
    return command("query")
        + " --as-of before:"
        + xid
        + " -c "
        + word("SELECT * FROM " + table + " LIMIT 20");
  }

  /// Two commands, which together dump tables as a transaction found them.
  List<String> dump(long xid, List<String> patterns, boolean dataOnly) {
    return List.of(
        "%s serve %s --trust".formatted(program, source),
        "PGOPTIONS='-c pagewise.as_of=before:%d' pg_dump -h 127.0.0.1 -p 5444 -U %s -d %s%s%s"
            .formatted(
                xid,
                word(superuser),
                word(database),
                dataOnly ? " --data-only" : "",
                patterns.stream()
                    .map(pattern -> " -t " + word(pattern))
                    .collect(Collectors.joining())));
  }
}
