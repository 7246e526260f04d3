package io.pagewise.server.auth;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.pagewise.pages.History;
import io.pagewise.types.datetime.Timeline;
import io.pagewise.types.system.RoleRow;
import io.pagewise.types.system.SystemTables;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.time.Instant;
import java.util.Arrays;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/// Finds the secret that a user must prove to know.
public final class Authenticator {
  private static final int SALT_BYTES = 16;

  private final History history;
  private final @Nullable String fileUser;
  private final @Nullable ScramSecret fileSecret;
  private final String saltSeed;

  public Authenticator(History history, @Nullable PasswordFile file) {
    this.history = history;
    // Made of the stored secrets, so that a decoy's salt outlasts a restart as a real one does.
    this.saltSeed =
        read(RoleRow::all).stream()
            .flatMap(role -> role.passwordSecret().stream())
            .reduce(String::concat)
            .orElseGet(() -> UUID.randomUUID().toString());
    this.fileUser = file == null ? null : file.user();
    this.fileSecret =
        file == null ? null : ScramSecret.ofPassword(file.password(), salt(file.user()));
  }

  /// Whether this is the login of the password file, which hides a stored role of the same name.
  public boolean readsEverything(String user) {
    return user.equals(fileUser);
  }

  /// Whether anyone at all could log in with a password.
  public boolean hasLogins() {
    return fileSecret != null
        || read(RoleRow::all).stream()
            .anyMatch(role -> role.canLogIn() && storedSecret(role).isPresent());
  }

  /// Starts an exchange. For an unknown user, and for a missing or expired password, it runs as any
  /// other does and fails at the end.
  public ScramExchange begin(String user, byte @Nullable [] certificateHash) {
    ScramSecret decoy = ScramSecret.decoy(salt(user));
    ScramSecret secret =
        readsEverything(user)
            ? requireNonNull(fileSecret)
            : read(shared -> RoleRow.findByName(shared, user).flatMap(Authenticator::storedSecret))
                .orElse(decoy);
    return new ScramExchange(secret, certificateHash);
  }

  /// Why a user's login failed, for the server's log alone.
  public String diagnose(String user) {
    Optional<RoleRow> role = read(shared -> RoleRow.findByName(shared, user));
    if (readsEverything(user) || role.flatMap(Authenticator::storedSecret).isPresent()) {
      return "The password does not match.";
    }
    if (role.isEmpty()) {
      return "The role does not exist.";
    }
    if (role.get().passwordSecret().isEmpty()) {
      return "The role has no password.";
    }
    return role.get().isExpiredAt(Timeline.of(Instant.now()))
        ? "The role's password has expired."
        : "The role has only an MD5 password, and Pagewise takes only SCRAM. Log in with --password-file, or set the password again at the source with password_encryption = scram-sha-256.";
  }

  /// Logins are those of the newest point.
  private <T> T read(Function<SystemTables, T> reader) {
    try (History.Lease _ = history.lease()) {
      return reader.apply(history.latest().sharedTables());
    }
  }

  private static Optional<ScramSecret> storedSecret(RoleRow role) {
    return role.isExpiredAt(Timeline.of(Instant.now()))
        ? Optional.empty()
        : role.passwordSecret().flatMap(ScramSecret::parse);
  }

  private byte[] salt(String user) {
    try {
      return Arrays.copyOf(
          MessageDigest.getInstance("SHA-256").digest((saltSeed + user).getBytes(UTF_8)),
          SALT_BYTES);
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException(e);
    }
  }
}
