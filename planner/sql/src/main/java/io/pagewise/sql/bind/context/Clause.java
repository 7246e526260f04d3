package io.pagewise.sql.bind.context;

/// Where an expression stands, which decides the kinds of call that it may hold.
public enum Clause {
  SELECT("SELECT", true, true, true),
  ORDER_BY("ORDER BY", true, true, true),
  GROUP_BY("GROUP BY", false, false, true),
  HAVING("HAVING", true, false, false),
  WHERE("WHERE", false, false, false),
  JOIN("JOIN conditions", false, false, false),
  FROM_SUBQUERY("FROM clause of their own query level", false, false, false),
  FROM_FUNCTION("functions in FROM", false, false, true),
  HISTORY("points in time and the arguments of pagewise functions", false, false, false),
  FILTER("FILTER", false, false, false),
  WINDOW("window definitions", true, false, true),
  FRAME("window frames", false, false, false),
  LIMIT("LIMIT", false, false, false),
  OFFSET("OFFSET", false, false, false),
  VALUES("VALUES", false, false, false),
  EXECUTE("EXECUTE parameters", false, false, false);

  private final String description;
  private final boolean takesAggregates;
  private final boolean takesWindows;
  private final boolean takesSets;

  Clause(String description, boolean takesAggregates, boolean takesWindows, boolean takesSets) {
    this.description = description;
    this.takesAggregates = takesAggregates;
    this.takesWindows = takesWindows;
    this.takesSets = takesSets;
  }

  public String description() {
    return description;
  }

  public boolean takesAggregates() {
    return takesAggregates;
  }

  public boolean takesWindows() {
    return takesWindows;
  }

  public boolean takesSets() {
    return takesSets;
  }
}
