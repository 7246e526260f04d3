package io.pagewise.extensions;

import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.error.SqlState;
import io.pagewise.types.error.Stoppable;
import io.pagewise.types.value.InputText;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/// Reads the lists of numbers in the text of vectors and cubes.
public final class FloatLists {
  private FloatLists() {}

  /// Raises the errors of the type `name` for its whole `text`.
  public static <T> List<T> parse(
      String list, String name, String text, Function<String, T> number) {
    try {
      return Stoppable.toList(Stream.of(list.split(",", -1)).map(number));
    } catch (PagewiseException e) {
      throw e.state() == SqlState.INVALID_TEXT_REPRESENTATION ? InputText.invalid(name, text) : e;
    }
  }
}
