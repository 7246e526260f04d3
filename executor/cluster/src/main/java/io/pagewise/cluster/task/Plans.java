package io.pagewise.cluster.task;

import io.pagewise.engine.plan.Exchange;
import io.pagewise.engine.plan.Expr;
import io.pagewise.engine.plan.PlanParts;
import io.pagewise.engine.runtime.QueryContext;
import io.pagewise.types.codec.TypeRef;
import io.pagewise.types.codec.Types;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Stages as bytes. Values travel in their stored form, and parameters as constants.
public final class Plans {
  /// A constant whose value is no primitive or string.
  public record Stored(byte[] datum, TypeRef type) {}

  private Plans() {}

  /// The stage below an exchange, without the stages below that.
  @SuppressWarnings("ReferenceEquality")
  public static byte[] encode(Exchange stage, QueryContext context) {
    return RecordCodec.encode(
        stage,
        record ->
            switch (record) {
              case Exchange below when below != stage -> below.withoutInput();
              case Expr.Parameter parameter ->
                  constant(context.parameter(parameter.index()), parameter.type(), context.types());
              case Expr.Constant constant ->
                  constant(constant.value(), constant.type(), context.types());
              default -> record;
            });
  }

  public static Exchange decode(byte[] bytes, Types types) {
    return RecordCodec.decode(
        bytes,
        Exchange.class,
        record ->
            record instanceof Stored(byte[] datum, TypeRef type)
                ? new Expr.Constant(types.codec(type.oid()).decode(datum), type)
                : record);
  }

  /// The records of a stage, down to the exchanges that it reads. Their order is the same on every
  /// node.
  public static List<Record> parts(Exchange stage) {
    var parts = new ArrayList<Record>();
    PlanParts.visit(stage.input(), part -> parts.add(part) && !(part instanceof Exchange));
    return parts;
  }

  public static <T> List<T> nodes(Exchange stage, Class<T> type) {
    return parts(stage).stream().filter(type::isInstance).map(type::cast).toList();
  }

  private static Record constant(@Nullable Object value, TypeRef type, Types types) {
    return switch (value) {
      case null -> new Expr.Constant(null, type);
      case Boolean _, Long _, Double _, String _ -> new Expr.Constant(value, type);
      default -> new Stored(types.codec(type.oid()).encode(value), type);
    };
  }
}
