package io.pagewise.cluster;

import io.pagewise.cluster.grid.Badge;
import io.pagewise.cluster.grid.ClusterOptions;
import io.pagewise.cluster.grid.Grid;
import io.pagewise.cluster.stage.GatherRun;
import io.pagewise.cluster.stage.Members;
import io.pagewise.cluster.task.Cancellation;
import io.pagewise.cluster.task.Member;
import io.pagewise.cluster.work.Station;
import io.pagewise.engine.Engine;
import io.pagewise.engine.runtime.Delegate;
import io.pagewise.pages.History;
import java.util.List;
import java.util.function.Consumer;

/// Has executor nodes run the stages of a server's queries.
public final class Coordinator implements AutoCloseable {
  private final Consumer<String> log;
  private final Station station;
  private final Grid grid;
  private final Members members;
  private List<Badge> known = List.of();

  /// The caller closes `history` and `engine` after it.
  public Coordinator(
      History history,
      Engine engine,
      ClusterOptions options,
      String version,
      Consumer<String> log) {
    this.log = log;
    station = new Station(history, engine, options, "--flight-port");
    try {
      grid =
          new Grid(
              options,
              new Badge(true, options.name(), station.flightPort(), version, history.identity()),
              null,
              log);
    } catch (RuntimeException e) {
      station.close();
      throw e;
    }
    members = new GridMembers(grid);
    grid.watch(this::onChange, station::keepConnectionsTo);
  }

  private record GridMembers(Grid grid) implements Members {
    @Override
    public Member self() {
      return grid.self();
    }

    @Override
    public List<Member> executors() {
      return grid.executors();
    }

    @Override
    public byte[] call(Member executor, byte[] request, Cancellation cancellation) {
      return grid.call(executor, request, cancellation);
    }
  }

  public int executors() {
    return grid.executors().size();
  }

  public boolean isLive() {
    return grid.isLive();
  }

  /// What serves the exchanges of a query that runs here.
  public Delegate delegate() {
    return GatherRun.delegate(members, station, log);
  }

  private void onChange(List<Badge> others) {
    List<Badge> executors = others.stream().filter(other -> !other.coordinator()).toList();
    String count = "; executors: " + executors();
    known.stream()
        .filter(old -> !executors.contains(old))
        .forEach(old -> log.accept("executor " + old.name() + " left" + count));
    executors.stream()
        .filter(fresh -> !known.contains(fresh))
        .forEach(
            fresh ->
                log.accept(
                    "executor "
                        + fresh.name()
                        + grid.badge()
                            .difference(fresh)
                            .map(reason -> " is refused, as " + reason)
                            .orElse(" joined" + count)));
    known = executors;
  }

  @Override
  public void close() {
    grid.close();
    station.close();
  }
}
