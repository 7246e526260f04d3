package io.pagewise.cluster.task;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.pagewise.engine.plan.Expr;
import io.pagewise.engine.plan.IndexScan;
import io.pagewise.engine.plan.PlanNode;
import io.pagewise.engine.plan.SeqScan;
import io.pagewise.engine.plan.TableHandle;
import io.pagewise.types.codec.TypeRef;
import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.value.Interval;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

class RecordCodecTest {
  private static final Expr SHARED = new Expr.IsNull(new Expr.Input(0, TypeRef.TEXT), true, false);
  private static final PlanNode.Filter PLAN =
      new PlanNode.Filter(
          new IndexScan(
              new SeqScan(
                  new TableHandle.Stored(1L << 33, 1),
                  "é",
                  List.of(1, 2),
                  List.of(-1),
                  List.of(TypeRef.TID),
                  null,
                  1,
                  null,
                  null),
              3,
              List.of(),
              IndexScan.Order.BACKWARD,
              null,
              1L << 40),
          new Expr.Or(
              List.of(
                  SHARED,
                  SHARED,
                  new Expr.Constant(-0.0, TypeRef.FLOAT8),
                  new Expr.Constant(null, TypeRef.BOOL))));

  private static PlanNode.Filter decode(byte[] bytes) {
    return RecordCodec.decode(bytes, PlanNode.Filter.class);
  }

  @Test
  void aPlanComesBackEqualWithItsSharedPartsShared() {
    PlanNode.Filter copy = decode(RecordCodec.encode(PLAN));
    List<Expr> terms = ((Expr.Or) copy.condition()).terms();
    assertThat(copy).isEqualTo(PLAN);
    assertThat(terms.get(1)).isSameAs(terms.get(0));
  }

  @Test
  void aTruncatedMessageIsRefused() {
    byte[] bytes = RecordCodec.encode(PLAN);
    for (int length = 0; length < bytes.length; length++) {
      byte[] part = Arrays.copyOf(bytes, length);
      assertThatThrownBy(() -> decode(part)).isInstanceOf(PagewiseException.class);
    }
  }

  @Test
  void onlyPlanDataIsEverMade() {
    byte[] bytes = RecordCodec.encode(PLAN, _ -> new Interval(1, 2, 3));
    assertThatThrownBy(() -> decode(bytes)).hasMessageContaining("is not plan data");
  }
}
