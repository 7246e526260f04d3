package io.pagewise.server.wire;

import io.pagewise.server.auth.Authenticator;
import io.pagewise.server.auth.Tls;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/// How a server listens and whom it lets in.
///
/// @param authenticator null to trust every client
/// @param tls if given, clients that are not on loopback must use it
/// @param maxMessageBytes the most that one message may hold, after the login
public record ServerOptions(
    InetSocketAddress address,
    @Nullable Authenticator authenticator,
    @Nullable Tls tls,
    int maxConnections,
    int maxMessageBytes,
    Duration loginTimeout) {
  public static final int DEFAULT_MAX_CONNECTIONS = 256;
  public static final int DEFAULT_MAX_MESSAGE_BYTES = 16 << 20;
  public static final int DEFAULT_LOGIN_SECONDS = 30;

  /// Trusts every client, on a free loopback port.
  public static ServerOptions loopback() {
    return new ServerOptions(
        new InetSocketAddress(InetAddress.getLoopbackAddress(), 0),
        null,
        null,
        DEFAULT_MAX_CONNECTIONS,
        DEFAULT_MAX_MESSAGE_BYTES,
        Duration.ofSeconds(DEFAULT_LOGIN_SECONDS));
  }
}
