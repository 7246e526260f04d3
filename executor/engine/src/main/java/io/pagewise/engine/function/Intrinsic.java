package io.pagewise.engine.function;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/// Marks a public static method that takes a [CallWriter], and writes a function's call as code on
/// unboxed values. It sits in the class of the [Builtin] method, whose results and errors the code
/// must match. That of a set-returning function of one argument instead takes a [CallContext], and
/// returns a `StoredSet` or null.
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
public @interface Intrinsic {
  /// The symbols that it serves.
  String[] value();

  /// Whether it serves strict functions, or else the others.
  boolean strict() default true;
}
