package io.pagewise.types.codec;

import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.error.SqlState;
import io.pagewise.types.system.RoleRow;
import io.pagewise.types.system.SystemTables;
import io.pagewise.types.value.AclItem;
import io.pagewise.types.value.DatumReader;
import io.pagewise.types.value.DatumWriter;
import io.pagewise.types.value.InputText;
import io.pagewise.types.value.Lsn;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/// The codecs of small types that mostly the catalogs use.
final class SystemCodecs {
  private SystemCodecs() {}

  /// The block's high half, its low half, and the item, in 16 bits each.
  static final class TupleId extends LongCodec {
    private static final Pattern SYNTAX =
        Pattern.compile("\\s*\\(\\s*(\\d{1,10}),\\s*(\\d{1,5})\\)\\s*");

    TupleId() {
      super("tid", 6, false);
    }

    @Override
    protected Long read(DatumReader in) {
      return (in.unsigned(2) << 32) | (in.unsigned(2) << 16) | in.unsigned(2);
    }

    @Override
    protected void write(DatumWriter out, Long value) {
      out.integer(value >> 32, 2).integer(value >> 16, 2).integer(value, 2);
    }

    @Override
    protected String format(Long value, TypeSettings settings) {
      return "(" + (value >>> 16) + "," + (value & 0xFFFF) + ")";
    }

    @Override
    protected Long parse(String text, int modifier, TypeSettings settings) {
      Matcher parts = SYNTAX.matcher(text);
      if (!parts.matches()
          || Long.parseLong(parts.group(1)) > 0xFFFF_FFFFL
          || Long.parseLong(parts.group(2)) > 0xFFFF) {
        throw InputText.invalid(name, text);
      }
      return (Long.parseLong(parts.group(1)) << 16) | Long.parseLong(parts.group(2));
    }
  }

  static final class LogPosition extends LongCodec {
    LogPosition() {
      super("pg_lsn", 8, false);
    }

    @Override
    protected String format(Long value, TypeSettings settings) {
      return Lsn.format(value);
    }

    @Override
    protected Long parse(String text, int modifier, TypeSettings settings) {
      return Lsn.parse(text);
    }
  }

  /// `void`, whose only value is 0 and is sent as nothing.
  static final class Nothing extends LongCodec {
    Nothing() {
      super("void", 4, false);
    }

    @Override
    protected String format(Long value, TypeSettings settings) {
      return "";
    }

    @Override
    protected Long parse(String text, int modifier, TypeSettings settings) {
      return 0L;
    }

    @Override
    protected Long receive(DatumReader in, int modifier, TypeSettings settings) {
      return 0L;
    }

    @Override
    protected void send(DatumWriter out, Long value, TypeSettings settings) {}
  }

  /// The grantee, the grantor, and masks of privileges and of grant options. The masks have 16 bits
  /// each before version 16, and 32 from then on.
  static final class Grant extends TypedCodec<AclItem> {
    private static final String ROLE = "((?:\\w|\"[^\"]*+\")*+)";
    private static final Pattern SYNTAX =
        Pattern.compile(
            "\\s*(?:group |user )?"
                + ROLE
                + "=(["
                + AclItem.LETTERS
                + "*]*+)(?:/"
                + ROLE
                + ")?\\s*");
    private static final int BOOTSTRAP_SUPERUSER = 10;

    private final SystemTables system;
    private final int maskWidth;

    Grant(SystemTables system, int length) {
      super("aclitem", AclItem.class, Likeness.PLAIN);
      this.system = system;
      maskWidth = (length - 8) / 2;
    }

    @Override
    protected AclItem read(DatumReader in) {
      return new AclItem(
          in.i32(), in.i32(), (int) in.unsigned(maskWidth), (int) in.unsigned(maskWidth));
    }

    @Override
    protected void write(DatumWriter out, AclItem value) {
      out.i32(value.grantee())
          .i32(value.grantor())
          .integer(value.privileges(), maskWidth)
          .integer(value.grantOptions(), maskWidth);
    }

    @Override
    protected AclItem receive(DatumReader in, int modifier, TypeSettings settings) {
      throw Codecs.noBinaryForm("input", name);
    }

    @Override
    protected void send(DatumWriter out, AclItem value, TypeSettings settings) {
      throw Codecs.noBinaryForm("output", name);
    }

    @Override
    public boolean equal(Object left, Object right, int collation) {
      return left.equals(right);
    }

    @Override
    protected String format(AclItem value, TypeSettings settings) {
      StringBuilder out =
          new StringBuilder(value.grantee() == 0 ? "" : roleName(value.grantee())).append('=');
      for (int bit = 0; bit < AclItem.LETTERS.length(); bit++) {
        if ((value.privileges() & (1 << bit)) != 0) {
          out.append(AclItem.LETTERS.charAt(bit))
              .append((value.grantOptions() & (1 << bit)) != 0 ? "*" : "");
        }
      }
      return out.append('/').append(roleName(value.grantor())).toString();
    }

    private String roleName(int role) {
      String text =
          RoleRow.find(system, role).map(RoleRow::name).orElse(Integer.toUnsignedString(role));
      return text.matches("\\w+") ? text : '"' + text.replace("\"", "\"\"") + '"';
    }

    @Override
    protected AclItem parse(String text, int modifier, TypeSettings settings) {
      Matcher parts = SYNTAX.matcher(text);
      if (!parts.matches()) {
        throw InputText.invalid(name, text);
      }
      int privileges = 0;
      int options = 0;
      int last = 0;
      for (int letter : parts.group(2).chars().toArray()) {
        if (letter == '*') {
          options |= last;
        } else {
          last = 1 << AclItem.LETTERS.indexOf(letter);
          privileges |= last;
        }
      }
      return new AclItem(
          parts.group(1).isEmpty() ? 0 : role(parts.group(1)),
          parts.group(3) == null ? BOOTSTRAP_SUPERUSER : role(parts.group(3)),
          privileges,
          options);
    }

    private int role(String quoted) {
      String text = quoted.replaceAll("\"(\"?)", "$1");
      return RoleRow.findByName(system, text)
          .orElseThrow(
              () ->
                  new PagewiseException(
                      SqlState.UNDEFINED_OBJECT, "role \"%s\" does not exist".formatted(text)))
          .oid();
    }
  }

  /// The contents of extended statistics. `pg_ndistinct` and `pg_dependencies` are a magic number,
  /// a type and a count, then items of a `float8`, a count, and so many 16-bit attribute numbers.
  static final class Statistics extends ByteCodecs.Raw {
    private final Types types;
    private final int oid;

    Statistics(Types types, PgType type) {
      super(type.name(), -1);
      this.types = types;
      oid = type.oid();
    }

    @Override
    protected String format(byte[] value, TypeSettings settings) {
      if (oid == Oids.PG_MCV_LIST) {
        return types.codec(Oids.BYTEA).toText(value, settings);
      }
      DatumReader in = DatumReader.stored(value, name);
      in.seek(8);
      StringJoiner out = new StringJoiner(", ", "{", "}");
      for (int items = in.count(10); items > 0; items--) {
        double number = in.f64();
        List<String> columns =
            Stream.generate(in::i16)
                .limit(oid == Oids.PG_NDISTINCT ? in.count(2) : in.u16())
                .map(String::valueOf)
                .toList();
        in.check(columns.size() >= 2, "an item has too few columns");
        out.add(
            oid == Oids.PG_NDISTINCT
                ? "\"%s\": %d".formatted(String.join(", ", columns), (long) number)
                : String.format(
                    Locale.ROOT,
                    "\"%s => %s\": %f",
                    String.join(", ", columns.subList(0, columns.size() - 1)),
                    columns.getLast(),
                    number));
      }
      return out.toString();
    }

    @Override
    protected byte[] parse(String text, int modifier, TypeSettings settings) {
      throw Codecs.noInput(name);
    }
  }
}
