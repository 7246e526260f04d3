package io.pagewise.pages.change;

/// What a transaction did to a table as a whole. Of several, the last in this order counts.
public enum Ddl {
  ALTER,
  TRUNCATE,
  CREATE,
  DROP
}
