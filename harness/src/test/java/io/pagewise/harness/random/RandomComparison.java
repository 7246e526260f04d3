package io.pagewise.harness.random;

import static org.assertj.core.api.Assertions.assertThat;

import io.pagewise.testkit.Answer;
import io.pagewise.testkit.ClassPathText;
import io.pagewise.testkit.Fixture;
import java.sql.Connection;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import java.util.stream.LongStream;

/// Random queries against PostgreSQL. For a longer run, or to repeat one query, set the system
/// properties `pagewise.random.first` (a seed) and `pagewise.random.count`. Progress and
/// differences are printed as it goes.
public final class RandomComparison {
  private static final int REPORT_EVERY = 1000;
  private static final String MISGROUPED = "42803";
  private static final String INTERNAL_ERROR = "XX000";

  private final long first = Long.getLong("pagewise.random.first", 1);
  private final int count;
  private final List<String> differences = new ArrayList<>();
  private int misgrouped;
  private int refused;

  public RandomComparison(int usualCount) {
    count = Integer.getInteger("pagewise.random.count", usualCount);
  }

  /// @param pagewise answers the query of a seed
  public void assertAgrees(Connection postgres, BiFunction<Long, String, Answer> pagewise) {
    try (ExecutorService beside = Executors.newSingleThreadExecutor()) {
      for (int done = 1; done <= count; done++) {
        long seed = first + done - 1;
        RandomQuery.Generated query = RandomQuery.of(seed);
        var expected =
            CompletableFuture.supplyAsync(() -> Answer.of(postgres, query.sql()), beside);
        Answer actual = pagewise.apply(seed, query.sql());
        difference(expected.join(), actual, query.sql())
            .ifPresent(found -> report(seed, query, found));
        if (done % REPORT_EVERY == 0 || done == count) {
          System.out.printf(
              "%d random queries from seed %d: %d misgrouped, %d others refused by PostgreSQL, %d differ%n",
              done, first, misgrouped, refused, differences.size());
        }
      }
    }
    differences.sort(Comparator.comparingInt(String::length));
    assertThat(differences.size())
        .as(
            "the shortest that differ:%n%s",
            String.join("\n\n", differences.subList(0, Math.min(10, differences.size()))))
        .isZero();
    assertThat(misgrouped + refused)
        .as("queries that PostgreSQL refused")
        .isLessThanOrEqualTo(1 + count / 10);
  }

  public Fixture fixture() {
    String definitions =
        LongStream.range(first, first + count)
            .filter(RandomQuery::isStored)
            .mapToObj(seed -> RandomQuery.of(seed).definition())
            .collect(Collectors.joining("\n"));
    return Fixture.named("random")
        .set("jit", "off")
        .sql(ClassPathText.text(RandomComparison.class, "random-setup.sql"))
        // A definition that PostgreSQL refuses counts when its query is refused in turn.
        .sql("\\set ON_ERROR_STOP off\n" + definitions)
        .build();
  }

  /// PostgreSQL's planner refuses some valid queries, such as certain full joins. Pagewise may
  /// answer those.
  private Optional<String> difference(Answer expected, Answer actual, String sql) {
    if (MISGROUPED.equals(expected.error())) {
      misgrouped++;
    } else if (expected.error() != null) {
      refused++;
      return Optional.of(actual.message()).filter(_ -> INTERNAL_ERROR.equals(actual.error()));
    }
    return expected.difference(actual, sql);
  }

  private void report(long seed, RandomQuery.Generated query, String difference) {
    differences.add(
        "seed %d: %s%s%n%s".formatted(seed, query.definition(), query.sql(), difference));
    System.out.println(differences.getLast());
  }
}
