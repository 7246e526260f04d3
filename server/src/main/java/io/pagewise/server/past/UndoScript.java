package io.pagewise.server.past;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.pagewise.pages.catalog.Attribute;
import io.pagewise.pages.change.Committed;
import io.pagewise.pages.change.RowChange;
import io.pagewise.pages.change.RowImage;
import io.pagewise.pages.change.TableVersion;
import io.pagewise.pages.change.Transactions;
import io.pagewise.types.codec.TypeSettings;
import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.error.SqlState;
import io.pagewise.types.system.AttributeRow;
import io.pagewise.types.system.IndexRow;
import io.pagewise.types.value.TextEncoding;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/// Writes one SQL transaction that reverses committed ones. It streams the rows, and a script that
/// is cut short has no COMMIT.
public final class UndoScript {
  private static final int MOST_PENDING = 1 << 20;

  /// The heap that each change takes, and each row version that it makes.
  private static final int CHANGE_BYTES = 10;

  private static final int VERSION_BYTES = 120;

  /// Values are written as [TypeSettings#defaults] prints them.
  private static final String SETTINGS =
      """
      SET LOCAL client_encoding = '%s';
      SET LOCAL DateStyle = 'ISO, MDY'; SET LOCAL IntervalStyle = postgres; SET LOCAL extra_float_digits = 3;
      SET LOCAL lc_monetary = 'C'; SET LOCAL xmloption = content; SET LOCAL array_nulls = on;
      SET LOCAL row_security = off; SET LOCAL jit = off;
      """;

  /// How the rows of one version of a table are read and restored.
  private record Target(
      UndoTable table,
      List<Attribute> columns,
      List<Attribute> unique,
      List<Attribute> identities) {}

  private final Inquiry inquiry;
  private final TextEncoding encoding;
  private final ScriptText text;
  private final OutputStream out;
  private final Map<List<Object>, UndoTable> tables = new LinkedHashMap<>();
  private final List<Long> stages = new ArrayList<>();
  private int pending;

  private UndoScript(Inquiry inquiry, OutputStream out) {
    this.inquiry = inquiry;
    this.encoding = inquiry.catalog().types().encoding();
    this.text = new ScriptText(encoding);
    this.out = out;
  }

  public static void write(Inquiry inquiry, Collection<Long> xids, OutputStream out) {
    List<Long> commits =
        xids.stream()
            .map(xid -> inquiry.history().afterCommit(xid).position())
            .distinct()
            .sorted()
            .toList();
    var script = new UndoScript(inquiry, out);
    List<UndoScope> scopes =
        commits.stream().map(position -> UndoScope.of(inquiry, position)).toList();
    scopes.forEach(UndoScript::requireRoom);
    scopes.forEach(
        scope ->
            scope
                .comments()
                .forEach(line -> script.emit(ScriptText.comment(line).getBytes(UTF_8))));
    scopes.forEach(scope -> scope.warnings().forEach(inquiry.warnings()));
    if (scopes.stream().anyMatch(scope -> scope.rows() > 0)) {
      script.writeTransaction(scopes);
    }
  }

  private static void requireRoom(UndoScope scope) {
    long bytes = scope.rows() * CHANGE_BYTES + scope.versionsMade() * VERSION_BYTES;
    if (bytes > Runtime.getRuntime().maxMemory() / 2 || scope.rows() >= Integer.MAX_VALUE) {
      throw new PagewiseException(
              SqlState.PROGRAM_LIMIT_EXCEEDED,
              "transaction %d changed %d rows, too many to undo in this Java heap"
                  .formatted(scope.xid(), scope.rows()))
          .withHint(
              "Undo one table at a time with --table, or set PAGEWISE_JAVA_OPTS=-Xmx%dg."
                  .formatted((2 * bytes >> 30) + 1));
    }
  }

  private void writeTransaction(List<UndoScope> scopes) {
    emit(
        ScriptText.comment(
            "Run it as the tables' owner. It blocks their writers and turns their triggers off until it ends."));
    emit(
        ScriptText.comment(
            "If any of these rows has changed since, it fails and changes nothing."));
    emit("BEGIN;\n" + SETTINGS.formatted(encoding.isSqlAscii() ? "SQL_ASCII" : "UTF8"));
    for (UndoScope scope : scopes) {
      if (scope.rows() > 0) {
        writeRows(scope);
      }
    }
    if (!tables.isEmpty()) {
      emit("\n");
      tables.values().forEach(table -> emit(table.preparation()));
      emit(UndoProcedure.of(tables.values(), stages, text));
    }
    emit("COMMIT;\n");
  }

  /// Reads the transaction twice, since only its end shows which versions count.
  private void writeRows(UndoScope scope) {
    var net = new NetChanges((int) scope.rows());
    read(scope, change -> net.add(change.before(), change.after(), kindOf(change)));
    int firstStage = stages.size() + 1;
    stages.addAll(Collections.nCopies(net.stages(), scope.xid()));
    var number = new AtomicInteger();
    read(
        scope,
        change -> {
          add(firstStage, change, change.before(), net.before(number.get()));
          add(firstStage, change, change.after(), net.after(number.getAndIncrement()));
        });
    flushRows();
  }

  private void read(UndoScope scope, Consumer<RowChange> reader) {
    try (Transactions one = inquiry.only(scope.position())) {
      Committed transaction = requireNonNull(one.next());
      transaction.keepOnly(effect -> scope.tables().contains(effect.table().name().oid()));
      var _ =
          transaction.readRows(
              change -> {
                if (change.before() != null || change.after() != null) {
                  reader.accept(change);
                }
                return true;
              });
    }
  }

  private NetChanges.Update kindOf(RowChange change) {
    RowImage before = change.before();
    RowImage after = change.after();
    Target target = targetOf(change.table());
    if (before == null || after == null) {
      return NetChanges.Update.PLAIN;
    }
    Predicate<Attribute> differs =
        column -> !Arrays.equals(before.datum(column), after.datum(column));
    if (target.identities.stream().anyMatch(differs)) {
      return NetChanges.Update.OF_IDENTITY;
    }
    return target.unique.stream().anyMatch(differs)
        ? NetChanges.Update.OF_UNIQUE_KEY
        : NetChanges.Update.PLAIN;
  }

  private void add(
      int firstStage,
      RowChange change,
      @Nullable RowImage row,
      NetChanges.@Nullable Version version) {
    if (row != null && version != null) {
      Target target = targetOf(change.table());
      List<@Nullable String> values = new ArrayList<>();
      target.columns.forEach(column -> values.add(row.text(column, TypeSettings.defaults())));
      pending += target.table.add(firstStage + version.stage(), version, values);
      if (pending > MOST_PENDING) {
        flushRows();
      }
    }
  }

  private void flushRows() {
    tables.values().forEach(table -> emit(table.takeRows()));
    pending = 0;
  }

  private Target targetOf(TableVersion then) {
    return then.cached(Target.class, this::newTarget);
  }

  /// Columns are matched by number. One that has been dropped since is left out, and one that has
  /// been added is left as it is.
  private Target newTarget(TableVersion then) {
    int oid = then.relation().oid();
    var now = new TableVersion(inquiry.catalog(), oid);
    List<Attribute> attributes = then.relation().attributes();
    List<Integer> numbers =
        AttributeRow.ofRelation(inquiry.catalog().system(), oid).stream()
            .filter(
                column ->
                    column.number() > 0
                        && column.number() <= attributes.size()
                        && !column.isDropped()
                        && !column.isGenerated())
            .map(AttributeRow::number)
            .sorted()
            .toList();
    UndoTable table =
        tables.computeIfAbsent(
            List.of(oid, numbers),
            _ -> {
              var made = new UndoTable(tables.size() + 1, now, numbers, text);
              emit(made.declaration());
              return made;
            });
    List<Attribute> columns = numbers.stream().map(number -> attributes.get(number - 1)).toList();
    List<Integer> identities = UndoTable.identityColumns(now);
    return new Target(
        table,
        columns,
        attributes.stream()
            .filter(column -> !column.dropped() && isInUniqueKey(now, column))
            .toList(),
        columns.stream().filter(column -> identities.contains(column.number())).toList());
  }

  private static boolean isInUniqueKey(TableVersion table, Attribute column) {
    return IndexRow.ofTable(table.catalog().system(), table.relation().oid()).stream()
        .filter(index -> index.isUnique() || index.isExclusion())
        .anyMatch(
            index ->
                index.predicateTree().isPresent()
                    || Arrays.stream(index.attributes())
                        .anyMatch(number -> number == 0 || number == column.number()));
  }

  private void emit(String sql) {
    emit(encoding.toClient(sql));
  }

  private void emit(byte[] bytes) {
    try {
      out.write(bytes);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
