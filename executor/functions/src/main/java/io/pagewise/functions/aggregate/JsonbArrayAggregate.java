package io.pagewise.functions.aggregate;

import io.pagewise.engine.bytes.JsonbWriter;
import io.pagewise.engine.function.CallContext;
import io.pagewise.engine.function.StoredAccumulator;
import io.pagewise.engine.vector.Vector;
import io.pagewise.functions.json.JsonbBuilder;
import io.pagewise.types.codec.Oids;
import org.jspecify.annotations.Nullable;

/// `jsonb_agg`.
final class JsonbArrayAggregate implements StoredAccumulator {
  private final CallContext context;
  private final JsonbWriter writer = JsonbWriter.ofArrays();
  private final JsonbBuilder builder;
  private boolean started;

  JsonbArrayAggregate(CallContext context) {
    this.context = context;
    this.builder = new JsonbBuilder(context, writer);
  }

  @Override
  public void add(@Nullable Object[] arguments) {
    started = true;
    builder.addBoxed(arguments[0], context.argumentType(0).oid());
  }

  @Override
  public void add(Vector[] arguments, int row) {
    started = true;
    builder.add(arguments[0], row);
  }

  @Override
  public byte @Nullable [] storedResult() {
    return started ? writer.toBytes() : null;
  }

  @Override
  public @Nullable Object result() {
    return started ? context.codec(Oids.JSONB).decode(writer.toBytes()) : null;
  }

  @Override
  public long estimatedBytes() {
    return 6L * Footprint.OBJECT + writer.capacity();
  }
}
