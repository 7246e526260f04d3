package io.pagewise.server.cli;

import io.pagewise.cluster.ExecutorNode;
import io.pagewise.cluster.grid.ClusterOptions;
import io.pagewise.server.monitor.Monitor;
import io.pagewise.server.monitor.ServerLog;
import io.pagewise.server.session.Follower;
import io.pagewise.server.session.Instance;
import io.pagewise.server.session.Version;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "executor",
    description = "Runs the tasks of a coordinator that serves the same files.")
final class ExecutorCommand implements Callable<Integer> {
  private final Terminal terminal;

  @Option(
      names = "--http-port",
      paramLabel = "PORT",
      converter = Converters.Port.class,
      description = "Serve /metrics, /livez and /readyz on this port of --cluster-host.")
  @Nullable Integer httpPort;

  @Option(
      names = "--follow",
      description = "Take up new WAL and newer backups, as the coordinator does.")
  boolean follow;

  @Option(
      names = "--trust",
      description = "On loopback, work with the nodes of any user of this machine.")
  boolean trust;

  @Mixin ClusterFlags cluster = new ClusterFlags();

  @Mixin SourceFlags flags = new SourceFlags();
  @Mixin EngineFlags engine = new EngineFlags();

  ExecutorCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() {
    flags.checkFollowing(follow);
    ClusterOptions options = cluster.options(false, trust, flags.place.tempDirectory);
    var log = new ServerLog(terminal.errors());
    try (var termination = new Termination();
        Monitor monitor =
            httpPort == null
                ? null
                : new Monitor(ServeCommand.address(cluster.host, httpPort), log);
        var progress = new ProgressBars(terminal);
        var instance =
            new Instance(
                flags.source(progress).followed(follow),
                engine.options(true, flags.place.tempDirectory),
                Map.of());
        var _ = WarmUp.ofExecutor(instance);
        var node =
            new ExecutorNode(
                instance.history(), instance.engine(), options, Version.NUMBER, log::write);
        Follower follower =
            follow ? new Follower(instance.history(), log::write, log::warn) : null) {
      termination.arm();
      log.write(instance.snapshot().describe());
      if (monitor != null) {
        monitor.watch(instance, node::isReady);
        monitor.liveWhile(node::isLive);
        if (follower != null) {
          monitor.watch(follower);
        }
        monitor.gauge("pagewise.tasks.running", "Tasks that are running", node::runningTasks);
        monitor.gauge(
            "pagewise.tasks.finished", "Tasks that have run to their end", node::finishedTasks);
        log.write("metrics and probes on http://" + cluster.host + ":" + monitor.port());
      }
      log.write("executor ready on " + options.name());
      var _ = node.refusal().thenRun(termination::giveUp);
      termination.await();
      if (node.refusal().isDone()) {
        throw node.refusal().join();
      }
      log.write("shutting down: running tasks move to other nodes");
    }
    return 0;
  }
}
