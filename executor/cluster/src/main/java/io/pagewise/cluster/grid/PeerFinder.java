package io.pagewise.cluster.grid;

import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.ignite.spi.discovery.tcp.ipfinder.TcpDiscoveryIpFinderAdapter;

/// Gives Ignite the addresses to knock at, asking anew each time, as pods come and go.
final class PeerFinder extends TcpDiscoveryIpFinderAdapter {
  private final Supplier<List<InetSocketAddress>> addresses;

  PeerFinder(Supplier<List<InetSocketAddress>> addresses) {
    this.addresses = addresses;
  }

  /// All addresses of all peers. A node on loopback can reach only those there.
  static List<InetSocketAddress> resolve(ClusterOptions options) {
    var found = new ArrayList<InetSocketAddress>();
    for (InetSocketAddress peer : options.peers()) {
      try {
        Stream.of(InetAddress.getAllByName(peer.getHostString()))
            .filter(
                address ->
                    !options.address().getAddress().isLoopbackAddress()
                        || address.isLoopbackAddress())
            .forEach(address -> found.add(new InetSocketAddress(address, peer.getPort())));
      } catch (UnknownHostException _) {
        // A headless Service has no name until its first pod has an address.
      }
    }
    return found;
  }

  @Override
  public Collection<InetSocketAddress> getRegisteredAddresses() {
    return addresses.get();
  }

  @Override
  public void registerAddresses(Collection<InetSocketAddress> ignored) {}

  @Override
  public void unregisterAddresses(Collection<InetSocketAddress> ignored) {}
}
