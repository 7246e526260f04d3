package io.pagewise.functions.text;

import io.pagewise.engine.function.Builtin;
import io.pagewise.engine.function.CallContext;
import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.error.SqlState;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.zip.CRC32;
import java.util.zip.CRC32C;
import java.util.zip.Checksum;

/// Hashes and checksums of bytes.
public final class Digests {
  private Digests() {}

  @Builtin("md5_text")
  public static String md5(CallContext context, String text) {
    return md5(context.types().encoding().encode(text));
  }

  @Builtin("md5_bytea")
  public static String md5(byte[] bytes) {
    return HexFormat.of().formatHex(digest("MD5", bytes));
  }

  @Builtin("sha224_bytea")
  public static byte[] sha224(byte[] bytes) {
    return digest("SHA-224", bytes);
  }

  @Builtin("sha256_bytea")
  public static byte[] sha256(byte[] bytes) {
    return digest("SHA-256", bytes);
  }

  @Builtin("sha384_bytea")
  public static byte[] sha384(byte[] bytes) {
    return digest("SHA-384", bytes);
  }

  @Builtin("sha512_bytea")
  public static byte[] sha512(byte[] bytes) {
    return digest("SHA-512", bytes);
  }

  @Builtin("crc32_bytea")
  public static long crc32(byte[] bytes) {
    return checksum(new CRC32(), bytes);
  }

  @Builtin("crc32c_bytea")
  public static long crc32c(byte[] bytes) {
    return checksum(new CRC32C(), bytes);
  }

  private static long checksum(Checksum checksum, byte[] bytes) {
    checksum.update(bytes);
    return checksum.getValue();
  }

  public static byte[] digest(String algorithm, byte[] bytes) {
    try {
      return MessageDigest.getInstance(algorithm).digest(bytes);
    } catch (NoSuchAlgorithmException e) {
      throw new PagewiseException(
          SqlState.FEATURE_NOT_SUPPORTED, "this Java runtime lacks " + algorithm, e);
    }
  }
}
