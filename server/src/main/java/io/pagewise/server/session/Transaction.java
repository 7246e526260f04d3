package io.pagewise.server.session;

import io.pagewise.server.setting.SettingValues;
import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.error.SqlState;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/// Where a session stands in its transaction. The source is never written, so all that a
/// transaction holds is settings, temporary tables, portals and the state that clients see.
public final class Transaction {
  public enum Status {
    IDLE,
    /// Open until the end of the query string, or the next Sync.
    IMPLICIT,
    BLOCK,
    FAILED
  }

  private record Savepoint(String name, SessionContext.State settings, long portals) {}

  private final SessionContext context;
  private final Portals portals;
  private final Runnable onMove;
  private final Runnable onEnd;
  private final List<Savepoint> savepoints = new ArrayList<>();
  private Savepoint start;
  private volatile Status status = Status.IDLE;

  /// @param onMove run when a transaction begins at another point than the one before ended at
  Transaction(SessionContext context, Portals portals, Runnable onMove, Runnable onEnd) {
    this.onEnd = onEnd;
    this.onMove = onMove;
    this.context = context;
    this.portals = portals;
    start = mark("");
  }

  public Status status() {
    return status;
  }

  boolean inBlock() {
    return status == Status.BLOCK || status == Status.FAILED;
  }

  /// Makes sure that a transaction is open.
  void enter() {
    if (status == Status.IDLE) {
      if (context.beginTransaction()) {
        onMove.run();
      }
      start = mark("");
      status = Status.IMPLICIT;
    }
  }

  /// Commits, unless a block is open.
  void finishImplicit() {
    if (status == Status.IMPLICIT) {
      end(true);
    }
  }

  void fail() {
    if (status == Status.IMPLICIT) {
      end(false);
    } else if (status == Status.BLOCK) {
      status = Status.FAILED;
      context.restore((savepoints.isEmpty() ? start : savepoints.getLast()).settings());
    }
  }

  void begin(Map<String, String> modes) {
    if (inBlock()) {
      context.warn(
          new PagewiseException(
              SqlState.ACTIVE_SQL_TRANSACTION, "there is already a transaction in progress"));
    }
    status = Status.BLOCK;
    modes.forEach((name, value) -> context.set(name, value, true));
  }

  /// Runs COMMIT or ROLLBACK, and returns the tag of what came of it.
  String finish(boolean commit, boolean chain) {
    if (chain) {
      requireBlock(commit ? "COMMIT AND CHAIN" : "ROLLBACK AND CHAIN");
    } else if (!inBlock()) {
      context.warn(
          new PagewiseException(
              SqlState.NO_ACTIVE_SQL_TRANSACTION, "there is no transaction in progress"));
    }
    boolean commits = commit && status != Status.FAILED;
    SettingValues before = context.values();
    end(commits);
    if (chain) {
      enter();
      begin(
          SessionContext.TRANSACTION_MODES.stream()
              .collect(Collectors.toMap(mode -> mode, before::get)));
    }
    return commits ? "COMMIT" : "ROLLBACK";
  }

  void savepoint(String name) {
    requireBlock("SAVEPOINT");
    savepoints.add(mark(name));
  }

  void release(String name) {
    requireBlock("RELEASE SAVEPOINT");
    savepoints.subList(find(name), savepoints.size()).clear();
  }

  void rollBackTo(String name) {
    requireBlock("ROLLBACK TO SAVEPOINT");
    savepoints.subList(find(name) + 1, savepoints.size()).clear();
    undo(savepoints.getLast());
    status = Status.BLOCK;
  }

  void requireBlock(String command) {
    if (!inBlock()) {
      throw outsideBlock(command);
    }
  }

  static PagewiseException outsideBlock(String command) {
    return new PagewiseException(
        SqlState.NO_ACTIVE_SQL_TRANSACTION, command + " can only be used in transaction blocks");
  }

  private void end(boolean commit) {
    if (commit) {
      context.commit();
    } else {
      undo(start);
    }
    portals.closeAllButHeld();
    savepoints.clear();
    status = Status.IDLE;
    context.endTransaction(!portals.isEmpty());
    onEnd.run();
  }

  private void undo(Savepoint savepoint) {
    context.restore(savepoint.settings());
    portals.closeSince(savepoint.portals());
  }

  private Savepoint mark(String name) {
    return new Savepoint(name, context.state(), portals.opened());
  }

  private int find(String name) {
    for (int i = savepoints.size() - 1; i >= 0; i--) {
      if (savepoints.get(i).name().equals(name)) {
        return i;
      }
    }
    throw new PagewiseException(
        SqlState.INVALID_SAVEPOINT_SPECIFICATION, "savepoint \"" + name + "\" does not exist");
  }
}
