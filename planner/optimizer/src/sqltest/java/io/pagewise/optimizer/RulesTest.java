package io.pagewise.optimizer;

import static org.assertj.core.api.Assertions.assertThat;

import io.pagewise.harness.Oracle;
import io.pagewise.testkit.Answer;
import io.pagewise.testkit.Workload;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/// Each rewrite where it applies and where it must not, and queries that rewrites could get wrong.
class RulesTest {
  private static final Workload WORKLOAD = Workload.load(RulesTest.class, "rules");

  /// PostgreSQL is slow on correlated subqueries, so it answers each case once.
  private static final Map<String, Answer> EXPECTED = new ConcurrentHashMap<>();

  private final PlanAssertions plans = new PlanAssertions(Oracle.on(WORKLOAD.fixture()));

  @AfterEach
  void disconnect() {
    plans.oracle().close();
  }

  @TestFactory
  Stream<DynamicTest> answers() {
    return WORKLOAD.cases().stream()
        .map(example -> DynamicTest.dynamicTest(example.name(), () -> check(example)));
  }

  private void check(Workload.Case example) {
    String sql = example.sql();
    Answer expected = EXPECTED.computeIfAbsent(sql, _ -> Answer.of(plans.oracle().postgres(), sql));
    assertThat(expected.error()).as(expected.message()).isEqualTo(example.error());
    expected.assertSame(plans.oracle().ask(sql), sql);
  }

  @TestFactory
  @Tag("slow")
  Stream<DynamicTest> answersWithoutRewrites() {
    plans.set("pagewise.enable_rewrites = off");
    return answers();
  }

  @TestFactory
  @Tag("slow")
  Stream<DynamicTest> answersWithGathersEverywhere() {
    plans.set("parallel_setup_cost = 0");
    return answers();
  }

  @Test
  void constantsAreFoldedButNotVolatileCalls() {
    assertThat(plans.plan("SELECT id FROM parent WHERE kind = 2 + 3 AND random() < 2"))
        .contains("(parent.kind = 5)", "random()");
    plans.onlyFirstHas(
        "Scan", "SELECT id FROM parent WHERE 1 = 1", "SELECT id FROM parent WHERE 1 = 0");
  }

  @Test
  void equalitiesOfOneColumnBecomeAList() {
    plans.onlyFirstHas(
        "= ANY",
        "SELECT id FROM parent WHERE kind = 1 OR 2 = kind",
        "SELECT id FROM parent WHERE kind = 1 OR price = 2");
  }

  @Test
  void selectiveTestsComeFirstUnlessTheyCanFail() {
    assertThat(plans.plan("SELECT id FROM parent WHERE name <> 'x' AND kind = 1"))
        .containsSubsequence("kind", "name");
    assertThat(plans.plan("SELECT id FROM parent WHERE name <> 'x' AND kind / id = 1"))
        .containsSubsequence("name", "kind");
  }

  @Test
  void conditionsPassAggregatesOnlyOnKeys() {
    plans.onlyFirstHas(
        "Result", "SELECT * FROM totals WHERE n = 7", "SELECT * FROM totals WHERE parent_id = 7");
  }

  @Test
  void conditionsPassWindowsOnlyOnPartitionKeys() {
    String ranked =
        "SELECT * FROM (SELECT id, kind, rank() OVER (PARTITION BY kind ORDER BY id) FROM parent) s WHERE ";
    plans.onlyFirstHas("Result", ranked + "id = 70", ranked + "kind = 7");
  }

  @Test
  void conditionsPassSortsButNotLimits() {
    String sorted =
        "SELECT * FROM (SELECT id, kind FROM parent ORDER BY name, id %s) s WHERE kind = 1";
    plans.onlyFirstHas("Result", sorted.formatted("LIMIT 90"), sorted.formatted(""));
  }

  @Test
  void conditionsEnterEachBranchOfAUnion() {
    assertThat(
            plans.plan(
                "SELECT * FROM (SELECT 1 AS side, kind FROM parent UNION ALL SELECT 2, amount FROM child) s WHERE side = 1 AND kind = 4"))
        .contains("(parent.kind = 4)")
        .doesNotContain("child");
  }

  @Test
  void nestedUnionsMergeUnlessOneIsDistinct() {
    String unions =
        "SELECT id FROM base UNION %s SELECT code FROM lookup UNION ALL SELECT code FROM lookup";
    assertThat(plans.plan(unions.formatted("ALL"))).containsOnlyOnce("Append");
    assertThat(plans.plan(unions.formatted(""))).containsSubsequence("Append", "Append");
  }

  @Test
  void projectionsMergeUnlessThatRepeatsWork() {
    String outer = "SELECT %s FROM (SELECT md5(name) AS m FROM parent) s";
    assertThat(plans.oracle().explain("(VERBOSE) " + outer.formatted("m || 'x'")))
        .contains("(md5(parent.name) || 'x'::text)");
    plans
        .oracle()
        .assertSameRows(
            "SELECT count(*) FROM (SELECT r = r AS same FROM (SELECT random() AS r FROM parent) a) b WHERE same");
  }

  @Test
  void scansReadOnlyNeededColumns() {
    assertThat(
            plans
                .oracle()
                .explain("(VERBOSE) SELECT name FROM (SELECT * FROM parent) p WHERE kind = 1"))
        .contains("Output: parent.name\n");
  }

  @Test
  void commonFactorsOfAnOrBecomeJoinKeys() {
    String join =
        "SELECT count(*) FROM parent p, lookup l WHERE (p.id = l.code AND kind = 1) OR (%s AND label = 'b')";
    plans.set("enable_indexscan = off");
    plans.onlyFirstHas(
        "Hash Cond", join.formatted("p.id = l.code"), join.formatted("p.kind = l.code"));
  }

  @Test
  void anOrImpliesConditionsOnEachTable() {
    String join =
        "SELECT count(*) FROM parent p JOIN child c ON c.parent_id = p.id WHERE (kind = 1 AND amount = 2) OR (%s amount = 4)";
    plans.onlyFirstHas("p.kind = ANY", join.formatted("kind = 3 AND"), join.formatted(""));
  }

  @Test
  void comparisonsCrossEqualitiesButOtherTestsDoNot() {
    String join =
        "SELECT count(*) FROM parent p JOIN child c ON c.price = p.price WHERE p.id < 40 AND ";
    assertThat(plans.plan(join + "p.price IN (1, 2)")).contains("c.price = ANY");
    assertThat(plans.plan(join + "scale(p.price) = 1")).doesNotContain("scale(c.price)");
  }

  @Test
  void comparisonsEnterButDoNotLeaveAnOuterJoin() {
    String join = "SELECT count(*) FROM parent p LEFT JOIN child c ON c.amount = p.kind ";
    assertThat(plans.plan(join + "WHERE p.kind = 3")).contains("(c.amount = 3)");
    assertThat(plans.plan(join + "AND c.amount = 3")).doesNotContain("(p.kind = 3)");
  }

  @Test
  void equalitiesJoinTablesThatNoConditionNames() {
    assertThat(
            plans.plan(
                "SELECT count(*) FROM lookup a JOIN fresh f ON f.id = a.code JOIN lookup b ON b.code = f.id"))
        .containsPattern("\\([ab].code = [ab].code\\)");
  }

  @Test
  void strictConditionsMakeOuterJoinsInner() {
    String join = "SELECT count(*) FROM lookup l %s JOIN lookup m ON m.code = l.code + 1 WHERE ";
    assertThat(plans.plan(join.formatted("LEFT") + "m.label > 'a'")).contains("Hash Join");
    assertThat(plans.plan(join.formatted("LEFT") + "coalesce(m.label, 'b') > 'a'"))
        .doesNotContain("Hash Join");
    plans.onlyFirstHas(
        "Full",
        join.formatted("FULL") + "m.label IS NULL",
        join.formatted("FULL") + "m.label > 'a'");
  }

  @Test
  void nullJoinKeysMakeAnAntiJoin() {
    String join = "SELECT p.id, c.id FROM parent p LEFT JOIN child c ON c.owner_id = p.id WHERE ";
    plans.onlyFirstHas("Anti", join + "c.owner_id IS NULL", join + "c.amount IS NULL");
  }

  @Test
  void unreadLeftJoinsOnAKeyAreLeftOut() {
    String join = "SELECT l.label FROM lookup l LEFT JOIN parent p ON l.code = p.";
    plans.onlyFirstHas("parent", join + "kind", join + "id");
  }

  @Test
  void moreTablesThanOneJoinHoldsAreJoined() {
    String joins =
        IntStream.range(1, 70)
            .mapToObj(t -> " JOIN base b%d USING (v)".formatted(t))
            .collect(Collectors.joining());
    plans.oracle().assertSame("SET join_collapse_limit = 1");
    plans.oracle().assertSameRows("SELECT count(*) FROM base b0" + joins);
  }

  /// Substituting each level into the next would double the expression sixty times. PostgreSQL does
  /// that, so it cannot be asked.
  @ParameterizedTest
  @ValueSource(strings = {"", " JOIN (SELECT FROM base WHERE v = 1) one ON true"})
  void nestedExpressionsDoNotExplode(String join) {
    String nested =
        "(SELECT x - x AS x FROM ".repeat(60)
            + "(SELECT id AS x FROM base) s"
            + (join + ") s").repeat(60);
    Answer answer = plans.oracle().ask("SELECT count(*) FROM " + nested + " WHERE x = 0");
    assertThat(answer.rows()).as(answer.message()).containsExactly(List.of("4"));
  }

  @Test
  void viewsAreJoinedTableByTable() {
    String plan =
        plans.plan(
            "SELECT count(*) FROM (SELECT c.amount, f.id FROM child c, fresh f) s JOIN parent p ON p.id = s.id AND p.kind = s.amount");
    assertThat(plan).doesNotContain("Nested Loop");
  }

  @Test
  void theSmallerSideIsBuiltEvenWithoutStatistics() {
    assertThat(plans.plan("SELECT count(*) FROM lookup l JOIN fresh f ON f.id = l.code"))
        .containsSubsequence("Hash Join", "fresh", "lookup");
    plans.onlyFirstHas(
        "Right Semi",
        "SELECT * FROM lookup l WHERE EXISTS (SELECT FROM fresh f WHERE f.id = l.code)",
        "SELECT id FROM fresh f WHERE EXISTS (SELECT FROM lookup l WHERE f.id = l.code AND f.payload > l.label)");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT p.id, c.* FROM parent p JOIN child c ON c.id = ANY (ARRAY[p.id, p.kind, nullif(p.kind, 7), p.id * 11])",
        "SELECT p.id, c.* FROM child c JOIN parent p ON c.id BETWEEN p.id * 12 AND p.id * 12 + p.kind % 4 - 1 WHERE c.amount > 2",
        "SELECT p.name, c.id FROM parent p LEFT JOIN child c ON c.id IN (p.id * 15, p.price::int) AND c.price <> p.price AND p.kind > 9",
        "SELECT id FROM parent p WHERE EXISTS (SELECT FROM child c WHERE c.id > p.id * 11 AND c.id < p.id * 11 + 3 AND c.tag = 'a')",
        "SELECT id FROM parent p WHERE NOT EXISTS (SELECT FROM child c WHERE c.id = ANY (ARRAY[p.id * 11, p.price::int]) AND c.amount = 3)",
        "SELECT p.id, c.id FROM parent p JOIN child c ON c.id BETWEEN p.id AND p.id + 2 AND c.amount < (SELECT count(*) FROM lookup l WHERE l.code < p.kind + c.amount)"
      })
  void aJoinWithoutKeysSearchesAnIndex(String sql) {
    assertThat(plans.plan(sql)).containsSubsequence("Nested Loop", "parent", "child_pkey", "p.");
    plans.set("parallel_setup_cost = 0");
    plans.plan(sql);
  }

  @Test
  void aSmallTableIsNotSearchedForEachOfManyRows() {
    assertThat(
            plans.plan(
                "SELECT count(*) FROM child c JOIN ONLY base b ON b.id = ANY (ARRAY[c.amount, c.id])"))
        .doesNotContain("base_pkey");
  }

  @Test
  void semiJoinsOnAKeyBecomeInner() {
    String in = "SELECT count(*) FROM child WHERE parent_id IN (SELECT %s FROM parent)";
    plans.onlyFirstHas("Semi", in.formatted("kind"), in.formatted("id"));
  }

  @Test
  void notInBecomesAnAntiJoinOnlyWithoutNulls() {
    String notIn = "SELECT count(*) FROM parent WHERE id NOT IN (SELECT %s FROM child)";
    plans.onlyFirstHas("Anti", notIn.formatted("owner_id"), notIn.formatted("parent_id"));
  }

  @Test
  void onlySafeScalarSubqueriesBecomeJoins() {
    String scalar = "SELECT id, (SELECT %s FROM child c WHERE %s) FROM parent p WHERE id < 40";
    String joined = scalar.formatted("sum(amount)", "c.parent_id = p.id");
    plans.onlyFirstHas("SubPlan", scalar.formatted("sum(amount)", "c.parent_id < p.id"), joined);
    plans.onlyFirstHas(
        "SubPlan", scalar.formatted("sum(1 / (parent_id - 77))", "c.parent_id = p.id"), joined);
    plans.onlyFirstHas(
        "SubPlan",
        scalar.formatted("amount", "c.parent_id = -p.id"),
        scalar.formatted("amount", "c.id = p.id"));
  }

  @Test
  void aggregatesShrinkToTheGroupsThatASelectiveJoinNeeds() {
    String join = "SELECT p.id, t.total FROM parent p JOIN totals t ON t.parent_id = p.id WHERE ";
    assertThat(plans.plan(join + "kind = 1").split("on parent", -1)).hasSize(3);
    assertThat(plans.plan(join + "kind > 1").split("on parent", -1)).hasSize(2);
  }

  @Test
  void withQueriesAreSharedOnlyWhenReadTwice() {
    String with = "WITH t AS (SELECT * FROM totals) SELECT count(*) FROM t";
    plans.onlyFirstHas("CTE Scan", with + " JOIN t u USING (parent_id)", with);
  }

  @Test
  void onlyLargeInputsAreGathered() {
    String plan = plans.plan("SELECT tag, sum(price) FROM child GROUP BY tag");
    assertThat(plan)
        .containsSubsequence(
            "Finalize HashAggregate", "Gather", "Partial HashAggregate", "Parallel Seq Scan");
    assertThat(plans.plan("SELECT label, sum(code) FROM lookup GROUP BY label"))
        .doesNotContain("Gather");
    assertThat(plans.plan("SELECT * FROM fresh LIMIT 5")).doesNotContain("Gather");
  }

  @Test
  void limitsBoundSortsUnlessTiesCount() {
    String sorted = "SELECT amount FROM child ORDER BY amount OFFSET 2 FETCH FIRST 3 ROWS ";
    plans.onlyFirstHas("Top-N: '5'", sorted + "ONLY", sorted + "WITH TIES");
  }

  @Test
  void explainChecksItsOptionsAndWritesJson() {
    plans.oracle().assertSame("EXPLAIN (nonsense) SELECT 1");
    plans.oracle().assertSame("EXPLAIN (costs maybe) SELECT 1");
    plans.oracle().assertSame("EXPLAIN (timing) SELECT 1");
    String json =
        plans
            .oracle()
            .explain("(FORMAT JSON, ANALYZE) SELECT count(*) FROM lookup WHERE label <> '\"'");
    Answer parsed =
        Answer.of(
            plans.oracle().postgres(),
            "SELECT $j$" + json + "$j$::json #>> '{0,Plan,Plans,0,Actual Rows}'");
    assertThat(parsed.rows()).containsExactly(List.of("4"));
  }
}
