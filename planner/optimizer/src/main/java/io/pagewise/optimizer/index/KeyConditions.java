package io.pagewise.optimizer.index;

import io.pagewise.engine.compile.Bound;
import io.pagewise.engine.function.Comparison;
import io.pagewise.engine.function.Descriptor;
import io.pagewise.engine.function.Trait;
import io.pagewise.engine.index.IndexDefinition;
import io.pagewise.engine.plan.Expr;
import io.pagewise.engine.plan.Exprs;
import io.pagewise.engine.plan.IndexScan.Condition;
import io.pagewise.engine.plan.IndexScan.Test;
import io.pagewise.functions.text.LikePattern;
import io.pagewise.optimizer.scalar.Restriction;
import io.pagewise.sql.query.Routines;
import io.pagewise.types.codec.Oids;
import io.pagewise.types.codec.TypeRef;
import io.pagewise.types.codec.Types;
import io.pagewise.types.system.CastRow;
import io.pagewise.types.system.TypeKind;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/// Restates conditions as tests of one key column of an index.
record KeyConditions(int column, Expr term, IndexDefinition.Key key, Types types) {
  /// @param exact whether the tests pass the very rows that the condition does, and not more
  record Found(List<Condition> tests, boolean exact) {}

  Optional<Found> find(Expr condition) {
    return switch (condition) {
      case Expr.IsNull(Expr subject, boolean negated, boolean fields)
          when !fields && IndexTerms.same(subject, term) ->
          exactly(negated ? Test.IS_NOT_NULL : Test.IS_NULL, List.of());
      case Expr.Or(List<Expr> cases) -> covering(cases);
      case Expr.Call call when Descriptor.of(call).is(Trait.LIKE) -> prefix(call);
      case Expr.Not(Expr flag) when IndexTerms.same(flag, term) ->
          exactly(Test.EQUAL, List.of(Exprs.FALSE));
      case Expr flag when IndexTerms.same(flag, term) -> exactly(Test.EQUAL, List.of(Exprs.TRUE));
      default -> comparison(condition);
    };
  }

  /// An equality with a constant that the bytes of a text key decide.
  Optional<Condition> sameBytes(Expr condition) {
    return Restriction.of(condition)
        .filter(
            test ->
                test.operator() == Comparison.Operator.EQ
                    && !test.any()
                    && test.value() instanceof Expr.Constant(String _, _))
        .filter(
            test ->
                key.type() == Oids.TEXT
                    && hasOrderOf(test.subject().type())
                    && IndexTerms.same(test.subject(), term)
                    && isDeterministic(test.collation()))
        .map(test -> new Condition(column, Test.SAME_BYTES, List.of(test.value())));
  }

  /// Whether comparing `subject` under a collation agrees with the column's own order or equality.
  boolean compares(Expr subject, int collation, boolean equality) {
    return key.searchable()
        && IndexTerms.same(subject, term)
        && hasOrderOf(subject.type())
        && (collation == key.collation()
            || bothInByteOrder(collation)
            || equality && isDeterministic(collation) && isDeterministic(key.collation()));
  }

  private boolean bothInByteOrder(int collation) {
    return collation != 0
        && key.collation() != 0
        && types.collations().get(collation).byteOrder()
        && types.collations().get(key.collation()).byteOrder();
  }

  private boolean isDeterministic(int collation) {
    return collation == 0 || types.collations().get(collation).deterministic();
  }

  private boolean hasOrderOf(TypeRef type) {
    int base = types.get(type.oid()).base().oid();
    return base == key.type()
        || types.get(key.type()).typtype() == TypeKind.PSEUDO
        || base == Oids.VARCHAR && key.type() == Oids.TEXT;
  }

  private Optional<Found> exactly(Test test, List<Expr> values) {
    return key.searchable()
        ? Optional.of(new Found(List.of(new Condition(column, test, values)), true))
        : Optional.empty();
  }

  private Optional<Found> comparison(Expr condition) {
    Restriction restriction = Restriction.of(condition).orElse(null);
    if (restriction == null
        || !compares(
            restriction.subject(),
            restriction.collation(),
            restriction.operator() == Comparison.Operator.EQ)) {
      return Optional.empty();
    }
    if (restriction.any()) {
      boolean equal = restriction.sameOrder() && restriction.operator() == Comparison.Operator.EQ;
      return equal ? exactly(Test.IN_ARRAY, List.of(restriction.value())) : Optional.empty();
    }
    if (restriction.sameOrder()) {
      return bounded(restriction.operator(), restriction.value());
    }
    return Bound.of(condition, types)
        .flatMap(
            bound ->
                bounded(
                    bound.operator(),
                    new Expr.Constant(bound.value(), restriction.subject().type())))
        .or(
            () ->
                widened(restriction.value())
                    .flatMap(value -> bounded(restriction.operator(), value)));
  }

  /// A date or timestamp as the wider type of the column, as the comparison itself would take it.
  private Optional<Expr> widened(Expr value) {
    boolean wider =
        key.type() == Oids.TIMESTAMPTZ
            || key.type() == Oids.TIMESTAMP && value.type().oid() == Oids.DATE;
    if (!wider) {
      return Optional.empty();
    }
    return CastRow.fromType(types.system(), value.type().oid()).stream()
        .filter(cast -> cast.targetType() == key.type())
        .findFirst()
        .map(
            cast ->
                new Expr.Call(
                    Routines.get(types.system(), cast.function()),
                    0,
                    List.of(value),
                    0,
                    false,
                    TypeRef.of(key.type())));
  }

  private Optional<Found> bounded(Comparison.Operator operator, Expr value) {
    return switch (operator) {
      case EQ -> exactly(Test.EQUAL, List.of(value));
      case LT -> exactly(Test.LESS, List.of(value));
      case LE -> exactly(Test.LESS_OR_EQUAL, List.of(value));
      case GT -> exactly(Test.GREATER, List.of(value));
      case GE -> exactly(Test.GREATER_OR_EQUAL, List.of(value));
      case NE -> Optional.empty();
    };
  }

  /// A test that every case of an OR implies: a list of values, or the first field's bound in a
  /// comparison of rows.
  private Optional<Found> covering(List<Expr> cases) {
    List<Condition> tests = new ArrayList<>();
    boolean exact = true;
    for (Expr one : cases) {
      List<Expr> terms = Exprs.conjuncts(one);
      Optional<Found> found = terms.stream().flatMap(part -> comparison(part).stream()).findFirst();
      if (found.isEmpty()) {
        return Optional.empty();
      }
      tests.addAll(found.get().tests());
      exact &= terms.size() == 1;
    }
    if (allAre(tests, Test.EQUAL)) {
      List<Expr> values = tests.stream().flatMap(test -> test.values().stream()).toList();
      return Optional.of(new Found(List.of(new Condition(column, Test.EQUAL, values)), exact));
    }
    List<Expr> bound = tests.getFirst().values();
    boolean above = allAre(tests, Test.EQUAL, Test.GREATER, Test.GREATER_OR_EQUAL);
    if (tests.stream().allMatch(test -> test.values().equals(bound))
        && (above || allAre(tests, Test.EQUAL, Test.LESS, Test.LESS_OR_EQUAL))) {
      return Optional.of(
          new Found(
              List.of(
                  new Condition(column, above ? Test.GREATER_OR_EQUAL : Test.LESS_OR_EQUAL, bound)),
              false));
    }
    return Optional.empty();
  }

  private static boolean allAre(List<Condition> tests, Test... kinds) {
    return tests.stream().allMatch(test -> Arrays.asList(kinds).contains(test.test()));
  }

  /// In byte order, the strings that share a prefix lie together.
  private Optional<Found> prefix(Expr.Call like) {
    if (!(like.arguments().getLast() instanceof Expr.Constant(String pattern, TypeRef type))
        || !compares(like.arguments().getFirst(), like.collation(), true)
        || !isDeterministic(like.collation())
        || !types.collations().get(key.collation()).byteOrder()) {
      return Optional.empty();
    }
    String prefix = LikePattern.compile(pattern).prefix();
    if (prefix.isEmpty()) {
      return Optional.empty();
    }
    List<Condition> tests = new ArrayList<>();
    tests.add(
        new Condition(column, Test.GREATER_OR_EQUAL, List.of(new Expr.Constant(prefix, type))));
    for (int last = prefix.length() - 1; last >= 0 && tests.size() == 1; last--) {
      // The next ASCII character is the next byte in every encoding.
      if (prefix.charAt(last) < 0x7F) {
        String after = prefix.substring(0, last) + (char) (prefix.charAt(last) + 1);
        tests.add(new Condition(column, Test.LESS, List.of(new Expr.Constant(after, type))));
      }
    }
    return Optional.of(new Found(tests, false));
  }
}
