package io.pagewise.pages.redo;

/// What a statement can do to a table's rows.
public enum RowOperation {
  INSERT,
  UPDATE,
  DELETE,
  TRUNCATE
}
