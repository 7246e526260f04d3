package io.pagewise.server.session;

import java.net.InetSocketAddress;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// Who opens a session. The front door has already checked any password.
///
/// @param settings what the client asked for at start-up
/// @param peer null on the command line, like `local`
public record Login(
    String user,
    String database,
    Access access,
    Map<String, String> settings,
    @Nullable InetSocketAddress peer,
    @Nullable InetSocketAddress local,
    boolean encrypted) {
  public enum Access {
    /// A stored role, which needs LOGIN and CONNECT.
    ROLE,
    /// The login of the password file.
    READ_EVERYTHING,
    /// Someone who holds the files, and so may act as any role in any database.
    FILE_OWNER
  }
}
