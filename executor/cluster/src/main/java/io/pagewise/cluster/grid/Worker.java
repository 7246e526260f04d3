package io.pagewise.cluster.grid;

import io.pagewise.cluster.task.Cancellation;
import java.util.concurrent.CompletableFuture;

/// Answers the requests that the grid brings to a node.
public interface Worker {
  /// Must not wait, and its answer must not fail.
  CompletableFuture<byte[]> start(byte[] request, Cancellation cancellation);
}
