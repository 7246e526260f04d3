package io.pagewise.sql.bind.context;

import io.pagewise.engine.runtime.SessionState;
import io.pagewise.sql.syntax.Limits;
import io.pagewise.types.error.Stoppable;
import java.util.function.Supplier;

/// Where the binder stands in one statement: in which query, for whom, and how deep.
public final class Place {
  /// Bounds the work for forms that read an operand twice, when they are nested.
  private static final int MAX_NODES = 2 * Limits.TOKENS;

  private Scope scope = new Scope(null);
  private Environment environment;
  private int depth;
  private int nodes;

  public Place(SessionState session) {
    this.environment =
        new Environment(session.searchPath(), session.role(), session.role(), null, null, false);
  }

  public Scope scope() {
    return scope;
  }

  public Environment environment() {
    return environment;
  }

  public <T> T in(Clause clause, Supplier<T> action) {
    Clause outer = scope.clause();
    scope.setClause(clause);
    T result = action.get();
    scope.setClause(outer);
    return result;
  }

  public <T> T within(Scope inner, Supplier<T> action) {
    return within(inner, environment, action);
  }

  public <T> T within(Scope inner, Environment innerEnvironment, Supplier<T> action) {
    Scope outer = scope;
    Environment outerEnvironment = environment;
    int outerDepth = depth;
    enter();
    scope = inner;
    environment = innerEnvironment;
    try {
      return action.get();
    } finally {
      scope = outer;
      environment = outerEnvironment;
      depth = outerDepth;
    }
  }

  public void enter() {
    if (++depth > Limits.DEPTH) {
      throw Limits.tooDeep();
    }
    if (++nodes > MAX_NODES) {
      throw Limits.tooLong(MAX_NODES, "parts once it is spelled out");
    }
    Stoppable.checkAfter(nodes);
  }

  public void leave() {
    depth--;
  }
}
