package io.pagewise.extensions.hstore;

import io.pagewise.engine.function.Builtin;
import io.pagewise.engine.function.CallContext;
import io.pagewise.engine.function.Trait;
import io.pagewise.types.codec.Oids;
import io.pagewise.types.value.ArrayValue;
import java.util.Arrays;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Looks keys up in an `hstore`, and makes one from another.
public final class HstoreOperators {
  private HstoreOperators() {}

  @Builtin(value = "hstore_fetchval", traits = Trait.TOTAL)
  public static @Nullable String get(Pairs pairs, @Nullable Object key) {
    return pairs.valueOf(key);
  }

  @Builtin("hstore_slice_to_array")
  public static ArrayValue getAll(Pairs pairs, ArrayValue keys) {
    return new ArrayValue(
        Oids.TEXT,
        keys.dimensions(),
        keys.lowerBounds(),
        Arrays.stream(keys.elements()).map(key -> get(pairs, key)).toArray());
  }

  @Builtin(value = "hstore_exists", traits = Trait.TOTAL)
  public static boolean has(Pairs pairs, String key) {
    return pairs.find(key).isPresent();
  }

  @Builtin("hstore_exists_any")
  public static boolean hasAny(Pairs pairs, ArrayValue keys) {
    return !slice(pairs, keys).all().isEmpty();
  }

  @Builtin("hstore_exists_all")
  public static boolean hasAll(Pairs pairs, ArrayValue keys) {
    return slice(pairs, keys).all().size() == keySet(keys).size();
  }

  @Builtin("hstore_defined")
  public static boolean isDefined(Pairs pairs, String key) {
    return get(pairs, key) != null;
  }

  @Builtin(value = "hstore_contains", traits = Trait.TOTAL)
  public static boolean contains(Pairs whole, Pairs part) {
    return deletePairs(part, whole).all().isEmpty();
  }

  @Builtin(value = "hstore_contained", traits = Trait.TOTAL)
  public static boolean isContained(Pairs part, Pairs whole) {
    return contains(whole, part);
  }

  @Builtin("hstore_slice_to_hstore")
  public static Pairs slice(Pairs pairs, ArrayValue keys) {
    Set<Object> wanted = keySet(keys);
    return pairs.without(pair -> !wanted.contains(pair.key()));
  }

  @Builtin("hstore_delete")
  public static Pairs delete(Pairs pairs, String key) {
    return pairs.without(pair -> pair.key().equals(key));
  }

  @Builtin("hstore_delete_array")
  public static Pairs deleteKeys(Pairs pairs, ArrayValue keys) {
    Set<Object> unwanted = keySet(keys);
    return pairs.without(pair -> unwanted.contains(pair.key()));
  }

  @Builtin("hstore_delete_hstore")
  public static Pairs deletePairs(Pairs pairs, Pairs unwanted) {
    return pairs.without(Set.copyOf(unwanted.all())::contains);
  }

  @Builtin("hstore_concat")
  public static Pairs concatenate(CallContext call, Pairs left, Pairs right) {
    return Pairs.of(
        Stream.concat(right.all().stream(), left.all().stream()), call.types().encoding());
  }

  @Builtin("hstore_cmp")
  public static int compare(CallContext call, Pairs left, Pairs right) {
    return Integer.signum(call.argumentCodec(0).order(0).compare(left, right));
  }

  private static Set<Object> keySet(ArrayValue keys) {
    return Arrays.stream(keys.elements()).filter(Objects::nonNull).collect(Collectors.toSet());
  }
}
