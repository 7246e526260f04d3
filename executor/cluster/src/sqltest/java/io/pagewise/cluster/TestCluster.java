package io.pagewise.cluster;

import io.pagewise.harness.PagewiseProcess;
import io.pagewise.harness.TestServer;
import io.pagewise.harness.Waiting;
import io.pagewise.server.session.Instance;
import io.pagewise.server.session.Version;
import io.pagewise.testkit.Certificates;
import io.pagewise.testkit.Folders;
import io.pagewise.testkit.PostgresServer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/// A coordinator in this JVM, and executors in JVMs of their own, all on loopback.
final class TestCluster implements AutoCloseable {
  private final Path directory;
  private final int port = PostgresServer.freePort();
  private final Certificates certificates;
  private final int failureSeconds;
  private final List<PagewiseProcess> executors = new ArrayList<>();
  private final StringBuilder log = new StringBuilder();
  private final TestServer server;
  private final Coordinator coordinator;

  TestCluster(Path directory) {
    this(directory, 10);
  }

  TestCluster(Path directory, int failureSeconds) {
    this.directory = directory;
    this.certificates = SimulatedCluster.CERTIFICATES;
    this.failureSeconds = failureSeconds;
    server = TestServer.start(directory);
    Instance instance = server.instance();
    coordinator =
        new Coordinator(
            instance.history(),
            instance.engine(),
            SimulatedCluster.options(port, failureSeconds),
            Version.NUMBER,
            this::append);
    instance.useExecutors(coordinator::executors, coordinator.delegate());
  }

  TestServer server() {
    return server;
  }

  int port() {
    return port;
  }

  Coordinator coordinator() {
    return coordinator;
  }

  /// Starts an executor, without waiting for it.
  PagewiseProcess addExecutor() {
    return addExecutor(directory, certificates);
  }

  PagewiseProcess addExecutor(Path files, Certificates identity) {
    var arguments =
        new ArrayList<>(
            List.of(
                "executor",
                "-D",
                files.toString(),
                "--peers",
                PostgresServer.HOST + ":" + port,
                "--cluster-port",
                "" + PostgresServer.freePort(),
                "--threads",
                "1",
                "--memory",
                "256MB",
                "--http-port",
                "0",
                "--failure-timeout",
                "" + failureSeconds,
                "--temp-dir",
                Folders.scratch("executor").toString()));

    arguments.addAll(
        List.of(
            "--cluster-tls-cert",
            identity.certificate().toString(),
            "--cluster-tls-key",
            identity.key().toString(),
            "--cluster-tls-ca",
            identity.certificate().toString()));
    var executor = new PagewiseProcess("384m", arguments);
    executors.add(executor);
    return executor;
  }

  List<PagewiseProcess> addExecutors(int count) {
    List<PagewiseProcess> added = Stream.generate(this::addExecutor).limit(count).toList();
    added.forEach(executor -> executor.awaitLog("working for"));
    awaitExecutors(count);
    return added;
  }

  void awaitExecutors(int count) {
    Waiting.until(
        () -> coordinator.executors() == count,
        () ->
            count
                + " executors in:\n"
                + log()
                + executors.stream().map(PagewiseProcess::log).toList());
  }

  static void awaitRunningTasks(PagewiseProcess executor, int count) {
    Waiting.until(
        () -> executor.get("/metrics").body().contains("\npagewise_tasks_running " + count + ".0"),
        executor::log);
  }

  synchronized String log() {
    return log.toString();
  }

  private synchronized void append(String line) {
    log.append(line).append('\n');
  }

  @Override
  public void close() {
    executors.forEach(PagewiseProcess::close);
    server.server().close();
    coordinator.close();
    server.instance().close();
  }
}
