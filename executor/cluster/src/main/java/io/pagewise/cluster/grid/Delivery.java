package io.pagewise.cluster.grid;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Map;
import org.apache.ignite.cluster.ClusterNode;
import org.apache.ignite.compute.*;
import org.apache.ignite.compute.ComputeJob;
import org.jspecify.annotations.Nullable;

/// An Ignite task of one job for one node. The coordinator decides what follows a failure, since
/// only it knows where a task's input lies.
final class Delivery implements ComputeTask<@Nullable Void, byte[]> {
  private final transient byte[] request;

  Delivery(byte[] request) {
    this.request = request;
  }

  @Override
  public Map<ComputeJob, ClusterNode> map(List<ClusterNode> nodes, @Nullable Void unused) {
    return Map.of(new TaskJob(request), nodes.getFirst());
  }

  @Override
  public ComputeJobResultPolicy result(ComputeJobResult result, List<ComputeJobResult> earlier) {
    if (result.getException() != null) {
      throw result.getException();
    }
    return ComputeJobResultPolicy.REDUCE;
  }

  @Override
  public byte[] reduce(List<ComputeJobResult> results) {
    return requireNonNull(results.getFirst().getData(), "the job was cancelled");
  }
}
