package io.pagewise.engine.compile;

import io.pagewise.engine.runtime.QueryContext;
import io.pagewise.engine.vector.ValueArena;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.apache.arrow.memory.BufferAllocator;
import org.jspecify.annotations.Nullable;

/// The source of a kernel's one method, and the values that are passed to it.
public final class Code {
  /// Janino's time grows faster than the square of a method's variables and cannot be cut short,
  /// and the JVM takes no method above 64 kB.
  private static final int MAX_VARIABLES = 1400;

  private final StringBuilder prologue = new StringBuilder();
  private final StringBuilder body = new StringBuilder();
  private final List<Long> longs = new ArrayList<>();
  private final List<@Nullable Object> objects = new ArrayList<>();

  private final ValueArena constants;
  private int names;
  private boolean unbounded;

  private Code(BufferAllocator allocator) {

    this.constants = new ValueArena(allocator);
  }

  /// Makes a kernel whose method has the given signature, and the body that `writer` writes. It is
  /// null if that body is too large to compile, and the caller must interpret.
  public static <T extends Kernel> @Nullable T kernel(
      Class<T> base, String signature, QueryContext context, Consumer<Code> writer) {
    context.checkCancelled();
    var code = new Code(context.allocator());
    try {
      writer.accept(code);
      if (code.names > MAX_VARIABLES) {
        code.constants.close();
        return null;
      }
      T kernel = Compiler.load(signature + " {\n" + code.prologue + code.body + "}", base);
      long[] longs = code.longs.stream().mapToLong(Long::longValue).toArray();
      kernel.bind(longs, code.objects.toArray(), code.constants, context);
      return kernel;
    } catch (RuntimeException e) {
      code.constants.close();
      throw e;
    }
  }

  public void line(String line) {
    body.append(line).append('\n');
  }

  /// Goes before work on objects, which may be of any size and take any time.
  void beforeUnboundedWork() {
    beforeLargeValues();
    line("throwIfCancelled();");
  }

  /// Goes before work that may fill the kernel's arena.
  void beforeLargeValues() {
    unbounded = true;
  }

  /// Ends a row: `action` runs if large values have filled the kernel's arena. Code that makes none
  /// gets no test.
  public void whenCrowded(String action) {
    if (unbounded) {
      line("if (arena.crowded()) { " + action + " }");
    }
  }

  /// Declares a variable, and returns its name.
  public String local(String type, String value) {
    String name = "v" + names++;
    line(type + " " + name + " = " + value + ";");
    return name;
  }

  /// Declares a variable that is set once for each call of the method.
  public String invariant(String type, String value) {
    String name = "k" + names++;
    prologue.append(type).append(' ').append(name).append(" = ").append(value).append(";\n");
    return name;
  }

  /// The name of a variable that holds `value`.
  public String argument(long value) {
    longs.add(value);
    return invariant("long", "longs[" + (longs.size() - 1) + "]");
  }

  /// The name of a variable of a public `type` that holds `value`.
  public String argument(Class<?> type, @Nullable Object value) {
    objects.add(value);
    String name = type.getCanonicalName();
    return invariant(name, "(" + name + ") objects[" + (objects.size() - 1) + "]");
  }

  /// Memory that lives as long as the kernel.
  public ValueArena constants() {
    return constants;
  }
}
