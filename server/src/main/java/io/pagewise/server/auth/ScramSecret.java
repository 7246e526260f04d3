package io.pagewise.server.auth;

import com.ongres.scram.common.ScramFunctions;
import com.ongres.scram.common.ScramMechanism;
import com.ongres.scram.common.StringPreparation;
import java.util.Base64;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/// What a server keeps of a password. PostgreSQL stores it as
/// `SCRAM-SHA-256$iterations:salt$storedKey:serverKey`, the last three in Base64.
final class ScramSecret {
  static final ScramMechanism MECHANISM = ScramMechanism.SCRAM_SHA_256;
  private static final int DEFAULT_ITERATIONS = 4096;
  private static final int KEY_BYTES = 32;
  private static final Pattern STORED =
      Pattern.compile("SCRAM-SHA-256\\$(\\d{1,9}):([^$]+)\\$([^:]+):(.+)");

  final int iterations;
  final byte[] salt;
  final byte[] storedKey;
  final byte[] serverKey;

  private ScramSecret(int iterations, byte[] salt, byte[] storedKey, byte[] serverKey) {
    this.iterations = iterations;
    this.salt = salt;
    this.storedKey = storedKey;
    this.serverKey = serverKey;
  }

  /// Empty for anything else, such as an MD5 hash.
  static Optional<ScramSecret> parse(String stored) {
    Matcher parts = STORED.matcher(stored);
    if (!parts.matches()) {
      return Optional.empty();
    }
    Base64.Decoder base64 = Base64.getDecoder();
    try {
      return Optional.of(
          new ScramSecret(
              Integer.parseInt(parts.group(1)),
              base64.decode(parts.group(2)),
              base64.decode(parts.group(3)),
              base64.decode(parts.group(4))));
    } catch (IllegalArgumentException _) {
      return Optional.empty();
    }
  }

  static ScramSecret ofPassword(String password, byte[] salt) {
    byte[] salted =
        ScramFunctions.saltedPassword(
            MECHANISM,
            StringPreparation.POSTGRESQL_PREPARATION,
            password.toCharArray(),
            salt,
            DEFAULT_ITERATIONS);
    byte[] storedKey =
        ScramFunctions.storedKey(MECHANISM, ScramFunctions.clientKey(MECHANISM, salted));
    return new ScramSecret(
        DEFAULT_ITERATIONS, salt, storedKey, ScramFunctions.serverKey(MECHANISM, salted));
  }

  /// Looks like a real secret to the client, but no password hashes to its all-zero key.
  static ScramSecret decoy(byte[] salt) {
    return new ScramSecret(DEFAULT_ITERATIONS, salt, new byte[KEY_BYTES], new byte[KEY_BYTES]);
  }
}
