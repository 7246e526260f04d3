package io.pagewise.cluster.stage;

import io.pagewise.cluster.task.Cancellation;
import io.pagewise.cluster.task.Member;
import java.util.List;

/// A cluster, as its coordinator sees it.
public interface Members {
  Member self();

  /// Those that serve the same files.
  List<Member> executors();

  /// Waits for an executor's answer. Raises an error if it leaves first.
  byte[] call(Member executor, byte[] request, Cancellation cancellation);
}
