package io.pagewise.server.session;

import io.pagewise.optimizer.Planner;
import io.pagewise.pages.catalog.Catalog;
import io.pagewise.sql.bind.Binder;
import io.pagewise.sql.query.BoundQuery;
import io.pagewise.sql.syntax.Statement;
import io.pagewise.types.cache.BoundedCache;
import io.pagewise.types.cache.RetainedSize;
import io.pagewise.types.cache.SharedBudget;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// One database of the source, and the queries that its sessions share. The catalog never changes,
/// so a bound query stays right for as long as its key does.
final class ServedDatabase {
  private static final long MOST_QUERY_BYTES = 64L << 20;

  record Key(String sql, List<Integer> parameterTypes, SessionContext.Scope scope) {}

  private final Catalog catalog;
  private final int threads;
  private final long cacheBytes;
  private final SharedBudget<Key, CompiledQuery>.Part queries;
  private @Nullable Planner planner;

  ServedDatabase(
      Catalog catalog, int threads, long cacheBytes, SharedBudget<Key, CompiledQuery> budget) {
    this.queries = budget.newPart();
    this.catalog = catalog;
    this.threads = threads;
    this.cacheBytes = cacheBytes;
  }

  /// A budget for the queries of all databases, in all snapshots.
  static SharedBudget<Key, CompiledQuery> newBudget() {
    return new SharedBudget<>(BoundedCache.heapShare(32, MOST_QUERY_BYTES));
  }

  Catalog catalog() {
    return catalog;
  }

  synchronized Planner planner() {
    if (planner == null) {
      planner = new Planner(catalog, threads, cacheBytes);
    }
    return planner;
  }

  CompiledQuery compile(
      Statement.Select select, List<Integer> parameterTypes, SessionContext session) {
    if (!session.scope().temporary().isEmpty() || select.text().isEmpty()) {
      return new CompiledQuery(this, new Binder(catalog, session).bind(select, parameterTypes));
    }
    var key = new Key(select.text(), parameterTypes, session.scope());
    CompiledQuery known = queries.find(key);
    if (known != null) {
      // Binding gave these warnings to another statement.
      for (int collation : known.bound().orderings()) {
        catalog.types().collations().get(collation).versionWarning().ifPresent(session::warn);
      }
      return known;
    }
    BoundQuery bound = new Binder(catalog, session).bind(select, parameterTypes);
    if (bound.settingsDependent()) {
      return new CompiledQuery(this, bound);
    }
    var query = new CompiledQuery(this, bound, grown -> keep(key, grown));
    keep(key, query);
    return query;
  }

  private void keep(Key key, CompiledQuery query) {
    queries.put(key, query, RetainedSize.of(key) + query.bytes());
  }

  /// Whether a query of this weight may outlive its execution.
  boolean mayKeep(long bytes) {
    return queries.admits(bytes);
  }
}
