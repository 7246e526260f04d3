package io.pagewise.cluster.grid;

import static java.util.Objects.requireNonNull;

import io.pagewise.cluster.task.Cancellation;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.ignite.Ignite;
import org.apache.ignite.compute.ComputeJob;
import org.apache.ignite.compute.ComputeJobContext;
import org.apache.ignite.resources.IgniteInstanceResource;
import org.apache.ignite.resources.JobContextResource;
import org.jspecify.annotations.Nullable;

/// A request as an Ignite job. Only its bytes travel. It holds none of Ignite's threads while it
/// runs, so no query's tasks queue behind another's.
final class TaskJob implements ComputeJob {
  /// The workers of this process, by the names of their nodes. A job may come before Ignite has
  /// finished starting, so they cannot be kept in the node itself.
  static final Map<String, Worker> WORKERS = new ConcurrentHashMap<>();

  private final byte[] request;
  @IgniteInstanceResource private transient @Nullable Ignite ignite;
  @JobContextResource private transient @Nullable ComputeJobContext job;
  private transient @Nullable Cancellation cancellation;
  private transient volatile byte @Nullable [] answer;

  TaskJob(byte[] request) {
    this.request = request;
  }

  /// Ignite calls it again, once it is woken.
  @Override
  public byte @Nullable [] execute() {
    if (answer != null) {
      return answer;
    }
    Worker worker =
        requireNonNull(WORKERS.get(requireNonNull(ignite).name()), "this node runs no tasks");
    ComputeJobContext held = requireNonNull(job);
    held.holdcc();
    var _ =
        worker
            .start(request, cancellation())
            .thenAccept(
                bytes -> {
                  answer = bytes;
                  held.callcc();
                });
    return null;
  }

  private synchronized Cancellation cancellation() {
    if (cancellation == null) {
      cancellation = new Cancellation();
    }
    return cancellation;
  }

  @Override
  public void cancel() {
    cancellation().cancel();
  }
}
