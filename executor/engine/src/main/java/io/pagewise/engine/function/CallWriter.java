package io.pagewise.engine.function;

import io.pagewise.engine.vector.ValueArena;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/// Writes one call as Java source, for an [Intrinsic]. Arguments count from 0.
///
/// The intrinsic takes the arguments that it needs and ends with one [#result], [#slice] or
/// [#attempt], which is NULL if any argument of [#take] is. Or it returns or raises an error having
/// taken none, and the call is written as that of any function. Values from SQL must be passed, and
/// never be part of the source.
public interface CallWriter {
  /// The `ValueArena` for values that the code makes.
  String ARENA = "arena";

  /// The `StoredResult` for values that the code makes.
  String RESULT = "result";

  /// The source of a call of a public static method.
  static String invocation(Class<?> owner, String method, String... arguments) {
    return owner.getCanonicalName() + "." + method + "(" + String.join(", ", arguments) + ")";
  }

  CallContext context();

  /// The value of an argument, or null if it is NULL or no constant.
  @Nullable Object constant(int argument);

  /// The scale of every finite value of a `numeric` argument, if that is known.
  OptionalInt scale(int argument);

  /// Takes an argument: a `boolean`, a `long`, a `double`, a word of `Decimals`, or for stored
  /// bytes their address, a comma and their length.
  String take(int argument);

  /// Takes an argument of a function that is not strict: whether it is NULL, a comma, and its
  /// value.
  String takeNullable(int argument);

  /// Takes such an argument as an object.
  String takeBoxed(int argument);

  /// Takes a constant of an argument's type in its place.
  String takeInstead(int argument, Object constant);

  /// Takes an argument of stored bytes, and gives their length.
  String takeLength(int argument);

  /// A variable that holds `value`.
  String pass(long value);

  /// A variable of a public `type` that holds `value`.
  <T> String pass(Class<T> type, T value);

  /// Memory that lives as long as the code.
  ValueArena constants();

  /// The result is the value of this source, in a form as of [#take], but not bytes.
  void result(String source);

  /// The result is the bytes of an argument from one offset up to another.
  void slice(int argument, String from, String to);

  /// The result is what this source answers, as `StoredResult` describes. If it declines, the
  /// function is called on boxed values. Only constants may be left untaken.
  void attempt(String source);
}
