package io.pagewise.engine.tuple;

import io.pagewise.engine.bytes.FixedRead;
import io.pagewise.engine.bytes.StoredNumerics;
import io.pagewise.engine.compile.Evaluator;
import io.pagewise.engine.compile.Interpreter;
import io.pagewise.engine.plan.Expr;
import io.pagewise.engine.plan.Exprs;
import io.pagewise.engine.runtime.QueryContext;
import io.pagewise.engine.tuple.TupleLayout.Field;
import io.pagewise.engine.vector.Batch;
import io.pagewise.engine.vector.KeyFilter;
import io.pagewise.engine.vector.Slots;
import io.pagewise.engine.vector.ValueArena;
import io.pagewise.engine.vector.Vector;
import io.pagewise.engine.vector.Views;
import io.pagewise.pages.heap.HeapTuple;
import io.pagewise.pages.page.Page;
import io.pagewise.types.codec.Oids;
import io.pagewise.types.codec.PgType;
import io.pagewise.types.codec.ValueKind;
import io.pagewise.types.memory.Mem;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Does what a generated page loop does, without generating code: for look-ups, small tables and
/// very wide ones.
final class TupleDeformer implements PageDecoder {
  private final TupleReader.Shape shape;
  private final boolean index;
  private final Varlenas varlenas;
  private final ValueArena constants;
  private final ValueArena arena;
  private final Field[] fields;
  private final PgType[] types;
  private final long[] missing;
  private final long[] addresses;
  private final List<Test> tests = new ArrayList<>();
  private final @Nullable Object[] values;

  /// The tuple at hand.
  private long end;

  private long block;
  private long tuple;
  private long tid;
  private long table;

  private record Test(Evaluator condition, int[] inputs, int[] testedForNull) {}

  TupleDeformer(TupleReader.Shape shape, boolean index, Varlenas varlenas, QueryContext context) {
    this.shape = shape;
    this.index = index;
    this.varlenas = varlenas;
    this.fields = shape.layout().fields().toArray(new Field[0]);
    this.types = new PgType[shape.types().size()];
    Arrays.setAll(types, i -> context.types().get(shape.types().get(i).oid()));
    this.values = new Object[types.length];
    for (RowFilter.Test test : shape.filter().tests()) {
      int[] inputs = Exprs.inputs(test.condition()).stream().toArray();
      boolean nullTest =
          test.condition() instanceof Expr.IsNull(Expr.Input _, _, boolean ofFields) && !ofFields;
      tests.add(
          new Test(
              Interpreter.prepare(test.condition(), context),
              nullTest ? new int[0] : inputs,
              nullTest ? inputs : new int[0]));
    }
    this.constants = new ValueArena(context.allocator());
    this.arena = new ValueArena(context.allocator());
    this.addresses = new long[fields.length];
    this.missing = new long[fields.length];
  }

  /// Whether a value is followed by a zero byte that is no part of it.
  static boolean endsAtZero(Field field, PgType type) {
    return field.length() == Field.C_STRING || type.base().oid() == Oids.NAME;
  }

  static int limit(Field field) {
    return field.length() > 0 ? field.length() : Integer.MAX_VALUE;
  }

  @Override
  public int decode(
      long page, long block, int[] items, int from, int to, long table, long next, Batch out) {
    this.block = block;
    this.table = table;
    int i = from;
    for (; i < to && !varlenas.crowded(); i++) {
      tid = block << 16 | items[i];
      walk(page, Page.linePointer(page, items[i]));
      if (passes()) {
        write(out);
      }
    }
    return i;
  }

  private void walk(long page, int linePointer) {
    tuple = page + Page.offset(linePointer);
    long position = index ? Tuples.indexData(tuple) : Tuples.heapData(tuple);
    long bitmap = index ? Tuples.indexBitmap(tuple) : Tuples.heapBitmap(tuple);
    int stored = index ? fields.length : HeapTuple.attributeCount(tuple);
    end = tuple + Page.length(linePointer);
    for (int i = 0; i < fields.length; i++) {
      if (i >= stored) {
        addresses[i] = missing(i);
      } else if (Tuples.isPresent(bitmap, i)) {
        addresses[i] = Tuples.fieldStart(position, fields[i].length(), fields[i].alignment(), end);
        position = Tuples.fieldEnd(addresses[i], fields[i].length(), end);
      } else {
        addresses[i] = 0;
      }
    }
    Tuples.checkInside(position, end);
  }

  private long missing(int field) {
    if (missing[field] == 0) {
      missing[field] = MissingValues.store(fields[field], constants);
    }
    return missing[field];
  }

  private boolean passes() {
    for (KeyFilter filter : shape.filter().keys()) {
      if (isNull(filter.column()) || !filter.keys().mightContain(word(filter.column()))) {
        return false;
      }
    }
    for (Test test : tests) {
      for (int column : test.testedForNull()) {
        values[column] = isNull(column) ? null : true;
      }
      for (int column : test.inputs()) {
        values[column] = isNull(column) ? null : box(column);
      }
      if (!Boolean.TRUE.equals(test.condition().evaluate(values))) {
        return false;
      }
    }
    return true;
  }

  private void write(Batch out) {
    int row = out.size();
    for (int column = 0; column < shape.outputs(); column++) {
      Vector vector = out.column(column);
      if (isNull(column)) {
        vector.setNull(row);
      } else if (vector.kind() == ValueKind.BYTES) {
        long address = open(column);
        Views.set(vector.view(row), address, length(column));
      } else {
        vector.setLong(row, word(column));
      }
    }
    out.setSize(row + 1);
  }

  private int source(int column) {
    return shape.layout().sources().get(column);
  }

  private boolean isNull(int column) {
    return source(column) >= 0 && addresses[source(column)] == 0;
  }

  private Object box(int column) {
    PgType type = types[column];
    return switch (type.kind()) {
      case LONG -> Slots.boxLong(type, word(column));
      case DOUBLE -> Double.longBitsToDouble(word(column));
      case DECIMAL, BYTES -> type.codec().decode(Mem.bytes(open(column), length(column)));
    };
  }

  private long word(int column) {
    int source = source(column);
    if (source < 0) {
      return switch (source) {
        case TupleLayout.CTID -> tid;
        case TupleLayout.TABLE_OID -> table;
        default -> Mem.u32(tuple + TupleLayout.headerOffset(source));
      };
    }
    return types[column].kind() == ValueKind.DECIMAL
        ? StoredNumerics.read(open(column), length(column), arena)
        : FixedRead.of(types[column]).slot(addresses[source]);
  }

  private long open(int column) {
    long address = addresses[source(column)];
    if (fields[source(column)].length() != Field.VARLENA) {
      return address;
    }
    return Tuples.isShort(Mem.u8(address)) ? address + 1 : varlenas.openLong(address, end, block);
  }

  /// The length of the value that was just opened.
  private int length(int column) {
    Field field = fields[source(column)];
    long address = addresses[source(column)];
    if (field.length() == Field.VARLENA) {
      return Tuples.isShort(Mem.u8(address)) ? (Mem.u8(address) >>> 1) - 1 : varlenas.length();
    }
    return endsAtZero(field, types[column])
        ? Tuples.stringLength(address, limit(field))
        : field.length();
  }

  @Override
  public void resetArena() {
    arena.reset();
  }

  @Override
  public void close() {
    constants.close();
    arena.close();
  }
}
