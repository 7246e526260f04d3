package io.pagewise.server.temporary;

import io.pagewise.engine.runtime.QueryContext;
import io.pagewise.engine.spill.HeldRows;
import io.pagewise.engine.vector.Batch;
import io.pagewise.server.format.CopyFormat;
import io.pagewise.server.format.CopyReader;
import io.pagewise.sql.bind.context.TemporaryRelations;
import io.pagewise.sql.parse.ChangeParser;
import io.pagewise.sql.query.Query;
import io.pagewise.sql.syntax.Change;
import io.pagewise.sql.syntax.Expression;
import io.pagewise.sql.syntax.QueryExpression;
import io.pagewise.sql.syntax.Statement;
import io.pagewise.types.codec.TypeRef;
import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.error.SqlState;
import io.pagewise.types.system.TypeKind;
import java.io.InputStream;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/// Runs a session's statements about temporary tables and views, and owns their storage.
public final class Temporaries implements AutoCloseable {
  private static final int MOST_RELATIONS = 1000;
  private static final String UPLOAD = "\0upload";

  /// What one execution of a statement brings.
  public interface Input {
    /// Runs the statement's [#query].
    void runQuery(Consumer<Batch> out);

    /// The types and names of that query's columns.
    Query boundQuery();

    /// Asks the client for the data of a COPY.
    InputStream upload(int columns, boolean binary);
  }

  private final Workshop workshop;
  private final Set<HeldRows> storages = new HashSet<>();

  public Temporaries(Workshop workshop) {
    this.workshop = workshop;
  }

  /// Whether a write is about temporary objects alone. To drop what does not exist writes nothing.
  public boolean isTemporary(Statement.Write write) {
    List<String> name = write.target();
    return write.temporary()
        || isTemporary(name)
        || (write.commandName().startsWith("DROP") && !name.isEmpty() && !workshop.isStored(name));
  }

  private boolean isTemporary(List<String> name) {
    return name.size() == 1
        ? workshop.schema().has(name.getFirst())
        : name.size() == 2 && name.getFirst().equals("pg_temp");
  }

  /// The query whose rows a statement writes, if it has one.
  public Optional<QueryExpression> query(Statement.Write write, List<Integer> parameterTypes) {
    if (!isTemporary(write)) {
      return Optional.empty();
    }
    return Optional.ofNullable(
        switch (ChangeParser.parse(write)) {
          case Change.CreateAs create -> create.query();
          case Change.Insert insert -> insertion(table(write.target()), insert, parameterTypes);
          case Change.Alter alter -> new ChangeQueries(table(write.target())).alter(alter);
          default -> null;
        });
  }

  private QueryExpression insertion(
      TemporaryTable table, Change.Insert insert, List<Integer> parameterTypes) {
    return new ChangeQueries(table)
        .insert(
            insert,
            source -> workshop.bind(source, parameterTypes, _ -> {}).query().outputs().size());
  }

  /// Returns the statement's tag.
  public String run(Statement.Write write, Input input) {
    if (!isTemporary(write)) {
      throw write.refusal();
    }
    List<String> name = write.target();
    String command = write.commandName();
    switch (ChangeParser.parse(write)) {
      case Change.CreateTable create when mayCreate(name, create.ifAbsent()) ->
          create(name.getLast(), create);
      case Change.CreateAs create when mayCreate(name, create.ifAbsent()) -> {
        return createAs(name.getLast(), create, input);
      }
      case Change.CreateView create -> createView(name, create);
      case Change.Insert insert -> {
        return "INSERT 0 " + insert(fresh(name), insert.columns(), input::runQuery);
      }
      case Change.Alter alter -> {
        var writer = new TableWriter(fresh(name), true, !alter.values().isEmpty());
        input.runQuery(writer);
        return command + " " + writer.finish(workshop);
      }
      case Change.CopyIn copy -> {
        return "COPY " + copy(fresh(name), copy, input);
      }
      case Change.Drop drop -> drop(drop, write);
      case Change.Truncate truncate -> {
        requireTemporary(truncate.names(), write);
        truncate.names().stream()
            .map(this::table)
            .forEach(table -> put(table.with(newRows(table.types()))));
      }
      case Change.Upkeep _ -> table(name);
      case Change.CreateAs _ -> {
        return "CREATE TABLE AS";
      }
      case Change.CreateTable _ -> {}
    }
    return command;
  }

  private void requireTemporary(List<List<String>> names, Statement.Write write) {
    if (names.stream().anyMatch(name -> !isTemporary(name) && workshop.isStored(name))) {
      throw write.refusal();
    }
  }

  private TemporaryTable table(List<String> name) {
    TemporaryTable table = workshop.schema().tables.get(name.getLast());
    if (table != null) {
      return table;
    }
    throw workshop.schema().has(name.getLast())
        ? PagewiseException.unsupported("writing to a temporary view")
        : new PagewiseException(
            SqlState.UNDEFINED_TABLE, "relation \"" + String.join(".", name) + "\" does not exist");
  }

  /// A table to write to, in storage that is not mostly dead rows.
  private TemporaryTable fresh(List<String> name) {
    TemporaryTable table = table(name);
    if (table.rows().isWornOut()) {
      HeldRows.Edit copy = newRows(table.types()).edit();
      workshop.run(ChangeQueries.all(table.name()), copy::add);
      put(table.with(copy.finish()));
    }
    return table(name);
  }

  private void put(TemporaryTable table) {
    workshop.replace(workshop.schema().with(table));
  }

  private HeldRows.Version newRows(List<TypeRef> types) {
    QueryContext context = workshop.newStorage();
    if (types.stream()
        .anyMatch(type -> context.types().get(type.oid()).typtype() == TypeKind.PSEUDO)) {
      context.close();
      throw new PagewiseException(
          SqlState.INVALID_TABLE_DEFINITION, "a column cannot have a pseudo-type");
    }
    var storage = new HeldRows(types, context);
    storages.add(storage);
    return storage.empty();
  }

  private boolean mayCreate(List<String> name, boolean ifAbsent) {
    workshop.checkMayCreate();
    TemporarySchema schema = workshop.schema();
    if (name.size() > 1 && !isTemporary(name)) {
      throw new PagewiseException(
          SqlState.INVALID_TABLE_DEFINITION,
          "cannot create temporary relation in non-temporary schema");
    }
    if (schema.tables.size() + schema.views.size() >= MOST_RELATIONS) {
      throw new PagewiseException(
              SqlState.PROGRAM_LIMIT_EXCEEDED,
              "a session has at most " + MOST_RELATIONS + " temporary tables and views")
          .withHint("Drop those that it no longer needs.");
    }
    String exists = "relation \"" + name.getLast() + "\" already exists";
    if (schema.has(name.getLast()) && !ifAbsent) {
      throw new PagewiseException(SqlState.DUPLICATE_TABLE, exists);
    }
    if (schema.has(name.getLast())) {
      workshop.notice(exists + ", skipping");
    }
    return !schema.has(name.getLast());
  }

  private void create(String name, Change.CreateTable create) {
    List<TemporaryTable.Column> columns =
        create.columns().stream()
            .map(
                one ->
                    new TemporaryTable.Column(
                        one.name(),
                        workshop.resolve(one.type()),
                        one.notNull(),
                        one.initial(),
                        one.serial()))
            .toList();
    TemporaryTable table =
        define(name, columns, create.uniqueKeys(), create.checks(), create.onCommit());
    table.keys().forEach(key -> table.columns(key.columns));
    workshop.bind(
        insertion(table, new Change.Insert(List.of(), null), List.of()), List.of(), _ -> {});
    put(table);
  }

  private TemporaryTable define(
      String name,
      List<TemporaryTable.Column> columns,
      List<List<String>> keys,
      List<Expression> checks,
      Change.OnCommit onCommit) {
    TemporaryTable.requireDistinct(columns.stream().map(TemporaryTable.Column::name).toList());
    return new TemporaryTable(
        name,
        columns,
        keys.stream().map(UniqueKey::new).toList(),
        checks,
        onCommit,
        new AtomicLong(),
        newRows(columns.stream().map(TemporaryTable.Column::type).toList()));
  }

  private static List<String> names(Query query, List<String> given) {
    if (given.size() > query.outputs().size()) {
      throw new PagewiseException(SqlState.SYNTAX_ERROR, "too many column names were specified");
    }
    return Stream.concat(
            given.stream(), query.outputs().stream().skip(given.size()).map(Query.Output::name))
        .toList();
  }

  private String createAs(String name, Change.CreateAs create, Input input) {
    Query query = input.boundQuery();
    List<String> names = names(query, create.columns());
    List<TemporaryTable.Column> columns =
        IntStream.range(0, names.size())
            .mapToObj(
                i ->
                    new TemporaryTable.Column(
                        names.get(i), query.types().get(i), false, null, false))
            .toList();
    var writer =
        new TableWriter(
            define(name, columns, List.of(), List.of(), create.onCommit()), false, true);
    if (create.tag() == null) {
      input.runQuery(writer);
    }
    long count = writer.finish(workshop);
    return create.tag() == null ? "SELECT " + count : create.tag();
  }

  private void createView(List<String> name, Change.CreateView create) {
    if (!create.replace() || !workshop.schema().views.containsKey(name.getLast())) {
      mayCreate(name, false);
    }
    Set<String> reads = new HashSet<>();
    List<String> columns =
        names(workshop.bind(create.query(), List.of(), reads::add).query(), create.columns());
    TemporaryTable.requireDistinct(columns);
    if (reads.contains(name.getLast())) {
      throw PagewiseException.unsupported(
          "a temporary view that reads a table or view of its own name");
    }
    var view =
        new TemporarySchema.View(new TemporaryRelations.View(columns, create.query()), reads);
    workshop.replace(workshop.schema().with(name.getLast(), view));
  }

  private long insert(TemporaryTable table, List<String> named, Consumer<Consumer<Batch>> rows) {
    var writer = new TableWriter(table, false, true);
    rows.accept(writer);
    long count = writer.finish(workshop);
    if (table.columns().stream()
        .anyMatch(column -> column.serial() && !named.contains(column.name()))) {
      table.counter().addAndGet(count);
    }
    return count;
  }

  /// The rows are first kept as they came, and then inserted with their defaults and checks.
  private long copy(TemporaryTable table, Change.CopyIn copy, Input input) {
    CopyFormat format = CopyFormat.forInput(copy.options());
    List<TemporaryTable.Column> columns = table.columns(copy.columns());
    List<String> names = columns.stream().map(TemporaryTable.Column::name).toList();
    TemporaryTable upload = define(UPLOAD, columns, List.of(), List.of(), Change.OnCommit.DROP);
    HeldRows.Edit edit = upload.rows().edit();
    new CopyReader(
            format, names, upload.types(), workshop.dialect(), upload.rows().storage().context())
        .read(input.upload(columns.size(), format.kind() == CopyFormat.Kind.BINARY), edit::add);
    put(upload.with(edit.finish()));
    QueryExpression query =
        insertion(table, new Change.Insert(names, ChangeQueries.all(UPLOAD)), List.of());
    long count = insert(table, names, out -> workshop.run(query, out));
    workshop.replace(workshop.schema().without(Set.of(UPLOAD)));
    storages.remove(upload.rows().storage());
    upload.rows().storage().release();
    return count;
  }

  private void drop(Change.Drop drop, Statement.Write write) {
    requireTemporary(drop.names(), write);
    TemporarySchema schema = workshop.schema();
    String kind = drop.views() ? "view" : "table";
    Set<String> names = new HashSet<>();
    for (List<String> written : drop.names()) {
      String name = written.getLast();
      if (!isTemporary(written) || !schema.has(name)) {
        if (!drop.ifPresent()) {
          throw isTemporary(written)
              ? new PagewiseException(
                  SqlState.UNDEFINED_TABLE, kind + " \"" + name + "\" does not exist")
              : write.refusal();
        }
        workshop.notice(kind + " \"" + name + "\" does not exist, skipping");
      } else if (schema.views.containsKey(name) != drop.views()) {
        throw new PagewiseException(
            SqlState.WRONG_OBJECT_TYPE, "\"" + name + "\" is not a " + kind);
      } else {
        names.add(name);
      }
    }
    Set<String> all = schema.withReaders(names);
    if (!drop.cascade() && all.size() > names.size()) {
      throw new PagewiseException(
              SqlState.DEPENDENT_OBJECTS_STILL_EXIST,
              "cannot drop a " + kind + " because views depend on it")
          .withHint("Add CASCADE to drop all of " + String.join(", ", all) + ".");
    }
    workshop.replace(schema.without(all));
  }

  /// Frees the rows that no rollback can bring back. Call it when a transaction has ended.
  public void sweep() {
    if (storages.isEmpty()) {
      return;
    }
    Set<HeldRows> unused = new HashSet<>(storages);
    workshop.schema().tables.values().forEach(table -> unused.remove(table.rows().storage()));
    storages.removeAll(unused);
    unused.forEach(HeldRows::release);
  }

  @Override
  public void close() {
    storages.forEach(HeldRows::release);
    storages.clear();
  }
}
