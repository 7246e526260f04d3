package io.pagewise.server.wire;

import static java.util.Objects.requireNonNull;

import io.pagewise.engine.bytes.ByteSink;
import io.pagewise.engine.vector.Batch;
import io.pagewise.server.format.Column;
import io.pagewise.server.format.CopyFormat;
import io.pagewise.server.session.Prepared;
import io.pagewise.server.session.ResultSink;
import io.pagewise.server.session.Session;
import io.pagewise.types.codec.ObjectNames;
import io.pagewise.types.codec.PgType;
import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.error.SqlState;
import io.pagewise.types.system.FunctionKind;
import io.pagewise.types.system.FunctionRow;
import io.pagewise.types.system.ObjectKind;
import io.pagewise.types.system.SystemTables;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// The function call message, with which client libraries read large objects. It runs as the SELECT
/// that makes the same call.
final class FastPath implements ResultSink {
  private final Session session;
  private final Responses responses;
  private final boolean binary;
  private @Nullable PgType type;

  FastPath(Session session, Responses responses, boolean binary) {
    this.session = session;
    this.responses = responses;
    this.binary = binary;
  }

  static Prepared prepare(Session session, int oid) {
    SystemTables system = session.context().catalog().system();
    FunctionRow function =
        FunctionRow.find(system, oid)
            .filter(row -> row.kind() == FunctionKind.FUNCTION && !row.returnsSet())
            .orElseThrow(
                () ->
                    new PagewiseException(
                        SqlState.UNDEFINED_FUNCTION,
                        "no plain function has the OID " + Integer.toUnsignedString(oid)));
    String sql =
        IntStream.rangeClosed(1, function.inputCount())
            .mapToObj(number -> "$" + number)
            .collect(
                Collectors.joining(
                    ", ",
                    "SELECT "
                        + new ObjectNames(system, List.of())
                            .qualified(ObjectKind.FUNCTION.get(system, oid))
                        + "(",
                    ")"));
    return session.prepare(
        sql, session.parse(sql).getFirst(), IntStream.of(function.inputTypes()).boxed().toList());
  }

  @Override
  public void begin(List<Column> columns, boolean binaryCursor) {
    type = columns.getFirst().type();
  }

  @Override
  public void beginCopy(List<Column> columns, CopyFormat format) {
    throw new IllegalStateException("a call is no COPY");
  }

  @Override
  public void rows(Batch batch, int from, int to) {
    Object value = batch.row(from)[0];
    ByteSink out = responses.begin('V');
    if (value == null) {
      out.int32(-1);
    } else {
      byte[] bytes = session.context().dialect().encode(requireNonNull(type), value, binary);
      out.int32(bytes.length).bytes(bytes);
    }
    responses.end();
  }
}
