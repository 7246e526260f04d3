package io.pagewise.extensions.ltree;

import io.pagewise.types.collation.Collation;
import io.pagewise.types.error.Stoppable;
import java.util.BitSet;
import java.util.List;
import java.util.stream.Collectors;

/// An `lquery`.
public record LabelPattern(List<Step> steps) {
  /// Matches from `low` to `high` labels in a row. With no choices it is `*`.
  ///
  /// @param counted whether the bounds were written
  public record Step(List<LabelTest> choices, boolean negated, boolean counted, int low, int high) {
    boolean matches(String label, Collation locale) {
      return choices.isEmpty()
          || choices.stream().anyMatch(choice -> choice.matches(label, locale)) != negated;
    }

    @Override
    public String toString() {
      String labels =
          choices.isEmpty()
              ? "*"
              : choices.stream()
                  .map(LabelTest::toString)
                  .collect(Collectors.joining("|", negated ? "!" : "", ""));
      boolean unbounded = high == Labels.MAX_COUNT;
      if (choices.isEmpty() ? low == 0 && unbounded : !counted) {
        return labels;
      }
      return labels
          + "{"
          + (low == high ? low : (low == 0 ? "" : low) + "," + (unbounded ? "" : high))
          + "}";
    }
  }

  boolean matches(Labels path, Collation locale) {
    var reached = new BitSet();
    reached.set(0);
    for (Step step : steps) {
      Stoppable.check();
      var next = new BitSet();
      // The first label from `start` on that the step does not match.
      int end = 0;
      for (int start : reached.stream().toArray()) {
        end = Math.max(end, start);
        while (end < Math.min(path.size(), start + step.high)
            && step.matches(path.all().get(end), locale)) {
          end++;
        }
        if (start + step.low <= end) {
          next.set(start + step.low, end + 1);
        }
      }
      reached = next;
    }
    return reached.get(path.size());
  }

  @Override
  public String toString() {
    return steps.stream().map(Step::toString).collect(Collectors.joining("."));
  }
}
