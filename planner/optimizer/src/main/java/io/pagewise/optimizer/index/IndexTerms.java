package io.pagewise.optimizer.index;

import io.pagewise.engine.index.IndexDefinition;
import io.pagewise.engine.plan.Expr;
import io.pagewise.engine.plan.Exprs;
import io.pagewise.optimizer.path.TableAccess;
import io.pagewise.optimizer.scalar.Folder;
import io.pagewise.optimizer.scalar.Terms;
import io.pagewise.pages.catalog.Attribute;
import io.pagewise.pages.catalog.Relation;
import io.pagewise.sql.stored.StoredTrees;
import io.pagewise.types.codec.Types;
import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.error.SqlState;
import io.pagewise.types.system.IndexRow;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/// An index's columns and predicate, as expressions over the attributes of a [TableAccess]. An
/// attribute that the query does not read has a number that matches nothing.
record IndexTerms(IndexDefinition index, List<Expr> columns, List<Expr> predicate) {
  private static final int UNREAD = 1 << 16;

  /// Empty if its definition needs something that is not supported.
  static Optional<IndexTerms> of(
      IndexDefinition index,
      Relation table,
      TableAccess access,
      Folder folder,
      Supplier<StoredTrees> trees) {
    IntFunction<Expr> attribute = number -> attribute(table, number, access);
    IndexRow row = index.row();
    try {
      Iterator<Expr> expressions =
          row.expressionsTree()
              .map(tree -> trees.get().expressions(tree, attribute))
              .orElse(List.of())
              .iterator();
      List<Expr> columns =
          Terms.map(
              index.attributes(),
              number -> number == 0 ? folder.fold(expressions.next()) : attribute.apply(number));
      Expr predicate =
          row.predicateTree()
              .map(tree -> folder.fold(trees.get().expression(tree, attribute, null)))
              .orElse(null);
      return Optional.of(new IndexTerms(index, columns, Exprs.conjuncts(predicate)));
    } catch (PagewiseException e) {
      if (e.state() == SqlState.QUERY_CANCELED) {
        throw e;
      }
      return Optional.empty();
    }
  }

  /// Whether it has all rows that meet some conditions, as a partial index may not.
  boolean covers(List<Expr> conditions, Types types) {
    return predicate.stream().allMatch(goal -> Implication.holds(conditions, goal, types));
  }

  private static Expr attribute(Relation table, int number, TableAccess access) {
    if (number <= 0) {
      throw PagewiseException.unsupported("an index on a whole row");
    }
    Attribute stored = table.attributes().get(number - 1);
    int inQuery =
        access
            .table()
            .relation()
            .findAttribute(stored.name())
            .map(found -> access.attributes().indexOf(found.number()))
            .orElse(-1);
    return new Expr.Input(inQuery < 0 ? UNREAD + number : inQuery, stored.type());
  }

  /// Whether two expressions always have the same value, as far as their form shows.
  static boolean same(Expr first, Expr second) {
    Expr left = Exprs.unlabelled(first);
    Expr right = Exprs.unlabelled(second);
    return switch (left) {
      case Expr.Input input -> right instanceof Expr.Input other && input.index() == other.index();
      case Expr.Constant constant ->
          right instanceof Expr.Constant other
              && constant.type().oid() == other.type().oid()
              && Objects.equals(constant.value(), other.value());
      default -> {
        List<Expr> leftParts = Exprs.children(left);
        List<Expr> rightParts = Exprs.children(right);
        yield left.getClass() == right.getClass()
            && leftParts.size() == rightParts.size()
            && IntStream.range(0, leftParts.size())
                .allMatch(i -> same(leftParts.get(i), rightParts.get(i)))
            && Exprs.withChildren(left, rightParts).equals(right);
      }
    };
  }
}
