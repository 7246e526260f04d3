package io.pagewise.functions.array;

import static io.pagewise.engine.function.CallWriter.RESULT;

import io.pagewise.engine.bytes.ByteSink;
import io.pagewise.engine.bytes.StoredArray;
import io.pagewise.engine.bytes.StoredResult;
import io.pagewise.engine.function.CallWriter;
import io.pagewise.types.codec.Oids;
import io.pagewise.types.codec.TypeRef;
import java.util.List;

/// Joins stored strings and integers, leaving out NULLs. For one worker. Results are as
/// [StoredResult] describes.
public final class TextJoiner {
  /// Larger results are left to the boxed functions, which know the limits.
  private static final int LONGEST_RESULT = 1 << 20;

  private ByteSink out = new ByteSink(0);
  private long separator;
  private int separatorLength;
  private boolean unwanted;
  private boolean tooLong;
  private boolean first;

  private static boolean isString(int type) {
    return type == Oids.TEXT || type == Oids.VARCHAR || type == Oids.BPCHAR;
  }

  private static boolean isInteger(int type) {
    return type == Oids.INT2 || type == Oids.INT4 || type == Oids.INT8;
  }

  /// Writes a call that joins its arguments, of which the first may be the separator.
  public static void writeArguments(CallWriter call, boolean separated) {
    List<Integer> types = call.context().argumentTypes().stream().map(TypeRef::oid).toList();
    if (!types.stream().allMatch(type -> isString(type) || isInteger(type))) {
      return;
    }
    var source = new StringBuilder(call.pass(TextJoiner.class, new TextJoiner()));
    source.append(
        ".begin(%s, %s)".formatted(separated ? call.takeNullable(0) : "false, 0L, 0", RESULT));
    for (int place = separated ? 1 : 0; place < types.size(); place++) {
      source.append(".add(").append(call.takeNullable(place)).append(')');
    }
    call.attempt(source + ".finish(" + RESULT + ")");
  }

  /// Writes a call that joins the elements of its first argument with its second.
  public static void writeElements(CallWriter call) {
    StoredArray cursor = StoredArray.of(call.context().argumentType(0), call.context().types());
    if (cursor != null
        && (isString(cursor.elementType().oid()) || isInteger(cursor.elementType().oid()))) {
      call.attempt(
          "%s.elements(%s, %s, %s, %s)"
              .formatted(
                  call.pass(TextJoiner.class, new TextJoiner()),
                  call.pass(StoredArray.class, cursor),
                  call.take(0),
                  call.take(1),
                  RESULT));
    }
  }

  public long elements(
      StoredArray cursor,
      long array,
      int length,
      long between,
      int betweenLength,
      StoredResult result) {
    int size = cursor.open(array, length);
    boolean strings = cursor.elementType().length() < 0;
    begin(false, between, betweenLength, result);
    for (int i = 0; i < size; i++) {
      boolean isNull = !cursor.next();
      if (strings) {
        add(isNull, cursor.address(), cursor.length());
      } else if (!isNull) {
        add(false, cursor.word());
      }
    }
    return size < 0 ? StoredResult.DECLINED : finish(result);
  }

  public TextJoiner begin(boolean isNull, long between, int betweenLength, StoredResult result) {
    out = result.begin();
    unwanted = isNull;
    tooLong = false;
    first = true;
    separator = between;
    separatorLength = betweenLength;
    return this;
  }

  public TextJoiner add(boolean isNull, long text, int length) {
    if (!isNull && separate(length)) {
      out.bytes(text, length);
    }
    return this;
  }

  public TextJoiner add(boolean isNull, long integer) {
    if (!isNull && separate(0)) {
      out.decimal(integer);
    }
    return this;
  }

  private boolean separate(int length) {
    tooLong |= (long) out.size() + separatorLength + length > LONGEST_RESULT;
    if (unwanted || tooLong) {
      return false;
    }
    if (!first && separatorLength > 0) {
      out.bytes(separator, separatorLength);
    }
    first = false;
    return true;
  }

  public long finish(StoredResult result) {
    return unwanted ? StoredResult.NULL : tooLong ? StoredResult.DECLINED : result.finish();
  }
}
