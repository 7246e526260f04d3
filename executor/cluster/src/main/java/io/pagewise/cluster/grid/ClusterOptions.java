package io.pagewise.cluster.grid;

import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.error.SqlState;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;

/// How a node finds the others, and how they reach it. A port of 0 is any free one.
///
/// @param peers discovery addresses, not yet resolved; a name may stand for many nodes
/// @param address this node's own discovery address
/// @param failureTimeout how long a node may be silent before it is evicted
public record ClusterOptions(
    List<InetSocketAddress> peers,
    InetSocketAddress address,
    int messagePort,
    int flightPort,
    MutualTls tls,
    Duration failureTimeout,
    Path tempDirectory) {
  public ClusterOptions {
    if (address.getAddress().isAnyLocalAddress()) {
      throw new PagewiseException(
              SqlState.INVALID_PARAMETER_VALUE,
              "--cluster-host must be one address that the other nodes can reach")
          .withHint("Give this machine's or pod's own address.");
    }
  }

  /// What the node is called in logs and by other nodes.
  public String name() {
    return name(address);
  }

  static String name(InetSocketAddress address) {
    return address.getAddress().getHostAddress() + ":" + address.getPort();
  }

  public String host() {
    return address.getAddress().getHostAddress();
  }
}
