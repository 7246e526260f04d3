package io.pagewise.engine.change;

import static java.util.Objects.requireNonNull;

import io.pagewise.engine.bytes.JsonbWriter;
import io.pagewise.engine.function.CallContext;
import io.pagewise.engine.function.Descriptor;
import io.pagewise.engine.function.ScalarFunction;
import io.pagewise.engine.plan.Routine;
import io.pagewise.engine.runtime.QueryContext;
import io.pagewise.engine.runtime.SessionState;
import io.pagewise.pages.catalog.Attribute;
import io.pagewise.pages.change.RowImage;
import io.pagewise.pages.change.TableVersion;
import io.pagewise.types.codec.Oids;
import io.pagewise.types.codec.TypeRef;
import io.pagewise.types.memory.Bytes;
import io.pagewise.types.value.NumericBytes;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/// Writes the rows of one version of a table as `to_jsonb` would. For one thread.
final class RowJson {
  private final TableVersion table;
  private final Routine toJsonb;
  private final QueryContext context;
  private final JsonbWriter writer;
  private final Attribute[] columns;
  private final int[] baseTypes;
  private final @Nullable ScalarFunction[] converters;

  RowJson(TableVersion table, Routine toJsonb, SessionState session) {
    this.table = table;
    this.toJsonb = toJsonb;
    this.context = QueryContext.forConstants(table.catalog(), session, List.of());
    Map<String, Attribute> byName =
        table.relation().attributes().stream()
            .filter(column -> !column.dropped())
            .collect(Collectors.toMap(Attribute::name, column -> column));
    List<String> keys = JsonbWriter.inStoredOrder(byName.keySet(), context.types().encoding());
    this.writer = JsonbWriter.ofObjects(keys, context.types().encoding());
    this.columns = keys.stream().map(byName::get).toArray(Attribute[]::new);
    this.baseTypes =
        Arrays.stream(columns)
            .mapToInt(column -> context.types().get(column.type().oid()).base().oid())
            .toArray();
    this.converters = new ScalarFunction[columns.length];
  }

  byte[] write(RowImage row) {
    writer.begin();
    for (int i = 0; i < columns.length; i++) {
      byte[] datum = row.datum(columns[i]);
      if (datum == null) {
        writer.addNull();
      } else {
        add(i, datum);
      }
    }
    return writer.toBytes();
  }

  private void add(int column, byte[] datum) {
    switch (baseTypes[column]) {
      case Oids.BOOL -> writer.addBoolean(datum[0] != 0);
      case Oids.INT2 -> writer.addNumber((short) Bytes.u16(datum, 0), 0);
      case Oids.INT4 -> writer.addNumber(Bytes.i32(datum, 0), 0);
      case Oids.INT8 -> writer.addNumber(Bytes.i64(datum, 0), 0);
      case Oids.TEXT, Oids.VARCHAR, Oids.BPCHAR -> writer.addString(datum);
      case Oids.JSONB -> writer.addDocument(datum);
      default -> {
        if (baseTypes[column] == Oids.NUMERIC && NumericBytes.isFinite(datum)) {
          writer.addNumber(datum);
        } else {
          writer.addDocument(convert(column, datum));
        }
      }
    }
  }

  private byte[] convert(int column, byte[] datum) {
    ScalarFunction converter = converters[column];
    if (converter == null) {
      converter =
          Descriptor.of(toJsonb)
              .bind(
                  new CallContext(
                      List.of(columns[column].type()), TypeRef.of(Oids.JSONB), 0, context));
      converters[column] = converter;
    }
    Object json = converter.call(new Object[] {table.codec(columns[column]).decode(datum)});
    return context.types().codec(Oids.JSONB).encode(requireNonNull(json));
  }
}
