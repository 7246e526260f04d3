package io.pagewise.extensions.uuid;

import io.pagewise.engine.function.Builtin;
import io.pagewise.engine.function.CallContext;
import io.pagewise.extensions.Extension;
import io.pagewise.functions.text.Digests;
import io.pagewise.types.codec.Oids;
import io.pagewise.types.value.DatumWriter;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.List;
import java.util.UUID;

/// The extension `uuid-ossp`. The layouts are those of RFC 9562.
public final class UuidOssp implements Extension {
  /// The ticks of 100 ns from 1582-10-15 to 1970.
  private static final long TICKS_BEFORE_UNIX = 0x01B2_1DD2_1381_4000L;

  private static final long MULTICAST = 1L << 40;

  @Override
  public String library() {
    return "uuid-ossp";
  }

  @Override
  public List<Class<?>> classes() {
    return List.of(UuidOssp.class);
  }

  @Builtin("uuid_nil")
  public static UUID nil() {
    return new UUID(0, 0);
  }

  @Builtin("uuid_ns_dns")
  public static UUID ofHosts() {
    return namespace(0);
  }

  @Builtin("uuid_ns_url")
  public static UUID ofUrls() {
    return namespace(1);
  }

  @Builtin("uuid_ns_oid")
  public static UUID ofObjects() {
    return namespace(2);
  }

  @Builtin("uuid_ns_x500")
  public static UUID ofDirectoryNames() {
    return namespace(4);
  }

  private static UUID namespace(int number) {
    return UUID.fromString("6ba7b81" + number + "-9dad-11d1-80b4-00c04fd430c8");
  }

  /// The node is random, and marked as no host's.
  @Builtin({"uuid_generate_v1", "uuid_generate_v1mc"})
  public static UUID timed() {
    Instant now = Instant.now();
    long ticks = TICKS_BEFORE_UNIX + now.getEpochSecond() * 10_000_000 + now.getNano() / 100;
    return versioned(
        1,
        ticks << 32 | (ticks >>> 16 & 0xFFFF_0000L) | ticks >>> 48,
        random().getLeastSignificantBits() | MULTICAST);
  }

  @Builtin("uuid_generate_v3")
  public static UUID byMd5(CallContext call, UUID namespace, String name) {
    return named(call, 3, "MD5", namespace, name);
  }

  @Builtin("uuid_generate_v4")
  public static UUID random() {
    return UUID.randomUUID();
  }

  @Builtin("uuid_generate_v5")
  public static UUID bySha1(CallContext call, UUID namespace, String name) {
    return named(call, 5, "SHA-1", namespace, name);
  }

  private static UUID named(
      CallContext call, int version, String algorithm, UUID namespace, String name) {
    byte[] input =
        DatumWriter.binary()
            .bytes(call.codec(Oids.UUID).encode(namespace))
            .bytes(call.types().encoding().encode(name))
            .toBytes();
    ByteBuffer hash = ByteBuffer.wrap(Digests.digest(algorithm, input));
    return versioned(version, hash.getLong(), hash.getLong());
  }

  private static UUID versioned(long version, long high, long low) {
    return new UUID((high & ~0xF000L) | version << 12, (low & -1L >>> 2) | Long.MIN_VALUE);
  }
}
