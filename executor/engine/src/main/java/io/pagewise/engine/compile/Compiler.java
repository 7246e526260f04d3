package io.pagewise.engine.compile;

import io.pagewise.engine.bytes.StoredResult;
import io.pagewise.engine.vector.Batch;
import io.pagewise.engine.vector.Decimals;
import io.pagewise.engine.vector.Hashing;
import io.pagewise.engine.vector.KeySet;
import io.pagewise.engine.vector.NativeBytes;
import io.pagewise.engine.vector.ValueArena;
import io.pagewise.engine.vector.Vector;
import io.pagewise.engine.vector.Views;
import io.pagewise.types.cache.BoundedCache;
import io.pagewise.types.memory.Mem;
import java.io.IOException;
import java.io.StringReader;
import java.lang.reflect.Constructor;
import java.util.HashMap;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.codehaus.commons.compiler.CompileException;
import org.codehaus.commons.compiler.util.reflect.ByteArrayClassLoader;
import org.codehaus.janino.ClassLoaderIClassLoader;
import org.codehaus.janino.IClassLoader;
import org.codehaus.janino.Parser;
import org.codehaus.janino.Scanner;
import org.codehaus.janino.UnitCompiler;
import org.jspecify.annotations.Nullable;

/// Turns Java source into classes with Janino, which knows neither lambdas nor `var`.
///
/// Classes are kept by their source. Values from SQL must never be part of it: that would be
/// unsafe, and would throw away the JIT's work on a query that differs only in a constant.
public final class Compiler {
  private static final long KEPT_BYTES = 64L << 20;

  /// A class costs its loader and metadata, and for each character of source the text itself,
  /// bytecode and machine code.
  private static final int CLASS_BYTES = 8 << 10;

  private static final int BYTES_PER_CHARACTER = 6;

  private static final ClassLoader PARENT = Compiler.class.getClassLoader();
  private static final String IMPORTS =
      Stream.of(
              Mem.class,
              Batch.class,
              Vector.class,
              Views.class,
              NativeBytes.class,
              Decimals.class,
              Hashing.class,
              KeySet.class,
              ValueArena.class,
              StoredResult.class,
              Primitives.class)
          .map(type -> "import " + type.getName() + ";\n")
          .collect(Collectors.joining());

  private static final BoundedCache<Key, Compilation> CLASSES =
      new BoundedCache<>(
          KEPT_BYTES, (key, _) -> CLASS_BYTES + (long) BYTES_PER_CHARACTER * key.body().length());

  /// Janino's view of loaded classes is worth reusing but is not thread-safe, so each compilation
  /// borrows one.
  private static final Queue<IClassLoader> IDLE_VIEWS =
      new ArrayBlockingQueue<>(Runtime.getRuntime().availableProcessors());

  private record Key(String body, Class<?> base) {}

  /// Only threads that want the same class wait for each other.
  private static final class Compilation {
    private final Key key;
    private @Nullable Constructor<?> constructor;

    Compilation(Key key) {
      this.key = key;
    }

    synchronized Constructor<?> constructor()
        throws CompileException, IOException, ReflectiveOperationException {
      if (constructor == null) {
        constructor = compile(key);
      }
      return constructor;
    }
  }

  private Compiler() {}

  /// A new instance of the class that extends or implements the public `base` with `body`, which
  /// may name the [#IMPORTS] without their packages.
  public static <T> T load(String body, Class<T> base) {
    try {
      return base.cast(
          CLASSES.get(new Key(body, base), Compilation::new).constructor().newInstance());
    } catch (ReflectiveOperationException | CompileException | IOException e) {
      throw new IllegalStateException("cannot compile:\n" + body, e);
    }
  }

  private static Constructor<?> compile(Key key)
      throws CompileException, IOException, ReflectiveOperationException {
    String name =
        "Generated" + key.base().getSimpleName() + Integer.toHexString(key.body().hashCode());
    String source =
        "%spublic final class %s %s %s {\n%s\n}"
            .formatted(
                IMPORTS,
                name,
                key.base().isInterface() ? "implements" : "extends",
                key.base().getCanonicalName(),
                key.body());
    var unit =
        new Parser(new Scanner(null, new StringReader(source))).parseAbstractCompilationUnit();
    IClassLoader idle = IDLE_VIEWS.poll();
    IClassLoader view = idle != null ? idle : new ClassLoaderIClassLoader(PARENT);
    var compiler = new UnitCompiler(unit, view);
    compiler.setTargetVersion(8);
    Map<String, byte[]> files = new HashMap<>();
    compiler.compileUnit(
        false, false, false, file -> files.put(file.getThisClassName(), file.toByteArray()));
    var _ = IDLE_VIEWS.offer(view);
    return new ByteArrayClassLoader(files, PARENT).loadClass(name).getConstructor();
  }
}
