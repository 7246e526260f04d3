package io.pagewise.functions.json;

import static io.pagewise.engine.bytes.StoredJsonb.ABSENT;
import static io.pagewise.engine.bytes.StoredJsonb.address;
import static io.pagewise.engine.bytes.StoredJsonb.child;
import static io.pagewise.engine.bytes.StoredJsonb.isArray;
import static io.pagewise.engine.bytes.StoredJsonb.isObject;
import static io.pagewise.engine.bytes.StoredJsonb.length;
import static io.pagewise.engine.bytes.StoredJsonb.root;
import static io.pagewise.engine.bytes.StoredJsonb.size;
import static io.pagewise.engine.bytes.StoredJsonb.type;

import io.pagewise.engine.bytes.StoredJsonb;
import io.pagewise.engine.bytes.StoredNumerics;
import io.pagewise.engine.bytes.StoredResult;
import io.pagewise.engine.bytes.StoredSet;
import io.pagewise.engine.vector.Decimals;
import io.pagewise.engine.vector.NativeBytes;
import io.pagewise.engine.vector.ValueArena;
import io.pagewise.engine.vector.Vector;
import io.pagewise.functions.number.DecimalFunctions;
import io.pagewise.types.error.Stoppable;
import io.pagewise.types.value.JsonText;
import io.pagewise.types.value.JsonbBytes;
import io.pagewise.types.value.TextEncoding;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// What [JsonbFunctions] does, on stored documents. Results are as [StoredResult] describes.
public final class JsonbAccess {
  private JsonbAccess() {}

  private static long give(long document, long node, boolean asText, StoredResult result) {
    return asText
        ? StoredJsonb.asText(document, node, result)
        : StoredJsonb.asDocument(document, node, result);
  }

  public static long field(
      long document, int length, long key, int keyLength, boolean asText, StoredResult result) {
    return give(
        document,
        StoredJsonb.member(document, root(document, length), key, keyLength),
        asText,
        result);
  }

  public static long element(
      long document, int length, long subscript, boolean asText, StoredResult result) {
    return give(
        document, StoredJsonb.element(document, root(document, length), subscript), asText, result);
  }

  /// The steps of `#>`.
  public static final class Route {
    private record Step(long key, int length, @Nullable Integer subscript) {}

    private final Step[] steps;

    Route(List<String> keys, TextEncoding encoding, ValueArena constants) {
      steps = new Step[keys.size()];
      for (int i = 0; i < steps.length; i++) {
        byte[] key = encoding.encode(keys.get(i));
        steps[i] = new Step(constants.copy(key), key.length, Steps.subscript(keys.get(i)));
      }
    }

    public long follow(long document, int length, boolean asText, StoredResult result) {
      long node = root(document, length);
      for (Step step : steps) {
        node =
            step.subscript != null && isArray(document, node)
                ? StoredJsonb.element(document, node, step.subscript)
                : StoredJsonb.member(document, node, step.key, step.length);
      }
      return give(document, node, asText, result);
    }
  }

  public static long has(long document, int length, long key, int keyLength) {
    long root = root(document, length);
    return isObject(document, root)
        ? StoredResult.of(StoredJsonb.member(document, root, key, keyLength) != ABSENT)
        : StoredResult.DECLINED;
  }

  public static long arrayLength(long document, int length) {
    long root = root(document, length);
    return isArray(document, root) ? size(document, root) : StoredResult.DECLINED;
  }

  public static long toBoolean(long document, int length) {
    int type = type(root(document, length));
    return type == JsonbBytes.TRUE ? 1 : type == JsonbBytes.FALSE ? 0 : StoredResult.DECLINED;
  }

  public static long toNumeric(long document, int length, ValueArena arena) {
    long root = root(document, length);
    return type(root) == JsonbBytes.NUMBER
        ? StoredNumerics.read(address(document, root), length(root), arena)
        : StoredResult.DECLINED;
  }

  public static long toInteger(long document, int length, long greatest, ValueArena arena) {
    long decimal = toNumeric(document, length, arena);
    return Decimals.scale(decimal) == 0 && Math.abs(Decimals.unscaled(decimal)) <= greatest
        ? Decimals.unscaled(decimal)
        : StoredResult.DECLINED;
  }

  public static long toFloat8(long document, int length, ValueArena arena) {
    long decimal = toNumeric(document, length, arena);
    return Decimals.isBig(decimal)
        ? StoredResult.DECLINED
        : Double.doubleToRawLongBits(DecimalFunctions.toFloat8(decimal));
  }

  public static boolean contains(long whole, int wholeLength, long part, int partLength) {
    long outer = root(whole, wholeLength);
    long inner = root(part, partLength);
    return type(inner) != JsonbBytes.CONTAINER && isArray(whole, outer)
        ? anyIncludes(whole, outer, part, inner, 0)
        : includes(whole, outer, part, inner, 0);
  }

  private static boolean includes(long whole, long outer, long part, long inner, int depth) {
    if (type(outer) != type(inner)) {
      return false;
    }
    if (type(inner) != JsonbBytes.CONTAINER) {
      return compareScalars(whole, outer, part, inner) == 0;
    }
    JsonText.checkDepth(depth);
    boolean object = isObject(part, inner);
    boolean included = object == isObject(whole, outer);
    for (int i = 0, size = size(part, inner); included && i < size; i++) {
      Stoppable.checkAfter(i);
      if (object) {
        long key = StoredJsonb.key(part, inner, i);
        long found = StoredJsonb.member(whole, outer, address(part, key), length(key));
        included = includes(whole, found, part, StoredJsonb.value(part, inner, i), depth + 1);
      } else {
        included = anyIncludes(whole, outer, part, child(part, inner, i), depth + 1);
      }
    }
    return included;
  }

  private static boolean anyIncludes(long whole, long array, long part, long inner, int depth) {
    for (int i = 0, size = size(whole, array); i < size; i++) {
      Stoppable.checkAfter(i);
      if (includes(whole, child(whole, array, i), part, inner, depth)) {
        return true;
      }
    }
    return false;
  }

  /// Two scalars of one type. Strings order by their bytes.
  static int compareScalars(long leftDocument, long left, long rightDocument, long right) {
    long a = address(leftDocument, left);
    long b = address(rightDocument, right);
    return switch (type(left)) {
      case JsonbBytes.STRING -> NativeBytes.compare(a, length(left), b, length(right));
      case JsonbBytes.NUMBER -> StoredNumerics.compare(a, length(left), b, length(right));
      default -> 0;
    };
  }

  /// The rows of `jsonb_array_elements`.
  static final class ArrayElements implements StoredSet {
    private final boolean asText;
    private @Nullable StoredResult result;
    private long document;
    private long array;
    private int next;

    ArrayElements(boolean asText) {
      this.asText = asText;
    }

    @Override
    public int open(long value, int length) {
      document = value;
      array = root(value, length);
      next = 0;
      return isArray(document, array) ? size(document, array) : -1;
    }

    @Override
    public void writeNext(Vector out, int row) {
      if (result == null) {
        result = new StoredResult(out.arena());
      }
      result.writeTo(out, row, give(document, child(document, array, next++), asText, result));
    }
  }
}
