package io.pagewise.extensions.postgis;

import io.pagewise.engine.function.Arguments;
import io.pagewise.types.codec.Likeness;
import io.pagewise.types.codec.ModifierSyntax;
import io.pagewise.types.codec.TypeModifiers;
import io.pagewise.types.codec.TypeSettings;
import io.pagewise.types.codec.TypedCodec;
import io.pagewise.types.codec.Types;
import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.value.DatumReader;
import io.pagewise.types.value.DatumWriter;
import io.pagewise.types.value.Depth;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/// `geometry` and `geography` are stored alike:
///
///     value  24 bits of SRID, u8 flags, perhaps 8 bytes of further flags, perhaps a box of floats, a shape
///     shape  u32 kind, u32 count, and that many positions or shapes. A polygon has instead a u32 count
///            for each ring, padding to 8 bytes, and their positions.
///
/// A modifier is `SRID << 8 | kind << 2 | has-z << 1 | has-m`, with kind 0 for any.
final class GeometryCodec extends TypedCodec<Geometry> implements ModifierSyntax {
  private static final int HAS_Z = 1;
  private static final int HAS_M = 2;
  private static final int HAS_BOX = 4;
  private static final int GEODETIC = 8;
  private static final int SECOND_VERSION = 0x40;
  private static final int MORE_FLAGS = SECOND_VERSION | 0x10;
  private static final int WGS_84 = 4326;
  private static final Pattern SRID = Pattern.compile("(?i)SRID=(-?\\d{1,9});");
  private static final Pattern KIND = Pattern.compile("(?i)\\s*([a-z]+?)(z?)(m?)\\s*");

  private final Types types;
  private final boolean geodetic;

  GeometryCodec(Types types, boolean geodetic) {
    super(geodetic ? "geography" : "geometry", Geometry.class, Likeness.OPAQUE);
    this.types = types;
    this.geodetic = geodetic;
  }

  @Override
  protected Geometry read(DatumReader in) {
    int srid = in.u8() << 16 | in.u8() << 8 | in.u8();
    int flags = in.u8();
    int dimensions = 2 + Integer.bitCount(flags & (HAS_Z | HAS_M));
    int box = (flags & HAS_BOX) == 0 ? 0 : (flags & GEODETIC) != 0 ? 3 : dimensions;
    in.seek(in.position() + ((flags & MORE_FLAGS) == MORE_FLAGS ? 8L : 0) + 8L * box);
    return new Geometry(
        srid, (flags & HAS_Z) != 0, (flags & HAS_M) != 0, readShape(in, dimensions, 0));
  }

  private static Shape readShape(DatumReader in, int dimensions, int depth) {
    int code = in.i32();
    in.check(code >= 1 && code <= ShapeKind.ALL.size(), "a shape is of no known kind");
    ShapeKind kind = ShapeKind.ALL.get(code - 1);
    int count = in.count(4);
    if (!kind.hasParts()) {
      in.check(kind != ShapeKind.POINT || count <= 1, "a point has several positions");
      return Shape.of(kind, Shape.read(in, count, dimensions, in::f64));
    }
    if (kind != ShapeKind.POLYGON) {
      return Shape.ofParts(
          kind,
          Stream.generate(() -> readShape(in, dimensions, Depth.below(depth)))
              .limit(count)
              .toList());
    }
    int[] rings = IntStream.generate(in::i32).limit(count).toArray();
    in.align(8);
    return Shape.ofParts(
        kind,
        IntStream.of(rings)
            .mapToObj(
                size -> Shape.of(ShapeKind.LINESTRING, Shape.read(in, size, dimensions, in::f64)))
            .toList());
  }

  /// Nothing reads a box back, so there is none.
  @Override
  protected void write(DatumWriter out, Geometry value) {
    out.u8(value.srid() >> 16).u8(value.srid() >> 8).u8(value.srid());
    out.u8(SECOND_VERSION | (value.hasZ() ? HAS_Z : 0) | (value.hasM() ? HAS_M : 0));
    writeShape(out, value.shape(), value.dimensions());
  }

  private static void writeShape(DatumWriter out, Shape shape, int dimensions) {
    out.i32(shape.kind().storedCode());
    out.i32(shape.parts().size() + shape.coordinates().size() / dimensions);
    if (shape.kind() == ShapeKind.POLYGON) {
      shape.parts().forEach(ring -> out.i32(ring.coordinates().size() / dimensions));
      out.align(8);
      shape.paths().flatMap(List::stream).forEachOrdered(out::f64);
    } else {
      shape.coordinates().forEach(out::f64);
      shape.parts().forEach(part -> writeShape(out, part, dimensions));
    }
  }

  @Override
  protected Geometry receive(DatumReader in, int modifier, TypeSettings settings) {
    return fit(Wkb.read(in.rest()), modifier);
  }

  @Override
  protected void send(DatumWriter out, Geometry value, TypeSettings settings) {
    out.bytes(Wkb.write(value));
  }

  @Override
  protected String format(Geometry value, TypeSettings settings) {
    return HexFormat.of().withUpperCase().formatHex(Wkb.write(value));
  }

  @Override
  protected Geometry parse(String text, int modifier, TypeSettings settings) {
    Matcher srid = SRID.matcher(text);
    boolean given = srid.lookingAt();
    String rest = text.substring(given ? srid.end() : 0);
    if (rest.startsWith("{")) {
      throw PagewiseException.unsupported("reading GeoJSON");
    }
    Geometry value;
    try {
      value = rest.startsWith("0") ? Wkb.read(HexFormat.of().parseHex(rest)) : WktReader.read(rest);
    } catch (IllegalArgumentException _) {
      throw Geometry.invalid("Invalid hex string for a geometry");
    }
    return fit(given ? value.withSrid(Integer.parseInt(srid.group(1))) : value, modifier);
  }

  /// A value as one of this type, with a modifier or -1.
  Geometry fit(Geometry given, int modifier) {
    int srid = Math.max(modifier, 0) >> 8;
    Geometry value =
        given.srid() != 0 ? given : given.withSrid(geodetic && srid == 0 ? WGS_84 : srid);
    if (geodetic
        && (value.axis(0).anyMatch(x -> Math.abs(x) > 180)
            || value.axis(1).anyMatch(y -> Math.abs(y) > 90))) {
      throw PagewiseException.unsupported("a geography whose coordinates wrap around the globe");
    }
    if (modifier < 0) {
      return value;
    }
    int kind = modifier >> 2 & 0x3F;
    int own = modifier(value.srid(), value.shape().kind().storedCode(), value.hasZ(), value.hasM());
    int compared = 3 | (kind == 0 ? 0 : 0xFC) | (srid == 0 ? 0 : ~0xFF);
    if (((own ^ modifier) & compared) != 0) {
      throw Arguments.invalid(
          "Geometry %s does not match the column's %s"
              .formatted(formatModifier(own), formatModifier(modifier)));
    }
    return value;
  }

  private static int modifier(int srid, int kind, boolean hasZ, boolean hasM) {
    return srid << 8 | kind << 2 | (hasZ ? 2 : 0) | (hasM ? 1 : 0);
  }

  @Override
  public int parseModifier(List<String> words) {
    Matcher written = KIND.matcher(words.getFirst());
    String label = written.matches() ? written.group(1) : "";
    int kind =
        1
            + ShapeKind.ALL.stream()
                .map(ShapeKind::name)
                .toList()
                .indexOf(label.toUpperCase(Locale.ROOT));
    if (kind == 0 && !label.equalsIgnoreCase("geometry")) {
      throw Arguments.invalid("Invalid geometry type modifier: " + words.getFirst());
    }
    int srid = words.size() > 1 ? TypeModifiers.integer(types, words.get(1)) : 0;
    return modifier(
        srid <= 0 && geodetic ? WGS_84 : Math.clamp(srid, 0, Geometry.MAX_SRID),
        kind,
        !written.group(2).isEmpty(),
        !written.group(3).isEmpty());
  }

  @Override
  public String formatModifier(int modifier) {
    int kind = Math.min(modifier >> 2 & 0x3F, ShapeKind.ALL.size());
    String srid = modifier >> 8 == 0 ? "" : "," + (modifier >> 8);
    return modifier == 0
        ? ""
        : "("
            + (kind == 0 ? "Geometry" : ShapeKind.ALL.get(kind - 1).label)
            + ((modifier & 2) != 0 ? "Z" : "")
            + ((modifier & 1) != 0 ? "M" : "")
            + srid
            + ")";
  }

  @Override
  protected Comparator<Geometry> comparator(int collation) {
    throw PagewiseException.unsupported("sorting values of type " + name);
  }

  @Override
  public boolean reproducesOrder() {
    return false;
  }

  @Override
  public boolean equal(Object left, Object right, int collation) {
    return left.equals(right);
  }
}
