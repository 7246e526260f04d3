package io.pagewise.server.format;

import io.pagewise.engine.function.Arguments;
import io.pagewise.engine.runtime.QueryContext;
import io.pagewise.engine.vector.Batch;
import io.pagewise.types.codec.Codec;
import io.pagewise.types.codec.TypeRef;
import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.error.SqlState;
import io.pagewise.types.error.Stoppable;
import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/// Reads the data of `COPY ... FROM` into batches.
public final class CopyReader {
  private static final byte[] SIGNATURE =
      "PGCOPY\n\377\r\n\0".getBytes(StandardCharsets.ISO_8859_1);

  private final CopyFormat format;
  private final List<String> names;
  private final List<TypeRef> types;
  private final Dialect dialect;
  private final QueryContext context;
  private long line;
  private String column = "";

  public CopyReader(
      CopyFormat format,
      List<String> names,
      List<TypeRef> types,
      Dialect dialect,
      QueryContext context) {
    this.format = format;
    this.names = names;
    this.types = types;
    this.dialect = dialect;
    this.context = context;
  }

  /// Reads to the end of the stream. A fault is reported with its line and column.
  public void read(InputStream stream, Consumer<Batch> out) {
    var in = new DataInputStream(new BufferedInputStream(stream));
    try (Batch batch = Batch.allocate(types, context.types(), context.allocator())) {
      CopyLines lines = format.kind() == CopyFormat.Kind.BINARY ? null : new CopyLines(in, format);
      if (lines == null) {
        skipHeader(in);
      } else if (format.header()) {
        line++;
        lines.next();
      }
      for (line++; append(lines == null ? binaryRow(in) : lines.next(), batch); line++) {
        if (batch.size() == Batch.CAPACITY || batch.column(0).bytes() > (1 << 22)) {
          Stoppable.check();
          out.accept(batch);
          batch.reset();
        }
      }
      out.accept(batch);
      in.transferTo(OutputStream.nullOutputStream());
    } catch (IOException e) {
      throw malformed("the data ends in the middle of a row").inPlace("COPY, line " + line);
    } catch (PagewiseException e) {
      throw e.inPlace("COPY, line " + line + column);
    }
  }

  static PagewiseException malformed(String cause) {
    return new PagewiseException(SqlState.BAD_COPY_FILE_FORMAT, cause);
  }

  private static void skipHeader(DataInputStream in) throws IOException {
    if (!Arrays.equals(in.readNBytes(SIGNATURE.length), SIGNATURE) || in.readInt() >>> 16 != 0) {
      throw malformed("COPY file signature not recognized");
    }
    in.skipNBytes(in.readInt());
  }

  private static @Nullable List<byte @Nullable []> binaryRow(DataInputStream in)
      throws IOException {
    int first = in.read();
    int count = first < 0 ? -1 : (short) (first << 8 | in.readUnsignedByte());
    List<byte @Nullable []> fields = new ArrayList<>();
    while (fields.size() < count) {
      int length = in.readInt();
      byte[] field = length < 0 ? null : in.readNBytes(Arguments.checkedLength(length));
      if (field != null && field.length < length) {
        throw new EOFException();
      }
      fields.add(field);
    }
    return count < 0 ? null : fields;
  }

  private boolean append(@Nullable List<byte @Nullable []> fields, Batch batch) {
    if (fields == null) {
      return false;
    }
    if (fields.size() != types.size()) {
      throw malformed(
          fields.size() > types.size()
              ? "extra data after last expected column"
              : "missing data for column \"" + names.get(fields.size()) + "\"");
    }
    @Nullable Object[] values = new Object[types.size()];
    for (int i = 0; i < values.length; i++) {
      byte[] field = fields.get(i);
      if (field != null) {
        try {
          values[i] = decode(field, types.get(i));
        } catch (PagewiseException e) {
          column = ", column " + names.get(i);
          throw e;
        }
      }
    }
    batch.append(values);
    return true;
  }

  private Object decode(byte[] field, TypeRef type) {
    Codec codec = context.types().codec(type.oid());
    if (format.kind() == CopyFormat.Kind.BINARY) {
      return codec.fromBinary(field, type.modifier(), dialect.settings());
    }
    Charset charset = format.encoding() != null ? format.encoding() : dialect.client();
    return codec.fromText(
        Text.decode(field, 0, field.length, charset), type.modifier(), dialect.settings());
  }
}
