package io.pagewise.engine.tuple;

import io.pagewise.engine.bytes.FixedRead;
import io.pagewise.engine.bytes.StoredNumerics;
import io.pagewise.engine.compile.Code;
import io.pagewise.engine.compile.Emitter;
import io.pagewise.engine.compile.Form;
import io.pagewise.engine.compile.Operand;
import io.pagewise.engine.compile.Operands;
import io.pagewise.engine.plan.Expr;
import io.pagewise.engine.plan.Exprs;
import io.pagewise.engine.runtime.QueryContext;
import io.pagewise.engine.tuple.TupleLayout.Field;
import io.pagewise.engine.vector.KeyFilter;
import io.pagewise.engine.vector.KeySet;
import io.pagewise.engine.vector.SlotRange;
import io.pagewise.pages.heap.HeapTuple;
import io.pagewise.pages.page.Page;
import io.pagewise.types.codec.PgType;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// Generates the loop over a page's tuples for one layout, format and filter.
///
/// For each tuple it walks only as far as the next test needs, tests the raw bytes, and decodes the
/// other columns for survivors alone.
///
/// Tuples lie in a page from its end downwards, which defeats the processor's prefetcher, and Java
/// has no prefetch instruction. So with each tuple the loop reads two bytes of the next page, going
/// upwards. That makes a scan from memory about four times as fast.
final class PageLoop implements Emitter.Row {
  private static final String TUPLES = Tuples.class.getName();

  private static final String PAGE = Page.class.getName();

  private final Code code;
  private final TupleReader.Shape shape;
  private final TupleFormat format;
  private final QueryContext context;
  private final String varlenas;

  /// For each field walked so far, its address; 0 stands for NULL.
  private final List<String> addresses = new ArrayList<>();

  /// The walk stands at `p + offset`, and `p` is a multiple of `alignment`.
  private int offset;

  private int alignment = 8;
  private boolean opensVarlenas;

  private PageLoop(
      Code code,
      TupleReader.Shape shape,
      TupleFormat format,
      Varlenas varlenas,
      QueryContext context) {
    this.code = code;
    this.shape = shape;
    this.format = format;
    this.context = context;
    this.varlenas = code.argument(Varlenas.class, varlenas);
  }

  /// Null if the loop would be too large.
  static @Nullable PageDecoder generate(
      TupleReader.Shape shape, TupleFormat format, Varlenas varlenas, QueryContext context) {
    return Code.kernel(
        PageKernel.class,
        PageKernel.SIGNATURE,
        context,
        code -> new PageLoop(code, shape, format, varlenas, context).write());
  }

  private void write() {
    var emitter = new Emitter(code, context, this);
    code.line("int row = out.size();");
    code.line("int i = from;");
    code.line("int step = warmingStep(to - from), warmed = 0;");
    code.line("for (; i < to; i++) {");
    code.line("warmed += Mem.u8(next) + Mem.u8(next + step); next += 2 * step;");
    code.line("tuple: {");
    openTuple();
    for (KeyFilter filter : shape.filter().keys()) {
      Operand key = value(emitter, column(filter.column()));
      skipUnless(
          key, code.argument(KeySet.class, filter.keys()) + ".mightContain(" + key.value() + ")");
    }
    for (RowFilter.Test test : shape.filter().tests()) {
      test(emitter, test);
    }
    walkFor(IntStream.range(0, shape.outputs()));
    for (int i = 0; i < shape.outputs(); i++) {
      Operands.write(
          code,
          value(emitter, column(i)),
          code.invariant("Vector", "out.column(" + i + ")"),
          "row");
    }
    code.line("row++;");
    code.line("}");
    if (opensVarlenas) {
      code.line("if (" + varlenas + ".crowded()) { i++; break; }");
    }
    code.whenCrowded("i++; break;");
    code.line("}");
    code.line("touched = warmed;");
    code.line("out.setSize(row);");
    code.line("return i;");
  }

  private void openTuple() {
    code.line("int item = items[i];");
    code.line("int pointer = " + PAGE + ".linePointer(page, item);");
    code.line("long tuple = page + " + PAGE + ".offset(pointer);");
    code.line("long end = tuple + " + PAGE + ".length(pointer);");
    code.line(
        switch (format) {
          case PLAIN_HEAP -> "long p = tuple + " + Tuples.PLAIN_HEADER_SIZE + ";";
          case HEAP ->
              "long p = %1$s.heapData(tuple), bitmap = %1$s.heapBitmap(tuple); int stored = %2$s.attributeCount(tuple);"
                  .formatted(TUPLES, HeapTuple.class.getName());
          case INDEX ->
              "long p = %1$s.indexData(tuple), bitmap = %1$s.indexBitmap(tuple);".formatted(TUPLES);
        });
  }

  private void test(Emitter emitter, RowFilter.Test test) {
    SlotRange range = test.range();
    if (range == null) {
      Operand result = value(emitter, test.condition());
      skipUnless(result, result.value());
      return;
    }
    Operand value = value(emitter, column(range.column()));
    String within =
        "%s - %s <= %s"
            .formatted(
                value.value(),
                code.argument(range.min() + Long.MIN_VALUE),
                code.argument(range.max() - range.min() + Long.MIN_VALUE));
    if (range.scale() == SlotRange.NO_SCALE) {
      skipUnless(value, within);
      return;
    }
    code.line(
        "if (Decimals.scale(" + value.value() + ") == " + code.argument(range.scale()) + ") {");
    skipUnless(value, within);
    code.line("} else {");
    Operand result = emitter.emit(test.condition());
    skipUnless(result, result.value());
    code.line("}");
  }

  private void skipUnless(Operand operand, String test) {
    code.line(
        "if ("
            + (operand.nullable() ? operand.isNull() + " || " : "")
            + "!("
            + test
            + ")) break tuple;");
  }

  private Expr column(int index) {
    return new Expr.Input(index, shape.types().get(index));
  }

  private Operand value(Emitter emitter, Expr expr) {
    walkFor(Exprs.inputs(expr).stream());
    return emitter.emit(expr);
  }

  private void walkFor(IntStream columns) {
    int last = columns.map(shape.layout().sources()::get).max().orElse(-1);
    if (last < addresses.size()) {
      return;
    }
    while (addresses.size() <= last) {
      Field field = shape.layout().fields().get(addresses.size());
      addresses.add(format == TupleFormat.PLAIN_HEAP ? step(field) : stepIfStored(field));
    }
    code.line(TUPLES + ".checkInside(p + " + offset + ", end);");
  }

  private String stepIfStored(Field field) {
    int index = addresses.size();
    String address = code.local("long", "0L");
    if (format == TupleFormat.HEAP) {
      long missing = MissingValues.store(field, code.constants());
      code.line(
          "if (stored <= "
              + index
              + ") { "
              + (missing == 0 ? "" : address + " = " + code.argument(missing) + ";")
              + " } else");
    }
    code.line("if (" + TUPLES + ".isPresent(bitmap, " + index + ")) {");
    int before = alignment;
    code.line(address + " = " + step(field) + ";");
    settle();
    code.line("}");
    alignment = Math.min(before, alignment);
    return address;
  }

  /// Moves past a field, and returns its address.
  private String step(Field field) {
    if (field.length() == Field.VARLENA) {
      settle();
      alignment = 1;
      String start = code.local("long", "p");
      code.line(TUPLES + ".checkInside(p + 1, end);");
      String header = code.local("int", "Mem.u8(p)");
      code.line(
          "if (%1$s.isShort(%2$s)) p += %2$s >>> 1; else { %3$s = %1$s.longStart(p, %4$d); p = %1$s.longEnd(%3$s, end); }"
              .formatted(TUPLES, header, start, field.alignment()));
      return start;
    }
    if (field.alignment() > alignment) {
      settle();
      code.line("p = " + TUPLES + ".align(p, " + field.alignment() + ");");
      alignment = field.alignment();
    }
    offset = (int) Tuples.align(offset, field.alignment());
    String start = code.local("long", "p + " + offset);
    if (field.length() == Field.C_STRING) {
      code.line("p = %1$s + 1 + %2$s.stringLength(%1$s, end - %1$s);".formatted(start, TUPLES));
      offset = 0;
      alignment = 1;
    } else {
      offset += field.length();
    }
    return start;
  }

  private void settle() {
    if (offset != 0) {
      code.line("p += " + offset + ";");
      alignment = Math.min(alignment, Integer.lowestOneBit(offset));
      offset = 0;
    }
  }

  @Override
  public String isNull(int column, PgType type) {
    int source = shape.layout().sources().get(column);
    return source < 0 || format == TupleFormat.PLAIN_HEAP
        ? Operand.NEVER
        : code.local("boolean", addresses.get(source) + " == 0L");
  }

  @Override
  public Operand load(int column, PgType type) {
    int source = shape.layout().sources().get(column);
    return Operand.compute(
        code,
        type,
        Form.of(type),
        isNull(column, type),
        target -> {
          if (source < 0) {
            code.line(
                target.value()
                    + switch (source) {
                      case TupleLayout.CTID -> " = block << 16 | (long) item;";
                      case TupleLayout.TABLE_OID -> " = table;";
                      default -> " = Mem.u32(tuple + " + TupleLayout.headerOffset(source) + ");";
                    });
          } else {
            read(shape.layout().fields().get(source), addresses.get(source), target);
          }
        });
  }

  private void read(Field field, String address, Operand target) {
    if (field.length() == Field.VARLENA) {
      readVarlena(address, target);
    } else if (target.form() == Form.BYTES) {
      String length =
          TupleDeformer.endsAtZero(field, target.type())
              ? TUPLES + ".stringLength(" + address + ", " + TupleDeformer.limit(field) + "L)"
              : String.valueOf(field.length());
      code.line(target.value() + " = " + address + "; " + target.length() + " = " + length + ";");
    } else {
      code.line(
          target.value()
              + " = "
              + FixedRead.of(target.type()).java(address)
              + (target.form() == Form.BOOLEAN ? " != 0;" : ";"));
    }
  }

  private void readVarlena(String address, Operand target) {
    boolean decimal = target.form() == Form.DECIMAL;
    opensVarlenas |= !decimal;
    String bytes = code.local("long", address + " + 1");
    String header = code.local("int", "Mem.u8(" + address + ")");
    String length = code.local("int", "(" + header + " >>> 1) - 1");
    code.line(
        "if (!%s.isShort(%s)) { %s = %s.openLong(%s, end, block); %s = %4$s.length(); }"
            .formatted(TUPLES, header, bytes, varlenas, address, length));
    code.line(
        decimal
            ? "%s = %s.read(%s, %s, arena);"
                .formatted(target.value(), StoredNumerics.class.getName(), bytes, length)
            : "%s = %s; %s = %s;".formatted(target.value(), bytes, target.length(), length));
  }
}
