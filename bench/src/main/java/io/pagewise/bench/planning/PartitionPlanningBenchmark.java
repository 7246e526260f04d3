package io.pagewise.bench.planning;

import io.pagewise.bench.micro.Suite;
import io.pagewise.optimizer.Plan;
import io.pagewise.testkit.Fixture;
import io.pagewise.testkit.SpeedData;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/// Plans an eight-way join as the number of partitions grows.
@Warmup(iterations = 8, time = 1)
public class PartitionPlanningBenchmark extends Suite {
  /// The parameters that both benchmarks share.
  @State(Scope.Benchmark)
  @SuppressWarnings("NullAway.Init")
  public abstract static class Tables {
    @Param({"1", "4", "32", "256", "1024"})
    public int partitions;

    @Param public MemberSearch search;

    PlanningDatabase database;

    abstract Fixture fixture();

    @Setup
    public void open() {
      database = new PlanningDatabase(fixture());
    }

    @TearDown
    public void close() {
      database.close();
    }
  }

  public static class SameIndexes extends Tables {
    @Override
    Fixture fixture() {
      return SpeedData.partitions(partitions);
    }
  }

  public static class UnlikeIndexes extends Tables {
    @Override
    Fixture fixture() {
      return SpeedData.unlikePartitions(partitions);
    }
  }

  @Benchmark
  public Plan plan(SameIndexes tables) {
    return tables.database.plan(PlanningDatabase.EIGHT_WAY_JOIN, tables.search::newIndex);
  }

  @Benchmark
  public Plan planWithUnlikeIndexes(UnlikeIndexes tables) {
    return tables.database.plan(PlanningDatabase.EIGHT_WAY_JOIN, tables.search::newIndex);
  }
}
