package io.pagewise.storage.type;

/// The session settings that shape the text forms of values.
public final class TypeSettings {
  private TypeSettings() {}

  /// PostgreSQL's defaults, in UTC.
  public static TypeSettings defaults() {
    return new TypeSettings();
  }
}
