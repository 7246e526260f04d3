package io.pagewise.engine.tuple;

import static java.util.Objects.requireNonNull;

import io.pagewise.engine.compile.Kernel;
import io.pagewise.engine.runtime.QueryContext;
import io.pagewise.engine.vector.Batch;
import io.pagewise.engine.vector.BatchConsumer;
import io.pagewise.pages.page.PagedFile;
import io.pagewise.types.codec.TypeRef;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/// Turns the tuples of pages into batches, for one worker and one layout.
///
/// Rows point into their pages, which must stay pinned until [#flush]. Every method that may emit a
/// batch returns false once the consumer has declined.
public final class TupleReader implements AutoCloseable {
  /// A loop over more fields than this would be too large for the JIT.
  private static final int MAX_GENERATED_FIELDS = 120;

  /// How much less a tuple gains from generated code than an expression does.
  private static final int CHEAPER_THAN_EXPRESSIONS = 4;

  private final Shape shape;
  private final QueryContext context;
  private final BatchConsumer out;
  private final Batch batch;
  private final Varlenas varlenas;
  private final @Nullable PageDecoder[] generated = new PageDecoder[TupleFormat.values().length];
  private @Nullable PageDecoder interpreted;
  private @Nullable PagedFile file;
  private long table;
  private long tuples;
  private boolean tooLarge;
  private boolean wanted = true;

  /// What to read.
  ///
  /// @param types the types of the layout's columns, which the filter's inputs index
  /// @param outputs how many of the leading columns are emitted
  public record Shape(TupleLayout layout, List<TypeRef> types, RowFilter filter, int outputs) {}

  /// @param expectedTuples a guess; if it is large, code is generated at once
  public TupleReader(Shape shape, long expectedTuples, QueryContext context, BatchConsumer out) {
    this.shape = shape;
    this.tuples = expectedTuples;
    this.tooLarge = shape.layout().fields().size() > MAX_GENERATED_FIELDS;
    this.context = context;
    this.out = out;
    this.varlenas = new Varlenas(context.allocator());
    this.batch =
        Batch.allocate(
            shape.types().subList(0, shape.outputs()), context.types(), context.allocator());
  }

  /// Says where the next pages come from: a table or one of its indexes.
  public void use(PagedFile pages, int tableOid, Varlenas.Detoaster detoaster) {
    file = pages;
    table = Integer.toUnsignedLong(tableOid);
    varlenas.use(detoaster);
  }

  /// Reads the first `count` of some item numbers, in that order. An item may be repeated.
  public boolean read(TupleFormat format, long page, long block, int[] items, int count) {
    return read(format, page, block, items, count, page);
  }

  /// The same, while bringing the pinned page `next` into the processor's cache.
  public boolean read(
      TupleFormat format, long page, long block, int[] items, int count, long next) {
    tuples += count;
    for (int done = 0; done < count && wanted; ) {
      int to = Math.min(count, done + Batch.CAPACITY);
      if ((batch.size() + to - done > Batch.CAPACITY || varlenas.crowded()) && !flush()) {
        break;
      }
      if (shape.outputs() == 0 && shape.filter().passesAll()) {
        batch.setSize(batch.size() + to - done);
        done = to;
      } else {
        done = decode(format, page, block, items, done, to, next);
        if (done < to) {
          flush();
        }
      }
    }
    return wanted;
  }

  private int decode(
      TupleFormat format, long page, long block, int[] items, int from, int to, long next) {
    try {
      return decoder(format).decode(page, block, items, from, to, table, next, batch);
    } catch (Tuples.Malformed e) {
      throw requireNonNull(file).corrupt(block, String.valueOf(e.getMessage()));
    }
  }

  private PageDecoder decoder(TupleFormat format) {
    PageDecoder decoder = generated[format.ordinal()];
    if (decoder != null) {
      return decoder;
    }
    if (!tooLarge && Kernel.isWorthwhile(tuples / CHEAPER_THAN_EXPRESSIONS, context)) {
      decoder = PageLoop.generate(shape, format, varlenas, context);
      if (decoder != null) {
        return generated[format.ordinal()] = decoder;
      }
      tooLarge = true;
    }
    if (interpreted == null) {
      interpreted = new TupleDeformer(shape, format == TupleFormat.INDEX, varlenas, context);
    }
    return interpreted;
  }

  /// Emits the rows that have been read so far.
  public boolean flush() {
    if (batch.size() > 0 && wanted) {
      int resumptions = context.resumptions();
      wanted = out.accept(batch);
      if (context.resumptions() != resumptions) {
        // Compiled code that reads past the end of a shrunken file goes on with garbage for a
        // while, and can crash the JVM.
        requireNonNull(file).checkUnchanged();
      }
    }
    batch.reset();
    varlenas.reset();
    forEachDecoder(PageDecoder::resetArena);
    return wanted;
  }

  /// Takes rows again after the consumer has declined.
  public void resume() {
    wanted = true;
  }

  private void forEachDecoder(Consumer<PageDecoder> action) {
    for (PageDecoder decoder : generated) {
      if (decoder != null) {
        action.accept(decoder);
      }
    }
    if (interpreted != null) {
      action.accept(interpreted);
    }
  }

  @Override
  public void close() {
    forEachDecoder(PageDecoder::close);
    varlenas.close();
    batch.close();
  }
}
