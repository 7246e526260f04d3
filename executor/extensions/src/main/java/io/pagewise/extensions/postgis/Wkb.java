package io.pagewise.extensions.postgis;

import io.pagewise.types.value.DatumReader;
import io.pagewise.types.value.DatumWriter;
import io.pagewise.types.value.Depth;
import java.util.Collections;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;

/// Extended well-known binary: each shape has a byte order, a u32 of its kind and flags, and for
/// the outermost an SRID. The kinds of ISO, which adds thousands for dimensions, are read too.
final class Wkb {
  private static final int HAS_Z = 1 << 31;
  private static final int HAS_M = 1 << 30;
  private static final int HAS_SRID = 1 << 29;
  private static final int LITTLE_ENDIAN = 1;

  private final DatumReader in;
  private boolean swapped;
  private int srid;
  private boolean hasZ;
  private boolean hasM;

  private Wkb(byte[] bytes) {
    in = DatumReader.binary(bytes, "geometry");
  }

  static byte[] write(Geometry value) {
    DatumWriter out = DatumWriter.stored();
    write(out, value, value.shape(), value.srid());
    return out.toBytes();
  }

  private static void write(DatumWriter out, Geometry whole, Shape shape, int srid) {
    int flags = (whole.hasZ() ? HAS_Z : 0) | (whole.hasM() ? HAS_M : 0);
    out.u8(LITTLE_ENDIAN).i32(shape.kind().binaryCode | flags | (srid == 0 ? 0 : HAS_SRID));
    if (srid != 0) {
      out.i32(srid);
    }
    switch (shape.kind()) {
      case POINT ->
          (shape.isEmpty()
                  ? Collections.nCopies(whole.dimensions(), Double.NaN)
                  : shape.coordinates())
              .forEach(out::f64);
      case LINESTRING, CIRCULARSTRING -> writePath(out, whole, shape);
      case POLYGON, TRIANGLE -> {
        List<Shape> rings =
            shape.kind().hasParts() || shape.isEmpty() ? shape.parts() : List.of(shape);
        out.i32(rings.size());
        rings.forEach(ring -> writePath(out, whole, ring));
      }
      default -> {
        out.i32(shape.parts().size());
        shape.parts().forEach(part -> write(out, whole, part, 0));
      }
    }
  }

  private static void writePath(DatumWriter out, Geometry whole, Shape path) {
    out.i32(path.coordinates().size() / whole.dimensions());
    path.coordinates().forEach(out::f64);
  }

  static Geometry read(byte[] bytes) {
    var reader = new Wkb(bytes);
    Shape shape = reader.shape(0);
    return new Geometry(0, reader.hasZ, reader.hasM, shape).withSrid(reader.srid);
  }

  private Shape shape(int depth) {
    swapped = in.u8() == LITTLE_ENDIAN;
    int header = integer();
    int code = header & (HAS_SRID - 1);
    boolean z = (header & HAS_Z) != 0 || (code / 1000 & 1) != 0;
    boolean m = (header & HAS_M) != 0 || (code / 1000 & 2) != 0;
    int given = (header & HAS_SRID) != 0 ? integer() : 0;
    in.check(depth == 0 || (z == hasZ && m == hasM), "its parts differ in their dimensions");
    srid = depth == 0 ? given : srid;
    hasZ = z;
    hasM = m;
    ShapeKind kind =
        ShapeKind.ALL.stream()
            .filter(one -> one.binaryCode == code % 1000)
            .findFirst()
            .orElseThrow(() -> in.invalid("a shape is of no known kind"));
    return switch (kind) {
      case POINT -> {
        List<Double> position = positions(1);
        boolean empty = position.get(0).isNaN() && position.get(1).isNaN();
        yield Shape.of(kind, empty ? List.of() : position);
      }
      case LINESTRING, CIRCULARSTRING -> Shape.of(kind, positions(integer()));
      case TRIANGLE -> Shape.of(kind, positions(integer() == 0 ? 0 : integer()));
      case POLYGON -> parts(kind, () -> Shape.of(ShapeKind.LINESTRING, positions(integer())));
      default -> parts(kind, () -> shape(Depth.below(depth)));
    };
  }

  private Shape parts(ShapeKind kind, Supplier<Shape> part) {
    return Shape.ofParts(
        kind, Stream.generate(part).limit(Integer.toUnsignedLong(integer())).toList());
  }

  private List<Double> positions(int count) {
    return Shape.read(
        in,
        count,
        2 + (hasZ ? 1 : 0) + (hasM ? 1 : 0),
        () -> Double.longBitsToDouble(swapped ? Long.reverseBytes(in.i64()) : in.i64()));
  }

  private int integer() {
    return swapped ? Integer.reverseBytes(in.i32()) : in.i32();
  }
}
