package io.pagewise.testkit;

/// The data of the speed cases, other than [Tpch].
public final class SpeedData {
  private SpeedData() {}

  /// `pgbench_accounts` at scale 50, `sample_data`, `narrow` and `grid`: about 2.5 GB. A query on
  /// `twin_accounts` warms the code for one on `pgbench_accounts`, and leaves that table cold.
  public static Fixture scans() {
    return Fixture.named("scans")
        .set("max_wal_size", "128MB")
        .step(
            "pgbench -i -s 50",
            server ->
                server.client("pgbench", "-i", "-q", "-s", "50", PostgresServer.DATABASE).run())
        .sql(ClassPathText.text(SpeedData.class, "speed/scans.sql"))
        .sql(
            """
            CREATE TABLE twin_accounts AS SELECT * FROM pgbench_accounts;
            ALTER TABLE twin_accounts ADD PRIMARY KEY (aid);
            VACUUM ANALYZE twin_accounts;
            """)
        .build();
  }

  /// A million events of 200,000 users, and queries on them.
  public static Workload everyday() {
    return Workload.load(SpeedData.class, "speed/everyday");
  }

  /// An application's database as it ages, and queries on it.
  public static Workload application() {
    return Workload.load(SpeedData.class, "speed/app");
  }

  /// A second application: a carrier's parcels and their scans.
  public static Workload freight() {
    return Workload.load(SpeedData.class, "speed/freight");
  }

  /// Tables `t1` to `t8`, each hash-partitioned `count` ways.
  public static Fixture partitions(int count) {
    return Fixture.named("partitions-" + count)
        .sql(
            "\\set n " + count + "\n" + ClassPathText.text(SpeedData.class, "speed/partitions.sql"))
        .build();
  }

  /// The same with four sets of indexes among each table's partitions, and a large `t1`.
  public static Fixture unlikePartitions(int count) {
    return Fixture.named("unlike-partitions-" + count)
        .sql(
            "\\set n "
                + count
                + "\n"
                + ClassPathText.text(SpeedData.class, "speed/unlike-partitions.sql"))
        .build();
  }
}
