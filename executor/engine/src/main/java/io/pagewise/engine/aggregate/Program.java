package io.pagewise.engine.aggregate;

import io.pagewise.engine.function.Accumulator;
import io.pagewise.engine.function.StoredAccumulator;
import io.pagewise.engine.hash.GroupTable;
import io.pagewise.engine.plan.AggregateCall;
import io.pagewise.engine.row.RowLayout;
import io.pagewise.engine.runtime.QueryContext;
import io.pagewise.engine.stream.RowWriter;
import io.pagewise.engine.vector.Batch;
import io.pagewise.engine.vector.Vector;
import io.pagewise.engine.vector.Views;
import io.pagewise.types.codec.Oids;
import io.pagewise.types.codec.PgType;
import io.pagewise.types.codec.TypeRef;
import io.pagewise.types.codec.Types;
import io.pagewise.types.value.Numeric;
import io.pagewise.types.value.NumericMath;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;

/// The states and outputs of one aggregation, which all its workers share.
final class Program {
  private final List<TypeRef> inputTypes;
  private final int keyCount;
  private final boolean emitsStates;
  private final QueryContext context;
  private final Map<Integer, Feed> feeds = new LinkedHashMap<>();
  private final Map<StateKey, State> shared = new HashMap<>();
  private final List<State> states = new ArrayList<>();
  private final List<ResultColumn> outputs = new ArrayList<>();
  private final List<TypeRef> outputTypes;
  private final boolean mergeable;
  private final RowLayout layout;
  private int nextOffset;

  /// The states that get the rows which pass one FILTER, and the columns that they read.
  private record Feed(int filter, BitSet columns, List<State> states) {}

  private record StateKey(Class<?> kind, int filter, int column, Object variant) {}

  /// Gives a count of values for a group.
  private interface Count {
    long of(long group);
  }

  /// With `emitsStates` it is a partial aggregation.
  Program(
      List<TypeRef> inputTypes,
      int keyCount,
      List<Term> terms,
      boolean emitsStates,
      QueryContext context) {
    this.inputTypes = inputTypes;
    this.keyCount = keyCount;
    this.emitsStates = emitsStates;
    this.context = context;
    Types types = context.types();
    List<TypeRef> keyTypes = inputTypes.subList(0, keyCount);
    int firstOffset = new RowLayout(GroupTable.HEADER, keyTypes, 0, types).size();
    nextOffset = firstOffset;
    outputTypes = new ArrayList<>(keyTypes);
    for (Term term : terms) {
      add(term);
      outputTypes.addAll(
          emitsStates
              ? Aggregates.stateTypes(term.call(), term.rawTypes(), types)
              : List.of(term.call().type()));
    }
    layout = new RowLayout(GroupTable.HEADER, keyTypes, nextOffset - firstOffset, types);
    mergeable =
        terms.stream().allMatch(term -> Aggregates.splittable(term.call(), term.rawTypes(), types));
  }

  private void add(Term term) {
    AggregateCall call = term.call();
    int filter = term.merges() ? -1 : call.filter();
    Optional<NativeAggregate> kind = NativeAggregate.of(call, term.rawTypes(), context.types());
    if (kind.isEmpty() || call.distinct()) {
      addBoxed(term, filter);
      return;
    }
    int column =
        term.merges()
            ? term.stateColumn()
            : call.arguments().isEmpty() ? Counter.ROWS : call.arguments().getFirst();
    switch (kind.get()) {
      case COUNT -> addCount(term.merges() ? total(column) : count(filter, column));
      case SUM_SMALL, SUM_EXACT -> outputs.add(exactSum(filter, column)::write);
      case SUM_FLOAT -> addFloatSum(floatSum(filter, column, call.type().oid() == Oids.FLOAT4));
      case AVERAGE_EXACT ->
          addAverage(
              exactSum(filter, column), term.merges() ? total(column + 1) : count(filter, column));
      case AVERAGE_FLOAT ->
          addAverage(
              floatSum(filter, column, false),
              term.merges() ? total(column + 1) : count(filter, column));
      case MIN, MAX -> addExtreme(filter, column, call, kind.get() == NativeAggregate.MAX);
    }
  }

  private void addCount(Count count) {
    outputs.add((group, out, row, _) -> out.setLong(row, count.of(group)));
  }

  private void addFloatSum(FloatSum sum) {
    outputs.add((group, out, row, _) -> sum.write(group, out, row));
  }

  private void addAverage(ExactSum sum, Count count) {
    if (emitsStates) {
      outputs.add(sum::write);
      addCount(count);
      return;
    }
    outputs.add(
        (group, out, row, workspace) ->
            out.set(
                row,
                sum.isEmpty(group)
                    ? null
                    : NumericMath.divide(
                        sum.toNumeric(group, workspace), Numeric.of(count.of(group)))));
  }

  private void addAverage(FloatSum sum, Count count) {
    if (emitsStates) {
      addFloatSum(sum);
      addCount(count);
      return;
    }
    outputs.add(
        (group, out, row, _) -> {
          if (sum.isEmpty(group)) {
            out.setNull(row);
          } else {
            // PostgreSQL's average starts from +0, unlike its sum.
            out.setDouble(row, (sum.get(group) + 0.0) / count.of(group));
          }
        });
  }

  private void addExtreme(int filter, int column, AggregateCall call, boolean greatest) {
    PgType type = context.types().get(inputTypes.get(column).oid());
    Extreme extreme =
        state(
            Extreme.class,
            new StateKey(Extreme.class, filter, column, List.of(greatest, call.collation())),
            Extreme.size(type),
            offset -> new Extreme(offset, column, type, call.collation(), greatest));
    outputs.add((group, out, row, _) -> extreme.write(group, out, row));
  }

  private void addBoxed(Term term, int filter) {
    BoxedState state = new BoxedState(nextOffset, term, context);
    register(state, BoxedState.SIZE, filter).columns().or(state.columnsRead());
    outputs.add(
        (group, out, row, workspace) -> {
          Accumulator accumulator = state.finish(group, layout(), workspace);
          byte[] bytes =
              accumulator instanceof StoredAccumulator stored ? stored.storedResult() : null;
          if (bytes != null) {
            Views.set(out.view(row), bytes, out.arena());
          } else {
            out.set(row, emitsStates ? accumulator.state() : accumulator.result());
          }
        });
  }

  /// The values that are not NULL.
  private Count count(int filter, int column) {
    Counter rows = counter(filter, Counter.ROWS);
    if (column == Counter.ROWS) {
      return rows::get;
    }
    Counter nulls = counter(filter, column);
    return group -> rows.get(group) - nulls.get(group);
  }

  /// The sum of partial counts.
  private Count total(int column) {
    return exactSum(-1, column)::toLong;
  }

  private Counter counter(int filter, int column) {
    StateKey key = new StateKey(Counter.class, filter, column, "");
    return state(Counter.class, key, Counter.SIZE, offset -> new Counter(offset, column));
  }

  private ExactSum exactSum(int filter, int column) {
    StateKey key = new StateKey(ExactSum.class, filter, column, "");
    return state(ExactSum.class, key, ExactSum.SIZE, offset -> new ExactSum(offset, column));
  }

  private FloatSum floatSum(int filter, int column, boolean single) {
    StateKey key = new StateKey(FloatSum.class, filter, column, single);
    return state(
        FloatSum.class, key, FloatSum.SIZE, offset -> new FloatSum(offset, column, single));
  }

  private <T extends State> T state(Class<T> kind, StateKey key, int size, IntFunction<T> maker) {
    State state = shared.get(key);
    if (state == null) {
      state = maker.apply(nextOffset);
      shared.put(key, state);
      Feed feed = register(state, size, key.filter());
      if (key.column() != Counter.ROWS) {
        feed.columns().set(key.column());
      }
    }
    return kind.cast(state);
  }

  private Feed register(State state, int size, int filter) {
    nextOffset += size;
    states.add(state);
    Feed feed =
        feeds.computeIfAbsent(filter, _ -> new Feed(filter, new BitSet(), new ArrayList<>()));
    feed.states().add(state);
    return feed;
  }

  List<TypeRef> inputTypes() {
    return inputTypes;
  }

  List<TypeRef> outputTypes() {
    return outputTypes;
  }

  int keyCount() {
    return keyCount;
  }

  RowLayout layout() {
    return layout;
  }

  /// Whether groups can be built in pieces and combined. If not, only one thread may use it.
  boolean mergeable() {
    return mergeable;
  }

  void update(Batch batch, long[] groups, Workspace workspace) {
    for (Feed feed : feeds.values()) {
      if (feed.filter() >= 0) {
        workspace.updateFiltered(batch, groups, feed.filter(), feed.columns(), feed.states());
      } else {
        for (State state : feed.states()) {
          state.update(batch, groups, workspace);
        }
      }
    }
  }

  void combine(long from, long into, Workspace workspace) {
    for (State state : states) {
      state.combine(from, into, workspace);
    }
  }

  /// Like [#write], but stops once the results are large, and returns how many groups it wrote.
  int writeSome(long[] groups, int count, Batch out, Workspace workspace) {
    out.reset();
    int row = 0;
    for (; row < count && !RowWriter.isHeavy(out); row++) {
      for (int i = 0; i < outputs.size(); i++) {
        outputs.get(i).write(groups[row], out.column(keyCount + i), row, workspace);
      }
    }
    layout.gather(groups, row, out);
    return row;
  }

  /// Fills a batch with the keys and results of groups, each of which is written only once.
  void write(long[] groups, int count, Batch out, Workspace workspace) {
    layout.gather(groups, count, out);
    for (int i = 0; i < outputs.size(); i++) {
      ResultColumn output = outputs.get(i);
      Vector vector = out.column(keyCount + i);
      vector.reset();
      for (int row = 0; row < count; row++) {
        output.write(groups[row], vector, row, workspace);
      }
    }
  }
}
