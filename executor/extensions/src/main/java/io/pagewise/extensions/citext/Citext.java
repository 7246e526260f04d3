package io.pagewise.extensions.citext;

import io.pagewise.engine.function.Builtin;
import io.pagewise.engine.function.CallContext;
import io.pagewise.extensions.Extension;
import io.pagewise.types.codec.Codec;
import io.pagewise.types.codec.Oids;
import io.pagewise.types.codec.PgType;
import io.pagewise.types.codec.Types;
import io.pagewise.types.value.JenkinsHash;
import java.util.List;
import java.util.Optional;

/// Most functions of `citext` are written in SQL, or are those of `text`.
public final class Citext implements Extension {
  @Override
  public String library() {
    return "citext";
  }

  @Override
  public List<Class<?>> classes() {
    return List.of(Citext.class);
  }

  @Override
  public List<String> comparisons() {
    return List.of("citext_*");
  }

  @Override
  public Optional<Codec> codec(String symbol, PgType type, Types types) {
    return symbol.equals("citext_cmp") ? Optional.of(new CitextCodec(types)) : Optional.empty();
  }

  @Builtin("citext_cmp")
  public static int compare(CallContext call, String left, String right) {
    return call.argumentCodec(0).order(call.collation()).compare(left, right);
  }

  @Builtin("citext_smaller")
  public static String smaller(CallContext call, String left, String right) {
    return compare(call, left, right) < 0 ? left : right;
  }

  @Builtin("citext_larger")
  public static String larger(CallContext call, String left, String right) {
    return compare(call, left, right) > 0 ? left : right;
  }

  @Builtin(value = "citext_pattern_cmp", decides = "citext_pattern_*")
  public static int compareBytes(CallContext call, String left, String right) {
    return call.argumentCodec(0).order(Oids.C_COLLATION).compare(left, right);
  }

  @Builtin("citext_hash")
  public static int hash(CallContext call, String value) {
    return JenkinsHash.unseeded(lowerBytes(call, value));
  }

  @Builtin("citext_hash_extended")
  public static long hash(CallContext call, String value, long seed) {
    return JenkinsHash.seeded(lowerBytes(call, value), seed);
  }

  private static byte[] lowerBytes(CallContext call, String value) {
    Types types = call.types();
    return types.encoding().encode(types.collations().get(Oids.DEFAULT_COLLATION).lower(value));
  }
}
