package io.pagewise.types.codec;

import io.pagewise.types.value.DatumReader;
import io.pagewise.types.value.DatumWriter;
import io.pagewise.types.value.InputText;
import io.pagewise.types.value.XidSnapshot;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/// `pg_snapshot` and `txid_snapshot`: a count, the two bounds, and that many 64-bit ids.
final class XidSnapshotCodec extends TypedCodec<XidSnapshot> {
  XidSnapshotCodec() {
    super("pg_snapshot", XidSnapshot.class, Likeness.OPAQUE);
  }

  @Override
  protected XidSnapshot read(DatumReader in) {
    int count = in.count(Long.BYTES);
    return new XidSnapshot(in.i64(), in.i64(), Stream.generate(in::i64).limit(count).toList());
  }

  @Override
  protected void write(DatumWriter out, XidSnapshot value) {
    out.i32(value.running().size()).i64(value.xmin()).i64(value.xmax());
    value.running().forEach(out::i64);
  }

  @Override
  protected String format(XidSnapshot value, TypeSettings settings) {
    return Long.toUnsignedString(value.xmin())
        + ":"
        + Long.toUnsignedString(value.xmax())
        + ":"
        + value.running().stream().map(Long::toUnsignedString).collect(Collectors.joining(","));
  }

  @Override
  protected XidSnapshot parse(String text, int modifier, TypeSettings settings) {
    String[] parts = text.split(":", -1);
    try {
      if (parts.length == 3) {
        long xmin = Long.parseUnsignedLong(parts[0]);
        long xmax = Long.parseUnsignedLong(parts[1]);
        List<Long> running =
            parts[2].isEmpty()
                ? List.of()
                : Stream.of(parts[2].split(",")).map(Long::parseUnsignedLong).toList();
        long floor = xmin;
        boolean valid = (int) xmin != 0 && (int) xmax != 0 && Long.compareUnsigned(xmin, xmax) <= 0;
        for (long xid : running) {
          valid &= Long.compareUnsigned(floor, xid) <= 0 && Long.compareUnsigned(xid, xmax) < 0;
          floor = xid;
        }
        if (valid) {
          return new XidSnapshot(xmin, xmax, running.stream().distinct().toList());
        }
      }
    } catch (NumberFormatException _) {
      throw InputText.invalid(name, text);
    }
    throw InputText.invalid(name, text);
  }
}
