package io.pagewise.deploy;

import static org.assertj.core.api.Assertions.assertThat;

import io.pagewise.testkit.Command;
import io.pagewise.testkit.Folders;
import io.pagewise.testkit.PostgresServer;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/// A real kube-apiserver on loopback. It has no controllers or nodes, so no pod runs.
final class ControlPlane implements AutoCloseable {
  private final Path folder = Folders.scratch("kubernetes");
  private final Process process;

  ControlPlane() throws IOException {
    process =
        new ProcessBuilder(
                Deployment.file("testing/control-plane"),
                folder.toString(),
                "" + PostgresServer.freePort(),
                "" + PostgresServer.freePort(),
                "" + PostgresServer.freePort())
            .redirectErrorStream(true)
            .redirectOutput(folder.resolve("script.log").toFile())
            .start();
    Runtime.getRuntime().addShutdownHook(new Thread(process::destroy));
    Deployment.await(this::readiness, "output=ok");
  }

  private String readiness() {
    assertThat(process.isAlive())
        .as(() -> Command.of("sh", "-c", "tail *.log").in(folder).run())
        .isTrue();
    // Without its configuration, kubectl would try a default address.
    return folder.resolve("api.log").toFile().exists()
        ? command("kubectl", "get", "--raw", "/readyz").attempt().toString()
        : "starting";
  }

  /// A call of `kubectl` or `helm` that talks to this server and no other.
  Command command(String program, String... arguments) {
    var words =
        new ArrayList<>(List.of(program, "--kubeconfig", folder.resolve("kubeconfig").toString()));
    words.addAll(List.of(arguments));
    return Command.of(words).environment("HOME", folder.toString());
  }

  @Override
  public void close() {
    process.destroy();
    process.onExit().join();
  }
}
