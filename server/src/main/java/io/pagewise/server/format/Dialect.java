package io.pagewise.server.format;

import io.pagewise.types.codec.PgType;
import io.pagewise.types.codec.TypeSettings;
import java.nio.charset.Charset;

/// What decides the bytes of a value for one client.
///
/// @param stored the character set of the database
/// @param client the character set of the client
/// @param isoDates whether DateStyle prints ISO 8601
public record Dialect(TypeSettings settings, Charset stored, Charset client, boolean isoDates) {
  /// Reads a parameter's text or binary form.
  public Object decode(PgType type, byte[] bytes, boolean binary) {
    if (binary && !ValueEncoder.isString(type.base().oid())) {
      return type.codec().fromBinary(bytes, -1, settings);
    }
    return type.codec().fromText(Text.decode(bytes, 0, bytes.length, client), -1, settings);
  }

  /// The inverse of [#decode].
  public byte[] encode(PgType type, Object value, boolean binary) {
    return binary && !ValueEncoder.isString(type.base().oid())
        ? type.codec().toBinary(value, settings)
        : type.codec().toText(value, settings).getBytes(client);
  }
}
