package io.pagewise.types.codec;

import java.util.List;

/// What the codec of an extension's type also is, if the type has modifiers of its own.
public interface ModifierSyntax {
  /// @param words what stands between the commas in `geometry(Point,4326)`
  int parseModifier(List<String> words);

  /// With its parentheses.
  String formatModifier(int modifier);
}
