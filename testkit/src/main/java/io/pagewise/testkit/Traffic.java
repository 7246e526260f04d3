package io.pagewise.testkit;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.Semaphore;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// Sessions that change a server concurrently, in every way that leaves a different kind of WAL
/// record. Each draws its statements from a seed; how they interleave is up to the server.
public final class Traffic implements AutoCloseable {
  /// Run this first.
  public static final String SCHEMA =
      """
      CREATE TABLE accounts (id int PRIMARY KEY, branch int, balance bigint, note text) WITH (fillfactor = 90);
      INSERT INTO accounts SELECT n, n % 7, 0, 'account ' || n FROM generate_series(1, 3000) n;
      CREATE INDEX ON accounts (branch);
      CREATE TABLE events (id serial PRIMARY KEY, kind int, label text);
      CREATE INDEX ON events (kind);
      CREATE TABLE queue (id bigserial, label text);
      CREATE INDEX ON queue (label);
      CREATE TABLE documents (id int PRIMARY KEY, body text, tags int[]);
      CREATE INDEX ON documents USING gin (tags);
      CREATE INDEX ON documents USING hash (id);
      CREATE INDEX ON documents USING brin (id);
      CREATE TABLE parts (id int, side int) PARTITION BY LIST (side);
      CREATE TABLE parts_0 PARTITION OF parts FOR VALUES IN (0);
      CREATE TABLE parts_1 PARTITION OF parts FOR VALUES IN (1);
      INSERT INTO parts SELECT n, n % 2 FROM generate_series(1, 200) n;
      CREATE TABLE staging (n int PRIMARY KEY);
      CREATE TABLE ledger (n int);
      CREATE UNLOGGED TABLE volatile (n int PRIMARY KEY);
      INSERT INTO volatile SELECT generate_series(1, 500);
      CREATE TABLE untouched AS SELECT n, md5(n::text) FROM generate_series(1, 2000) n;
      VACUUM ANALYZE;
      """;

  /// In these, `#` stands for a random account and `@` for the session's number.
  private static final List<String> STATEMENTS =
      List.of(
          "UPDATE accounts SET balance = balance + 1 WHERE id BETWEEN # AND # + 15",
          "UPDATE accounts SET branch = (branch + 1) % 7 WHERE id % 60 = # % 60",
          "UPDATE accounts SET note = repeat('n', # % 90) WHERE id BETWEEN # AND # + 10",
          "DELETE FROM accounts WHERE id BETWEEN # AND # + 20",
          "INSERT INTO accounts SELECT n, n % 7, n, NULL FROM generate_series(#, # + 40) n ON CONFLICT (id) DO UPDATE SET balance = accounts.balance + 2",
          "BEGIN; DELETE FROM accounts WHERE id % 97 = # % 97; INSERT INTO ledger VALUES (-#); ROLLBACK",
          "BEGIN; INSERT INTO ledger VALUES (#); SAVEPOINT a; DELETE FROM ledger; ROLLBACK TO a; UPDATE accounts SET balance = 5 WHERE id = #; RELEASE a; COMMIT",
          "BEGIN; SELECT FROM accounts WHERE id < 30 FOR KEY SHARE; SELECT pg_sleep(0.003); COMMIT",
          "BEGIN; UPDATE accounts SET balance = # WHERE id = # % 30; SELECT pg_sleep(0.003); COMMIT",
          "BEGIN; SELECT FROM accounts WHERE id BETWEEN # AND # + 9 FOR SHARE; SAVEPOINT a; UPDATE accounts SET balance = 1 WHERE id BETWEEN # AND # + 9; COMMIT",
          "COPY events (kind) FROM PROGRAM 'seq # 3200 | head -150 | cut -c1'",
          "DELETE FROM events WHERE id % 5 = # % 5 AND kind = # % 10",
          "DELETE FROM events WHERE id > (SELECT max(id) - 400 FROM events); VACUUM events",
          "INSERT INTO queue (label) SELECT lpad(nextval('queue_id_seq')::text, 9, '0') || (SELECT string_agg(md5(n || '#' || i), '') FROM generate_series(1, 12) i) FROM generate_series(1, 25) n",
          "INSERT INTO queue (label) SELECT repeat('q', 40) || (SELECT string_agg(md5(i::text), '') FROM generate_series(1, 40) i) FROM generate_series(1, 30)",
          "DELETE FROM queue WHERE id < (SELECT max(id) - 40 FROM queue); VACUUM queue",
          "INSERT INTO documents SELECT # % 40, string_agg(md5(n || '#'), '') || repeat('z', #), ARRAY[#, @] FROM generate_series(1, 200) n ON CONFLICT (id) DO UPDATE SET body = excluded.body, tags = excluded.tags",
          "UPDATE parts SET side = 1 - side WHERE id % 20 = # % 20",
          "BEGIN; TRUNCATE staging; COPY staging FROM PROGRAM 'seq 1 $((# / 5))' (FREEZE); COMMIT",
          "INSERT INTO volatile VALUES (#) ON CONFLICT DO NOTHING",
          "BEGIN; INSERT INTO ledger VALUES (#); CREATE TEMP SEQUENCE s; ROLLBACK",
          "BEGIN; INSERT INTO ledger VALUES (#); SAVEPOINT a; INSERT INTO ledger VALUES (1); PREPARE TRANSACTION 'p@'; COMMIT PREPARED 'p@'",
          "BEGIN; INSERT INTO ledger VALUES (-#); PREPARE TRANSACTION 'p@'; ROLLBACK PREPARED 'p@'",
          "DROP TABLE IF EXISTS made_@; CREATE TABLE made_@ AS SELECT n FROM generate_series(1, # / 4) n; CREATE INDEX ON made_@ (n); ALTER TABLE made_@ ADD extra int DEFAULT #",
          "VACUUM (INDEX_CLEANUP on) accounts",
          "VACUUM (FREEZE) accounts, documents",
          "ANALYZE ledger");

  /// Deadlocks and rows that moved are normal when sessions collide.
  private static final Set<String> COLLISIONS = Set.of("40P01", "40001");

  private static final int SESSIONS = 3;
  private static final int UNLIMITED = 1_000_000;

  private final PostgresServer server;
  private final Semaphore allowed = new Semaphore(0);
  private final Semaphore completed = new Semaphore(0);
  private final List<Thread> sessions = new ArrayList<>();
  private volatile boolean stopping;
  private volatile @Nullable Exception failure;

  public Traffic(PostgresServer server, long seed) {
    this.server = server;
    for (int i = 0; i < SESSIONS; i++) {
      int session = i;
      sessions.add(
          Thread.ofPlatform()
              .daemon()
              .start(() -> work(session, new Random(seed * SESSIONS + session))));
    }
  }

  /// Runs some statements and an action at the same time, and waits for both.
  public <T> T during(int statements, Supplier<T> action) {
    allowed.release(statements);
    T result = action.get();
    await(statements);
    return result;
  }

  /// Runs some statements, and then crashes the server in the midst of others.
  public void crashAfter(int statements) {
    allowed.release(UNLIMITED);
    await(statements);
    server.crash();
  }

  private void await(int statements) {
    completed.acquireUninterruptibly(statements);
    if (failure != null) {
      throw new IllegalStateException("a session failed", failure);
    }
  }

  @Override
  public void close() {
    stopping = true;
    allowed.release(SESSIONS);
    for (Thread session : sessions) {
      try {
        session.join();
      } catch (InterruptedException _) {
        Thread.currentThread().interrupt();
      }
    }
  }

  private void work(int session, Random random) {
    try (Connection connection = server.connect();
        java.sql.Statement statement = connection.createStatement()) {
      statement.execute("SET deadlock_timeout = 5");
      for (allowed.acquireUninterruptibly(); !stopping; allowed.acquireUninterruptibly()) {
        String script = STATEMENTS.get(random.nextInt(STATEMENTS.size()));
        run(
            statement,
            script
                .replace("#", Integer.toString(1 + random.nextInt(3000)))
                .replace("@", Integer.toString(session)));
        completed.release();
      }
    } catch (SQLException | RuntimeException e) {
      failure = e;
      completed.release(UNLIMITED);
    }
  }

  private static void run(java.sql.Statement statement, String script) throws SQLException {
    try {
      for (String sql : script.split("; ", -1)) {
        statement.execute(sql);
      }
    } catch (SQLException e) {
      if (!COLLISIONS.contains(e.getSQLState())) {
        throw e;
      }
      statement.execute("ROLLBACK");
    }
  }
}
