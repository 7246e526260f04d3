package io.pagewise.storage.type;

import io.pagewise.storage.error.PagewiseException;
import io.pagewise.storage.jsonpath.JsonPath;
import io.pagewise.storage.value.DatumReader;
import io.pagewise.storage.value.DatumWriter;
import io.pagewise.storage.value.TextEncoding;

/// `jsonpath`, which queries carry as its normal text. The stored form, a tree that follows the
/// version word `1`, is not read.
final class JsonPathCodec extends TypedCodec<String> {
  private static final int VERSION = 1;

  private final TextEncoding encoding;

  JsonPathCodec(TextEncoding encoding) {
    super("jsonpath", String.class, Likeness.OPAQUE);
    this.encoding = encoding;
  }

  @Override
  String read(DatumReader in) {
    if (in.peek() == VERSION) {
      throw PagewiseException.unsupported("a stored jsonpath value");
    }
    return encoding.decode(in.rest());
  }

  @Override
  void write(DatumWriter out, String value) {
    out.bytes(encoding.encode(value));
  }

  @Override
  String receive(DatumReader in, int modifier, TypeSettings settings) {
    in.check(in.u8() == VERSION, "unsupported jsonpath version");
    return parse(encoding.fromClient(in.rest()), modifier, settings);
  }

  @Override
  void send(DatumWriter out, String value, TypeSettings settings) {
    out.u8(VERSION).bytes(encoding.toClient(value));
  }

  @Override
  String format(String value, TypeSettings settings) {
    return value;
  }

  @Override
  String parse(String text, int modifier, TypeSettings settings) {
    return JsonPath.parse(text).toString();
  }
}
