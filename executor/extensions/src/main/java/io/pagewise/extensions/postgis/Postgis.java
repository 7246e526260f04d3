package io.pagewise.extensions.postgis;

import io.pagewise.engine.function.Builtin;
import io.pagewise.engine.function.CallContext;
import io.pagewise.engine.function.Trait;
import io.pagewise.extensions.Extension;
import io.pagewise.types.codec.Codec;
import io.pagewise.types.codec.PgType;
import io.pagewise.types.codec.Types;
import io.pagewise.types.value.JsonText;
import io.pagewise.types.value.Jsonb;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// The extension `postgis`: enough to read, print and move its values.
public final class Postgis implements Extension {
  private static final int DEFAULT_DIGITS = 15;

  @Override
  public String library() {
    return "postgis-3";
  }

  @Override
  public List<Class<?>> classes() {
    return List.of(Postgis.class);
  }

  @Override
  public List<String> comparisons() {
    return List.of("lwgeom_*", "geography_*");
  }

  @Override
  public Optional<Codec> codec(String symbol, PgType type, Types types) {
    return Optional.ofNullable(
        switch (symbol) {
          case "LWGEOM_in" -> new GeometryCodec(types, false);
          case "geography_in" -> new GeometryCodec(types, true);
          default -> null;
        });
  }

  @Builtin("LWGEOM_asText")
  public static String asText(Geometry value) {
    return asText(value, DEFAULT_DIGITS);
  }

  @Builtin("LWGEOM_asText")
  public static String asText(Geometry value, int digits) {
    return new WktWriter(value, digits).write();
  }

  @Builtin({"LWGEOM_asGeoJson", "geography_as_geojson"})
  public static String asGeoJson(CallContext call, Geometry value, int digits, int options) {
    return new GeoJson(value, digits).write(options, call.catalog());
  }

  @Builtin("geometry_to_json")
  public static String toJson(CallContext call, Geometry value) {
    return asGeoJson(call, value, DEFAULT_DIGITS, GeoJson.SHORT_SYSTEM);
  }

  @Builtin("geometry_to_jsonb")
  public static Jsonb toJsonb(Geometry value) {
    return JsonText.parse(new GeoJson(value, DEFAULT_DIGITS).write());
  }

  @Builtin("LWGEOM_to_text")
  public static String toHex(CallContext call, Geometry value) {
    return call.argumentCodec(0).toText(value, call.settings());
  }

  @Builtin({"LWGEOM_to_bytea", "WKBFromLWGEOM", "geography_send"})
  public static byte[] toBytes(Geometry value) {
    return Wkb.write(value);
  }

  @Builtin("parse_WKT_lwgeom")
  public static Object parse(CallContext call, String text) {
    return result(call).fromText(text, -1, call.settings());
  }

  @Builtin("LWGEOM_from_text")
  public static Object fromText(CallContext call, String text) {
    return parse(call, text);
  }

  @Builtin("LWGEOM_from_text")
  public static Geometry fromText(CallContext call, String text, int srid) {
    return withSrid(call, (Geometry) parse(call, text), srid);
  }

  @Builtin({"postgis_enforce_typmod", "geography_enforce_typmod"})
  public static Geometry fit(CallContext call, Geometry value, int modifier, boolean explicit) {
    return result(call).fit(value, modifier);
  }

  @Builtin({"geometry_from_geography", "geography_from_geometry"})
  public static Geometry convert(CallContext call, Geometry value) {
    return result(call).fit(value, -1);
  }

  @Builtin("LWGEOM_set_srid")
  public static Geometry withSrid(CallContext call, Geometry value, int srid) {
    return convert(call, value.withSrid(srid));
  }

  private static GeometryCodec result(CallContext call) {
    return (GeometryCodec) call.codec(call.resultType().oid());
  }

  @Builtin("LWGEOM_makepoint")
  public static Geometry point(Object[] coordinates) {
    List<Double> position = Stream.of(coordinates).map(Double.class::cast).toList();
    return new Geometry(
        0, position.size() > 2, position.size() > 3, Shape.of(ShapeKind.POINT, position));
  }

  @Builtin(value = "LWGEOM_get_srid", traits = Trait.TOTAL)
  public static int srid(Geometry value) {
    return value.srid();
  }

  @Builtin("LWGEOM_isempty")
  public static boolean isEmpty(Geometry value) {
    return value.shape().isEmpty();
  }

  @Builtin("geometry_geometrytype")
  public static String kind(Geometry value) {
    return "ST_" + value.shape().kind().label;
  }

  @Builtin("LWGEOM_x_point")
  public static @Nullable Double x(Geometry point) {
    return coordinate(point, 0, "ST_X");
  }

  @Builtin("LWGEOM_y_point")
  public static @Nullable Double y(Geometry point) {
    return coordinate(point, 1, "ST_Y");
  }

  private static @Nullable Double coordinate(Geometry point, int axis, String function) {
    if (point.shape().kind() != ShapeKind.POINT) {
      throw Geometry.invalid("Argument to " + function + "() must have type POINT");
    }
    return isEmpty(point) ? null : point.shape().coordinates().get(axis);
  }
}
