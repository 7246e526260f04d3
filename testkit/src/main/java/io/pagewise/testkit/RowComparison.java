package io.pagewise.testkit;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// Compares the rows of two answers to one statement.
final class RowComparison {
  private static final int FLOAT4 = 700;
  private static final int FLOAT8 = 701;
  private static final int ROWS_SHOWN = 5;
  private static final int CHARACTERS_SHOWN = 2000;
  private static final Pattern QUOTED =
      Pattern.compile(
          "(?s)\\b[eE]'(?:[^'\\\\]++|\\\\.|'')*+'|'[^']*+'|\"[^\"]*+\"|--[^\n]*+|/\\*.*?\\*/|(\\$(?:[A-Za-z_]\\w*)?\\$).*?\\1");
  private static final Pattern ORDER_BY = Pattern.compile("(?i)\\border\\s+by\\b");
  private static final Pattern SUMMING =
      Pattern.compile("(?i)\\b(sum|avg|corr|variance|(stddev|var_|covar_|regr_)\\w*)\\s*\\(");

  private final boolean ordered;

  /// For each column, the relative difference that is allowed.
  private final double[] tolerances;

  RowComparison(List<Integer> types, String sql) {
    String code = QUOTED.matcher(sql).replaceAll(" ");
    boolean sums = SUMMING.matcher(code).find();
    ordered = ORDER_BY.matcher(outsideParentheses(code)).find();
    tolerances =
        types.stream()
            .mapToDouble(type -> sums && (type == FLOAT4 || type == FLOAT8) ? 1e-9 : 0)
            .toArray();
  }

  Optional<String> difference(
      List<List<@Nullable String>> expected, List<List<@Nullable String>> actual) {
    List<List<@Nullable String>> left = expected.stream().sorted(this::compare).toList();
    List<List<@Nullable String>> right = actual.stream().sorted(this::compare).toList();
    var missing = new ArrayList<List<@Nullable String>>();
    var extra = new ArrayList<List<@Nullable String>>();
    for (int l = 0, r = 0; l < left.size() || r < right.size(); ) {
      if (l < left.size() && r < right.size() && matches(left.get(l), right.get(r))) {
        l++;
        r++;
      } else if (r == right.size() || (l < left.size() && compare(left.get(l), right.get(r)) < 0)) {
        missing.add(left.get(l++));
      } else {
        extra.add(right.get(r++));
      }
    }
    if (!missing.isEmpty() || !extra.isEmpty()) {
      return Optional.of(
          "expected %d rows, got %d%s%s"
              .formatted(
                  left.size(), right.size(), show("missing", missing), show("extra", extra)));
    }
    for (int row = 0; ordered && row < expected.size(); row++) {
      if (!matches(expected.get(row), actual.get(row))) {
        return Optional.of(
            "the order differs at row %d: expected %s, got %s"
                .formatted(row + 1, expected.get(row), actual.get(row)));
      }
    }
    return Optional.empty();
  }

  private boolean matches(List<@Nullable String> left, List<@Nullable String> right) {
    return IntStream.range(0, tolerances.length)
        .allMatch(column -> close(left.get(column), right.get(column), tolerances[column]));
  }

  private static boolean close(@Nullable String left, @Nullable String right, double tolerance) {
    if (left == null || right == null || tolerance == 0 || left.equals(right)) {
      return Objects.equals(left, right);
    }
    double expected = Double.parseDouble(left);
    return Double.isFinite(expected)
        && Math.abs(expected - Double.parseDouble(right)) <= tolerance * Math.abs(expected);
  }

  /// Exact columns come first, so that rounding cannot pair the wrong rows.
  private int compare(List<@Nullable String> left, List<@Nullable String> right) {
    int inexact = 0;
    for (int column = 0; column < tolerances.length; column++) {
      String a = left.get(column);
      String b = right.get(column);
      if (close(a, b, tolerances[column])) {
        continue;
      }
      if (tolerances[column] == 0) {
        return a == null ? -1 : b == null ? 1 : a.compareTo(b);
      }
      if (inexact == 0) {
        inexact =
            a == null
                ? -1
                : b == null ? 1 : Double.compare(Double.parseDouble(a), Double.parseDouble(b));
      }
    }
    return inexact;
  }

  private static String show(String label, List<List<@Nullable String>> rows) {
    return rows.stream()
        .limit(ROWS_SHOWN)
        .map(String::valueOf)
        .map(
            row ->
                "\n  %s (of %d): %s"
                    .formatted(
                        label,
                        rows.size(),
                        row.substring(0, Math.min(row.length(), CHARACTERS_SHOWN))))
        .collect(Collectors.joining());
  }

  private static String outsideParentheses(String code) {
    var outside = new StringBuilder();
    int depth = 0;
    for (int at = 0; at < code.length(); at++) {
      char next = code.charAt(at);
      depth += next == '(' ? 1 : next == ')' ? -1 : 0;
      outside.append(depth == 0 ? next : ' ');
    }
    return outside.toString();
  }
}
