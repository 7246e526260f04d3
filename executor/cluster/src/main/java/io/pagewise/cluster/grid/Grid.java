package io.pagewise.cluster.grid;

import io.pagewise.cluster.task.Cancellation;
import io.pagewise.cluster.task.Member;
import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.error.SqlState;
import java.io.File;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.Semaphore;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.ignite.Ignite;
import org.apache.ignite.IgniteException;
import org.apache.ignite.Ignition;
import org.apache.ignite.cluster.ClusterGroup;
import org.apache.ignite.cluster.ClusterNode;
import org.apache.ignite.cluster.ClusterTopologyException;
import org.apache.ignite.events.Event;
import org.apache.ignite.events.EventType;
import org.apache.ignite.lang.IgniteFuture;
import org.jspecify.annotations.Nullable;

/// This process's node of the compute grid.
///
/// Ignite never merges two grids, and a node that it has evicted stays out. So a node joins anew
/// when it is evicted, and when it lacks a counterpart while a peer outside its grid is listening.
public final class Grid implements AutoCloseable {
  private static final int[] EVENTS = {
    EventType.EVT_NODE_JOINED,
    EventType.EVT_NODE_LEFT,
    EventType.EVT_NODE_FAILED,
    EventType.EVT_NODE_SEGMENTED
  };
  private static final long PATROL_MILLISECONDS = 2000;
  private static final int EXECUTOR_SIGHTINGS = 2;
  private static final int COORDINATOR_SIGHTINGS = 8;
  private static final int KNOCK_MILLISECONDS = 500;

  private final ClusterOptions options;
  private final Badge badge;
  private final Consumer<String> log;
  private final Path workDirectory;
  private final Semaphore changes = new Semaphore(0);
  private volatile @Nullable Thread patrol;
  private volatile String id = "";
  private volatile boolean broken;
  private volatile @Nullable Ignite ignite;
  private volatile boolean evicted;
  private volatile boolean closed;
  private int sightings;

  /// Joins the peers, or if none is listening, founds a grid.
  ///
  /// @param worker null on a coordinator
  public Grid(ClusterOptions options, Badge badge, @Nullable Worker worker, Consumer<String> log) {
    this.options = options;
    this.log = log;
    this.badge = badge;
    GridConfiguration.claim(options, options.address().getPort(), "--cluster-port");
    workDirectory = options.tempDirectory().resolve("pagewise-grid-" + UUID.randomUUID());
    if (worker != null) {
      TaskJob.WORKERS.put(badge.instanceName(), worker);
    }
    try {
      join(() -> PeerFinder.resolve(options));
    } catch (RuntimeException e) {
      close();
      throw e;
    }
  }

  /// Starts to report changes and to look after the membership.
  ///
  /// @param onChange is given the other members, at the start and whenever they have changed
  /// @param keepOnly is given the ids of the nodes that are in the cluster, again and again
  public void watch(Consumer<List<Badge>> onChange, Consumer<Set<String>> keepOnly) {
    changes.release();
    patrol =
        Thread.ofPlatform().name("pagewise-grid").daemon().start(() -> patrol(onChange, keepOnly));
  }

  public Badge badge() {
    return badge;
  }

  /// False from the death of one of Ignite's threads until the node has started anew.
  public boolean isLive() {
    Thread watching = patrol;
    return !broken && (watching == null || watching.isAlive());
  }

  public Member self() {
    return badge.asMember(id);
  }

  /// The executors that have the same files and version as this node, by name.
  public List<Member> executors() {
    var found = new ArrayList<Member>();
    for (ClusterNode node : remotes()) {
      Badge other = Badge.of(node);
      if (!other.coordinator() && badge.difference(other).isEmpty()) {
        found.add(other.asMember(node.id().toString()));
      }
    }
    found.sort(Comparator.comparing(Member::name));
    return found;
  }

  /// Waits for a node's answer. Raises 08006 if either node leaves first, or on cancellation.
  public byte[] call(Member executor, byte[] request, Cancellation cancellation) {
    try {
      Ignite node = ignite;
      if (node == null) {
        throw new IllegalStateException("this node is out of the cluster");
      }
      ClusterGroup target = node.cluster().forNodeId(UUID.fromString(executor.id()));
      IgniteFuture<byte[]> answer = node.compute(target).executeAsync(new Delivery(request), null);
      try (var _ = cancellation.onCancel(() -> cancel(answer))) {
        return answer.get();
      }
    } catch (ClusterTopologyException e) {
      throw new PagewiseException(SqlState.CONNECTION_FAILURE, "it has left the cluster", e);
    } catch (IgniteException | IllegalStateException e) {
      throw new PagewiseException(SqlState.CONNECTION_FAILURE, rootCause(e), e);
    }
  }

  private static void cancel(IgniteFuture<?> answer) {
    try {
      answer.cancel();
    } catch (IgniteException | IllegalStateException _) {
      // This node has left the grid, which ends its tasks too.
    }
  }

  private Collection<ClusterNode> remotes() {
    Ignite node = ignite;
    try {
      return node == null || evicted ? List.of() : node.cluster().forRemotes().nodes();
    } catch (IllegalStateException _) {
      return List.of();
    }
  }

  private List<Badge> others() {
    return remotes().stream().map(Badge::of).toList();
  }

  private void join(Supplier<List<InetSocketAddress>> peers) {
    var finder =
        new PeerFinder(
            () ->
                Stream.concat(peers.get().stream(), Stream.of(options.address()))
                    .distinct()
                    .toList());
    var configuration =
        GridConfiguration.of(options, badge, finder, workDirectory, this::onFault)
            .setIncludeEventTypes(EVENTS)
            .setLocalEventListeners(Map.of(this::onEvent, EVENTS));
    evicted = false;
    try {
      Ignite node = Ignition.start(configuration);
      id = node.cluster().localNode().id().toString();
      ignite = node;
      broken = false;
    } catch (IgniteException e) {
      throw new PagewiseException(
              SqlState.CONNECTION_FAILURE, "cannot join the cluster: " + rootCause(e), e)
          .withHint(
              "Check --peers, and that all nodes run the same Pagewise, as one user or with certificates of one authority.");
    }
  }

  static String rootCause(Throwable failure) {
    return failure.getCause() == null
        ? Objects.requireNonNullElse(failure.getMessage(), failure.toString())
        : rootCause(failure.getCause());
  }

  private boolean onEvent(Event event) {
    if (event.type() == EventType.EVT_NODE_SEGMENTED) {
      evicted = true;
    }
    changes.release();
    return true;
  }

  private void onFault(Throwable cause) {
    if (!closed && ignite != null) {
      log.accept("a thread of the cluster has died: " + cause);
      broken = true;
      changes.release();
    }
  }

  private void patrol(Consumer<List<Badge>> onChange, Consumer<Set<String>> keepOnly) {
    while (!closed) {
      try {
        boolean changed = changes.tryAcquire(PATROL_MILLISECONDS, TimeUnit.MILLISECONDS);
        if (!closed && (rejoinIfApart(changed) || changed)) {
          onChange.accept(others());
        }
        keepOnly.accept(
            Stream.concat(Stream.of(id), remotes().stream().map(node -> node.id().toString()))
                .collect(Collectors.toSet()));
      } catch (PagewiseException e) {
        log.accept(e.message());
      } catch (IgniteException e) {
        log.accept("cannot leave the cluster: " + rootCause(e));
      } catch (InterruptedException _) {
        return;
      }
    }
  }

  private boolean rejoinIfApart(boolean changed) {
    if (evicted || broken || ignite == null) {
      log.accept("this node is out of the cluster, and joins it again");
      leave();
      join(() -> PeerFinder.resolve(options));
      return true;
    }
    List<Badge> members = others();
    if (changed || members.stream().anyMatch(other -> other.coordinator() != badge.coordinator())) {
      return false;
    }
    Set<String> names =
        Stream.concat(members.stream(), Stream.of(badge))
            .map(Badge::name)
            .collect(Collectors.toSet());
    List<InetSocketAddress> strangers =
        PeerFinder.resolve(options).stream()
            .filter(peer -> !names.contains(ClusterOptions.name(peer)) && isListening(peer))
            .toList();
    sightings = strangers.isEmpty() ? 0 : sightings + 1;
    // A peer that is just joining listens before it is a member. And two nodes that moved to each
    // other at once would both find nobody, so a coordinator waits longer, and chance parts the
    // others.
    if (sightings < (badge.coordinator() ? COORDINATOR_SIGHTINGS : EXECUTOR_SIGHTINGS)
        || ThreadLocalRandom.current().nextBoolean()) {
      return false;
    }
    sightings = 0;
    log.accept("joining the cluster of " + ClusterOptions.name(strangers.getFirst()));
    leave();
    join(() -> strangers);
    return true;
  }

  private static boolean isListening(InetSocketAddress peer) {
    try (var socket = new Socket()) {
      socket.connect(peer, KNOCK_MILLISECONDS);
      return true;
    } catch (IOException _) {
      return false;
    }
  }

  private void leave() {
    ignite = null;
    Ignition.stop(badge.instanceName(), true);
  }

  /// Leaves the grid. Running tasks are cancelled here, and run again elsewhere.
  @Override
  public void close() {
    closed = true;
    changes.release();
    leave();
    TaskJob.WORKERS.remove(badge.instanceName());
    delete(workDirectory.toFile());
  }

  static void delete(File file) {
    Stream.ofNullable(file.listFiles()).flatMap(Stream::of).forEach(Grid::delete);
    var _ = file.delete();
  }
}
