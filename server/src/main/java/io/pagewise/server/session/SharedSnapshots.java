package io.pagewise.server.session;

import io.pagewise.pages.Snapshot;
import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.error.SqlState;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/// `pg_export_snapshot` and SET TRANSACTION SNAPSHOT, with which several connections read one point
/// although the served one moves on.
final class SharedSnapshots {
  /// @param asOf the exporter's `pagewise.as_of`
  record Export(String id, Snapshot served, String asOf) {}

  private static final AtomicInteger SERIAL = new AtomicInteger();
  private static final Pattern ID = Pattern.compile("(\\p{XDigit}{8})-\\p{XDigit}{8}-\\d+");

  private SharedSnapshots() {}

  static String export(SessionContext context) {
    String id = "%08X-%08X-1".formatted(context.processId(), SERIAL.incrementAndGet());
    return context
        .viewpoint()
        .offer(new Export(id, context.served(), context.values().get(SessionContext.AS_OF)));
  }

  static void adopt(SessionContext context, String id) {
    if (context.values().get("transaction_isolation").startsWith("read")) {
      throw new PagewiseException(
          SqlState.FEATURE_NOT_SUPPORTED,
          "a snapshot-importing transaction must have isolation level SERIALIZABLE or REPEATABLE READ");
    }
    Matcher parts = ID.matcher(id);
    if (!parts.matches()) {
      throw new PagewiseException(
          SqlState.INVALID_PARAMETER_VALUE, "invalid snapshot identifier: \"" + id + "\"");
    }
    Export export =
        context
            .instance()
            .session(Integer.parseUnsignedInt(parts.group(1), 16))
            .map(Session::context)
            .filter(exporter -> exporter.login().database().equals(context.login().database()))
            .flatMap(exporter -> exporter.viewpoint().lend(id, context.viewpoint()))
            .orElseThrow(
                () ->
                    new PagewiseException(
                            SqlState.UNDEFINED_OBJECT, "snapshot \"" + id + "\" does not exist")
                        .withHint("It lasts until its transaction ends, and serves one database."));
    context.set(SessionContext.AS_OF, export.asOf(), true);
  }
}
