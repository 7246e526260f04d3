package io.pagewise.deploy;

import static org.assertj.core.api.Assertions.assertThat;

import io.pagewise.testkit.Command;
import io.pagewise.testkit.Folders;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Assumptions;

/// What the tests of this module share: its files, its image and its tools.
final class Deployment {
  private static final Duration PATIENCE = Duration.ofMinutes(3);
  private static @Nullable String image;

  private Deployment() {}

  static String file(String name) {
    return Folders.root().resolve("deploy").resolve(name).toString();
  }

  /// Leaves a class out on a machine that lacks its tools, as `./dev test` reports. CI fails.
  static void assumeToolsOf(Class<?> test) {
    String leftOut = Command.of(file("testing/left-out")).run();
    if (System.getenv("CI") != null) {
      assertThat(leftOut).as("CI must run every test").doesNotContain(test.getSimpleName());
    }
    Assumptions.assumeFalse(leftOut.contains(test.getSimpleName()), leftOut);
  }

  /// The name of the checkout's image, which is built on first use.
  static synchronized String image() {
    if (image == null) {
      image =
          Command.of(file("build-image"))
              .environment("PAGEWISE_IMAGE", "pagewise:test")
              .run()
              .strip();
    }
    return image;
  }

  /// Waits until `state` contains `text`.
  static void await(Supplier<String> state, String text) {
    long deadline = System.nanoTime() + PATIENCE.toNanos();
    while (!state.get().contains(text) && System.nanoTime() < deadline) {
      LockSupport.parkNanos(Duration.ofMillis(200).toNanos());
    }
    assertThat(state.get()).contains(text);
  }
}
