package io.pagewise.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import io.pagewise.cluster.grid.ClusterOptions;
import io.pagewise.cluster.grid.MutualTls;
import io.pagewise.cluster.stage.GatherRun;
import io.pagewise.cluster.stage.Members;
import io.pagewise.cluster.task.Cancellation;
import io.pagewise.cluster.task.Member;
import io.pagewise.cluster.task.Outcome;
import io.pagewise.cluster.task.RecordCodec;
import io.pagewise.cluster.task.Request;
import io.pagewise.cluster.task.Task;
import io.pagewise.cluster.work.Station;
import io.pagewise.engine.Engine;
import io.pagewise.engine.EngineOptions;
import io.pagewise.harness.Oracle;
import io.pagewise.harness.TestServer;
import io.pagewise.harness.Waiting;
import io.pagewise.pages.SourceOptions;
import io.pagewise.testkit.Certificates;
import io.pagewise.testkit.Fixture;
import io.pagewise.testkit.Folders;
import io.pagewise.testkit.PostgresServer;
import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.error.SqlState;
import io.pagewise.types.memory.DiskQuota;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.Random;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.IntConsumer;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/// A coordinator and three executors in this JVM. Their tasks, files and Flight streams are real;
/// this class stands in for Ignite, so that a test can lose a node at an exact step.
final class SimulatedCluster implements Members, AutoCloseable {
  static final Certificates CERTIFICATES = Certificates.generate();
  static final int EXECUTORS = 3;

  private static final int MOST_LOSSES = 3;
  private static final Duration EVICTION = Duration.ofMillis(30);

  enum Mishap {
    KILLED,
    /// It answers nothing, and is evicted a little later.
    FROZEN
  }

  /// An executor. One that is lost comes back under a new id, without its rows.
  final class Node {
    final Engine engine;
    final Station station;
    final String name;
    volatile Member member;
    volatile Cancellation life = new Cancellation();
    volatile boolean frozen;

    Node(int number, EngineOptions options, long tempLimit) {
      engine = new Engine(options, new DiskQuota(tempLimit));
      station = new Station(server.instance().history(), engine, options(0, 10), "");
      name = "executor " + number;
      member = fresh(name, station);
    }

    synchronized void replace() {
      member = fresh(name, station);
      life.cancel();
      life = new Cancellation();
      frozen = false;
      station.outputs().keepOnlyOf(Set.of());
      Set<String> ids =
          Stream.concat(executors().stream(), Stream.of(self))
              .map(Member::id)
              .collect(Collectors.toSet());
      nodes.forEach(node -> node.station.keepConnectionsTo(ids));
      home.keepConnectionsTo(ids);
    }
  }

  private final TestServer server;
  private final Station home;
  private final Member self;
  private final List<Node> nodes = new ArrayList<>();
  private final AtomicInteger tasks = new AtomicInteger();
  private final Queue<String> log = new ConcurrentLinkedQueue<>();
  private volatile String lastRun = "";
  private volatile IntConsumer beforeTask = _ -> {};

  SimulatedCluster(Path directory) {
    this(
        SourceOptions.of(directory),
        _ -> TestServer.engine(2, 128L << 20, 16L << 20),
        Long.MAX_VALUE);
  }

  SimulatedCluster(SourceOptions source, IntFunction<EngineOptions> engines, long tempLimit) {
    server = TestServer.start(source, TestServer.engine(2, 256L << 20, 0));
    home = new Station(server.instance().history(), server.instance().engine(), options(0, 10), "");
    self = fresh("coordinator", home);
    for (int number = 0; number < EXECUTORS; number++) {
      nodes.add(new Node(number, engines.apply(number), tempLimit));
    }
    server.instance().useExecutors(nodes::size, GatherRun.delegate(this, home, log::add));
  }

  static ClusterOptions options(int port, int failureSeconds) {
    return new ClusterOptions(
        List.of(),
        new InetSocketAddress(PostgresServer.HOST, port),
        0,
        0,
        new MutualTls(
            CERTIFICATES.certificate(), CERTIFICATES.key(), CERTIFICATES.certificate(), false),
        Duration.ofSeconds(failureSeconds),
        Folders.scratch("cluster"));
  }

  private static Member fresh(String name, Station station) {
    return new Member(
        UUID.randomUUID().toString(), name, PostgresServer.HOST, station.flightPort());
  }

  TestServer server() {
    return server;
  }

  List<Node> nodes() {
    return nodes;
  }

  String log() {
    return String.join("\n", log);
  }

  /// A session on each side, in which Pagewise runs in partitions all that it can.
  Oracle forced(Fixture fixture, String database) {
    var oracle =
        new Oracle(
            fixture.oracle().connect(database, PostgresServer.SUPERUSER),
            server.connect(database, PostgresServer.SUPERUSER));
    assertThat(oracle.ask("SET pagewise.force_exchanges = on").error()).isNull();
    return oracle;
  }

  /// How many tasks have been sent since the last [#beforeTask].
  int tasks() {
    return tasks.get();
  }

  /// Runs an action as each task is sent, which it is given the number of, from 0.
  void beforeTask(IntConsumer action) {
    tasks.set(0);
    beforeTask = action;
  }

  void lose(int executor, Mishap mishap) {
    Node node = nodes.get(executor);
    if (mishap == Mishap.FROZEN) {
      node.frozen = true;
      LockSupport.parkNanos(EVICTION.toNanos());
    }
    node.replace();
  }

  /// From now on, each task has a chance to be sent as some executor is lost, a few times in a run.
  void loseAtRandom(long seed, int oneIn) {
    var random = new Random(seed);
    var losses = new ConcurrentHashMap<String, Integer>();
    beforeTask(
        _ -> {
          if (random.nextInt(oneIn) == 0 && losses.merge(lastRun, 1, Integer::sum) <= MOST_LOSSES) {
            lose(random.nextInt(EXECUTORS), random.nextInt(4) == 0 ? Mishap.FROZEN : Mishap.KILLED);
          }
        });
  }

  /// Waits until no node holds memory or files for a query.
  void awaitIdle() {
    List<Engine> engines =
        Stream.concat(nodes.stream().map(node -> node.engine), Stream.of(home.engine())).toList();
    Supplier<List<Long>> held =
        () ->
            engines.stream()
                .map(engine -> engine.memory().queryBytes() + engine.tempSpace().quota().used())
                .toList();
    Waiting.until(
        () -> held.get().stream().allMatch(bytes -> bytes == 0),
        () -> "nodes still hold " + held.get());
  }

  @Override
  public Member self() {
    return self;
  }

  @Override
  public List<Member> executors() {
    return nodes.stream().map(node -> node.member).toList();
  }

  @Override
  public byte[] call(Member executor, byte[] request, Cancellation cancellation) {
    Node node =
        nodes.stream().filter(each -> each.name.equals(executor.name())).findFirst().orElseThrow();
    if (RecordCodec.decode(request, Request.class) instanceof Task task) {
      lastRun = task.run();
      beforeTask.accept(tasks.getAndIncrement());
    }
    var running = new Cancellation();
    byte[] answer = null;
    try (var _ = node.life.onCancel(running::cancel);
        var _ = cancellation.onCancel(running::cancel)) {
      if (node.member.equals(executor)) {
        answer = node.station.answer(request, each -> runOn(node, executor, each, running));
      }
    }
    while (node.frozen) {
      LockSupport.parkNanos(1_000_000);
    }
    if (answer == null || !node.member.equals(executor)) {
      throw new PagewiseException(SqlState.CONNECTION_FAILURE, executor.name() + " has left");
    }
    return answer;
  }

  private static Outcome runOn(Node node, Member executor, Task task, Cancellation running) {
    Outcome outcome = node.station.run(task, running);
    if (!node.member.equals(executor)) {
      node.station.outputs().drop(task.run(), task.output());
    }
    return outcome;
  }

  @Override
  public void close() {
    beforeTask = _ -> {};
    home.close();
    for (Node node : nodes) {
      node.station.close();
      node.engine.close();
    }
    server.close();
  }
}
