package io.pagewise.extensions.crypto;

import io.pagewise.engine.function.Arguments;
import io.pagewise.engine.function.Builtin;
import io.pagewise.engine.function.CallContext;
import io.pagewise.extensions.Extension;
import io.pagewise.functions.text.Digests;
import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.error.SqlState;
import java.security.GeneralSecurityException;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import java.util.regex.Pattern;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/// The hashes of the extension `pgcrypto`. Each takes `text` or `bytea`.
public final class Pgcrypto implements Extension {
  private static final Pattern KNOWN =
      Pattern.compile("MD5|SHA-?(1|224|256|384|512)|SHA3-(224|256|384|512)");

  /// What OpenSSL may offer beyond those.
  private static final Pattern OTHERS = Pattern.compile("(RIPEMD|RMD|BLAKE2|SM3|SHAKE|SHA512-).*");

  @Override
  public String library() {
    return "pgcrypto";
  }

  @Override
  public List<Class<?>> classes() {
    return List.of(Pgcrypto.class);
  }

  @Builtin("pg_digest")
  public static byte[] digest(CallContext call, Object data, String hash) {
    return Digests.digest(algorithm(hash), bytes(call, data));
  }

  @Builtin("pg_hmac")
  public static byte[] hmac(CallContext call, Object data, Object key, String hash) {
    String name = "Hmac" + algorithm(hash).replace("SHA-", "SHA");
    byte[] secret = bytes(call, key);
    try {
      Mac mac = Mac.getInstance(name);
      // Java refuses an empty key, which HMAC pads with zeros like any other.
      mac.init(new SecretKeySpec(secret.length == 0 ? new byte[1] : secret, name));
      return mac.doFinal(bytes(call, data));
    } catch (GeneralSecurityException e) {
      throw new PagewiseException(
          SqlState.FEATURE_NOT_SUPPORTED, "this Java runtime lacks " + name, e);
    }
  }

  @Builtin("pg_random_uuid")
  public static UUID randomUuid() {
    return UUID.randomUUID();
  }

  private static String algorithm(String written) {
    String name = written.toUpperCase(Locale.ROOT);
    if (OTHERS.matcher(name).matches()) {
      throw PagewiseException.unsupported("the hash algorithm " + written);
    }
    if (!KNOWN.matcher(name).matches()) {
      throw Arguments.invalid("Cannot use \"" + written + "\": No such hash algorithm");
    }
    return name.contains("-") ? name : name.replace("SHA", "SHA-");
  }

  private static byte[] bytes(CallContext call, Object value) {
    return value instanceof String text ? call.types().encoding().encode(text) : (byte[]) value;
  }
}
