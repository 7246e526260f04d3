package io.pagewise.types.error;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/// An error for the user, with the fields of PostgreSQL's error response.
public final class PagewiseException extends RuntimeException {
  private final SqlState state;
  private @Nullable String detail;
  private @Nullable String hint;
  private @Nullable String code;
  private @Nullable String place;
  private int position;

  public PagewiseException(SqlState state, String message) {
    super(message);
    this.state = state;
  }

  public PagewiseException(SqlState state, String message, Throwable cause) {
    super(message, cause);
    this.state = state;
  }

  /// A missing feature, which names itself: `unsupported("TABLESAMPLE")`.
  public static PagewiseException unsupported(String feature) {
    return new PagewiseException(SqlState.FEATURE_NOT_SUPPORTED, feature + " is not supported");
  }

  public PagewiseException withDetail(String detail) {
    this.detail = detail;
    return this;
  }

  /// Adds the next step that the user should take.
  public PagewiseException withHint(String hint) {
    this.hint = hint;
    return this;
  }

  /// Points at a character of the SQL text, counted from 1, unless a place is already known.
  public PagewiseException at(int position) {
    if (this.position == 0) {
      this.position = position;
    }
    return this;
  }

  /// Gives it the SQLSTATE that a user's function chose, whatever its [#state].
  public PagewiseException withCode(String code) {
    this.code = code;
    return this;
  }

  /// Notes where it arose outside the statement's text, such as in which function. The innermost
  /// place counts, and a position in that place's text is dropped.
  public PagewiseException inPlace(String where) {
    place = place == null ? where : place;
    position = 0;
    return this;
  }

  public String code() {
    return code != null ? code : state.code();
  }

  public Optional<String> context() {
    return Optional.ofNullable(place);
  }

  public SqlState state() {
    return state;
  }

  public String message() {
    return String.valueOf(getMessage());
  }

  public @Nullable String detail() {
    return detail;
  }

  public @Nullable String hint() {
    return hint;
  }

  /// The place in the SQL text, or 0 if there is none.
  public int position() {
    return position;
  }
}
