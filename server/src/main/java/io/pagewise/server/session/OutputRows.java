package io.pagewise.server.session;

import io.pagewise.engine.function.CallContext;
import io.pagewise.types.codec.Oids;
import io.pagewise.types.codec.RowValue;
import io.pagewise.types.codec.TypeRef;
import io.pagewise.types.system.FunctionRow;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Lays values out as the OUT parameters of a function, which differ among versions. A column
/// without a value is NULL.
final class OutputRows {
  private OutputRows() {}

  static Iterator<@Nullable Object> of(
      CallContext call, Stream<? extends Map<String, ? extends @Nullable Object>> values) {
    List<FunctionRow.Parameter> outputs =
        FunctionRow.get(call.catalog().system(), call.routine().oid()).outputs();
    List<String> names = outputs.stream().map(FunctionRow.Parameter::name).toList();
    List<TypeRef> types =
        outputs.stream().map(output -> call.types().get(output.type()).ref()).toList();
    var rows = new ArrayList<@Nullable Object>();
    values.forEach(
        row -> {
          @Nullable Object[] fields = names.stream().map(row::get).toArray();
          rows.add(
              fields.length == 1 ? fields[0] : new RowValue(Oids.RECORD, types, names, fields));
        });
    return rows.iterator();
  }
}
