package io.pagewise.functions;

import static org.assertj.core.api.Assertions.assertThat;

import io.pagewise.cluster.task.RecordCodec;
import io.pagewise.engine.function.Descriptor;
import io.pagewise.engine.plan.Routine;
import io.pagewise.harness.Oracle;
import io.pagewise.harness.TestServer;
import io.pagewise.testkit.Fixture;
import io.pagewise.testkit.PostgresServer;
import io.pagewise.types.system.FunctionRow;
import io.pagewise.types.system.SystemTables;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/// What identifies a function or a type, with [IsnSample] as the extension that is known.
class DescriptorTest {
  private static final Fixture FIXTURE =
      Fixture.named("descriptors")
          .sql(
              """
              CREATE EXTENSION isn;
              CREATE EXTENSION fuzzystrmatch;
              CREATE TABLE goods (id int, label text, sold bool, code upc, other ean13);
              INSERT INTO goods
              SELECT n, 'item ' || n, nullif(n % 3, 0) = 1, code::upc, '0000000000017'::ean13 FROM generate_series(1, 3000) n,
                LATERAL (SELECT (10000000000 + n * 7919) || CASE n % 2 WHEN 0 THEN '?' ELSE '?!' END) c (code);
              CREATE INDEX ON goods (sold);
              ANALYZE goods;

              ALTER FUNCTION is_valid(upc) RENAME TO checks_out;
              ALTER TYPE upc RENAME TO barcode;
              ALTER TYPE ean13 RENAME TO upc;
              CREATE FUNCTION bare_file(barcode) RETURNS bool STRICT LANGUAGE c AS 'isn.so', 'is_valid';

              -- PostgreSQL checks that a symbol exists, so these are given theirs afterwards.
              CREATE FUNCTION own_length(text) RETURNS int STRICT LANGUAGE c AS 'fuzzystrmatch', 'soundex';
              CREATE FUNCTION own_equal(int, int) RETURNS bool STRICT LANGUAGE c AS 'isn', 'is_valid';
              CREATE FUNCTION is_valid(barcode) RETURNS bool STRICT LANGUAGE c AS 'fuzzystrmatch', 'soundex';
              UPDATE pg_proc SET prosrc = 'textlen' WHERE proname = 'own_length';
              UPDATE pg_proc SET prosrc = 'int4eq' WHERE proname = 'own_equal';
              UPDATE pg_proc SET prosrc = 'is_valid' WHERE oid = 'is_valid(barcode)'::regprocedure;

              CREATE FUNCTION measure(text) RETURNS int STRICT LANGUAGE internal AS 'textlen';
              CREATE AGGREGATE public.max(int) (sfunc = int4pl, stype = int);
              CREATE FUNCTION vouched(int, int) RETURNS int STRICT LEAKPROOF LANGUAGE internal AS 'int4div';
              """)
          .build();

  private final Oracle oracle = Oracle.on(FIXTURE);

  @AfterEach
  void close() {
    oracle.close();
  }

  @ParameterizedTest
  @ValueSource(strings = {"never", "always"})
  void findsByLibraryAndSymbolUnderAnyName(String generateCode) {
    oracle.assertSameRows("SET pagewise.generate_code = " + generateCode);
    oracle.assertSameRows(
        "SELECT id, checks_out(code), bare_file(code), measure(label) FROM goods");
    oracle.assertSameRows(
        "SELECT count(*) FROM goods a, goods b WHERE a.code < b.code AND b.id = 7");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "own_length(label)",
        "own_equal(id, 1)",
        "is_valid(code)",
        "soundex(label)",
        "other"
      })
  void refusesWhatOnlySharesASymbolOrAName(String expression) {
    assertThat(TestServer.shared(FIXTURE).query("SELECT " + expression + " FROM goods").error())
        .isEqualTo("0A000");
  }

  @Test
  void aUsersAggregateHasNoTraitOfItsNamesake() {
    oracle.assertSameRows("SELECT public.max(id), pg_catalog.max(id) FROM goods");
  }

  @Test
  void anyLeastOrGreatestMayComeFromAnIndex() {
    oracle.assertSameRows("SELECT bool_and(sold), bool_or(sold) FROM goods");
  }

  @Test
  void leakproofnessIsTheCatalogsWordAlone() {
    assertThat(describe("int4eq"))
        .returns(true, Descriptor::leakproof)
        .returns(false, Descriptor::mayFail);
    assertThat(describe("int4pl"))
        .returns(false, Descriptor::leakproof)
        .returns(false, Descriptor::mayFail);
    assertThat(describe("vouched"))
        .returns(true, Descriptor::leakproof)
        .returns(true, Descriptor::mayFail);
  }

  @Test
  void aRoutineTravelsWithItsEntryPoint() {
    Routine routine = routine("checks_out");
    byte[] message = RecordCodec.encode(routine, UnaryOperator.identity());
    Routine received = RecordCodec.decode(message, Routine.class, UnaryOperator.identity());
    assertThat(received).isEqualTo(routine);
    assertThat(Descriptor.of(received).implemented()).isTrue();
  }

  private static Descriptor describe(String name) {
    return Descriptor.of(routine(name));
  }

  private static Routine routine(String name) {
    SystemTables system =
        TestServer.shared(FIXTURE).instance().snapshot().catalog(PostgresServer.DATABASE).system();
    return Routine.of(FunctionRow.named(system, name).getFirst());
  }
}
