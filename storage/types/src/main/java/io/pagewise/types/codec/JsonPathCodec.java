package io.pagewise.types.codec;

import io.pagewise.types.jsonpath.JsonPath;
import io.pagewise.types.jsonpath.StoredPath;
import io.pagewise.types.value.DatumReader;
import io.pagewise.types.value.DatumWriter;
import io.pagewise.types.value.TextEncoding;

/// `jsonpath`, which queries carry as its normal text. No such text starts with the version byte
/// that opens the stored form, so both can be read.
final class JsonPathCodec extends TypedCodec<String> {
  private final TextEncoding encoding;

  JsonPathCodec(TextEncoding encoding) {
    super("jsonpath", String.class, Likeness.OPAQUE);
    this.encoding = encoding;
  }

  @Override
  protected String read(DatumReader in) {
    if (in.peek() == StoredPath.VERSION) {
      return StoredPath.read(in, encoding).toString();
    }
    return encoding.decode(in.rest());
  }

  @Override
  protected void write(DatumWriter out, String value) {
    out.bytes(encoding.encode(value));
  }

  @Override
  protected String receive(DatumReader in, int modifier, TypeSettings settings) {
    in.check(in.u8() == StoredPath.VERSION, "unsupported jsonpath version");
    return parse(encoding.fromClient(in.rest()), modifier, settings);
  }

  @Override
  protected void send(DatumWriter out, String value, TypeSettings settings) {
    out.u8(StoredPath.VERSION).bytes(encoding.toClient(value));
  }

  @Override
  protected String format(String value, TypeSettings settings) {
    return value;
  }

  @Override
  protected String parse(String text, int modifier, TypeSettings settings) {
    return JsonPath.parse(text).toString();
  }
}
