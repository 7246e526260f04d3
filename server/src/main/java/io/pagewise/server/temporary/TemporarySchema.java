package io.pagewise.server.temporary;

import io.pagewise.sql.bind.context.Notes;
import io.pagewise.sql.bind.context.TemporaryRelations;
import io.pagewise.sql.syntax.Change;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/// All of a session's temporary tables and views at one moment. It never changes.
public final class TemporarySchema {
  public static final TemporarySchema EMPTY = new TemporarySchema(Map.of(), Map.of());

  /// @param reads the temporary tables and views that it names
  record View(TemporaryRelations.View definition, Set<String> reads) {}

  final Map<String, TemporaryTable> tables;
  final Map<String, View> views;

  private TemporarySchema(Map<String, TemporaryTable> tables, Map<String, View> views) {
    this.tables = tables;
    this.views = views;
  }

  public boolean isEmpty() {
    return tables.isEmpty() && views.isEmpty();
  }

  boolean has(String name) {
    return tables.containsKey(name) || views.containsKey(name);
  }

  public Optional<TemporaryRelations.Definition> find(String name) {
    TemporaryTable table = tables.get(name);
    if (table == null) {
      return Optional.ofNullable(views.get(name)).map(View::definition);
    }
    return Optional.of(
        new TemporaryRelations.Table(
            table.columns().stream().map(one -> new Notes.Field(one.name(), one.type())).toList(),
            table.rows()));
  }

  TemporarySchema with(TemporaryTable table) {
    var more = new HashMap<>(tables);
    more.put(table.name(), table);
    return new TemporarySchema(more, views);
  }

  TemporarySchema with(String name, View view) {
    var more = new HashMap<>(views);
    more.put(name, view);
    return new TemporarySchema(tables, more);
  }

  /// The views that read any of some tables and views, directly or not, and those names themselves.
  Set<String> withReaders(Collection<String> names) {
    Set<String> all = new TreeSet<>(names);
    views.forEach(
        (name, view) -> {
          if (!Collections.disjoint(view.reads, names)) {
            all.add(name);
          }
        });
    return all.size() == Set.copyOf(names).size() ? all : withReaders(all);
  }

  TemporarySchema without(Set<String> names) {
    var rest = new TemporarySchema(new HashMap<>(tables), new HashMap<>(views));
    rest.tables.keySet().removeAll(names);
    rest.views.keySet().removeAll(names);
    return rest.isEmpty() ? EMPTY : rest;
  }

  /// As a commit leaves it.
  public TemporarySchema committed() {
    TemporarySchema result = this;
    for (TemporaryTable table : tables.values()) {
      if (table.onCommit() == Change.OnCommit.DROP) {
        result = result.without(withReaders(List.of(table.name())));
      } else if (table.onCommit() == Change.OnCommit.DELETE && table.rows().count() > 0) {
        result = result.with(table.with(table.rows().storage().empty()));
      }
    }
    return result;
  }
}
