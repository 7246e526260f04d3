package io.pagewise.engine.plan;

import static java.util.Objects.requireNonNull;

import io.pagewise.types.codec.TypeRef;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Takes plans apart and builds them again. They are plain records, so reflection covers every kind
/// of node and expression.
public final class PlanParts {
  private static final ClassValue<RecordComponent[]> COMPONENTS =
      new ClassValue<>() {
        @Override
        protected RecordComponent[] computeValue(Class<?> type) {
          return type.getRecordComponents();
        }
      };

  private PlanParts() {}

  /// The values of a record's components, in order.
  public static List<@Nullable Object> of(Record record) {
    var parts = new ArrayList<@Nullable Object>();
    try {
      for (RecordComponent component : COMPONENTS.get(record.getClass())) {
        parts.add(component.getAccessor().invoke(record));
      }
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("a plan must be made of public records", e);
    }
    return parts;
  }

  public static int count(Class<? extends Record> type) {
    return COMPONENTS.get(type).length;
  }

  /// Calls the canonical constructor.
  public static Record make(Class<? extends Record> type, List<@Nullable Object> parts) {
    Class<?>[] types =
        Stream.of(COMPONENTS.get(type)).map(RecordComponent::getType).toArray(Class<?>[]::new);
    try {
      return type.getConstructor(types).newInstance(parts.toArray());
    } catch (ReflectiveOperationException e) {
      throw new IllegalArgumentException("cannot make a " + type.getSimpleName(), e);
    }
  }

  /// Shows each record of a plan once, parents first, and looks into those that `enters` accepts.
  public static void visit(PlanNode plan, Predicate<Record> enters) {
    visit(plan, enters, Collections.newSetFromMap(new IdentityHashMap<>()));
  }

  private static void visit(@Nullable Object part, Predicate<Record> enters, Set<Object> seen) {
    switch (part) {
      case Expr.Constant _, TypeRef _ -> {}
      case List<?> list -> list.forEach(element -> visit(element, enters, seen));
      case Record record when seen.add(record) && enters.test(record) ->
          visit(of(record), enters, seen);
      case null, default -> {}
    }
  }

  /// A node with other inputs or subqueries, which `replacements` finds by identity.
  public static PlanNode replace(PlanNode node, IdentityHashMap<PlanNode, PlanNode> replacements) {
    return (PlanNode) requireNonNull(replaced(node, new IdentityHashMap<>(replacements)));
  }

  /// What holds no replaced node stays the same object.
  private static @Nullable Object replaced(
      @Nullable Object part, IdentityHashMap<PlanNode, PlanNode> replacements) {
    return switch (part) {
      case Expr.Constant _, TypeRef _ -> part;
      case PlanNode node when replacements.containsKey(node) -> replacements.get(node);
      case List<?> list ->
          replacedIn(list, replacements).<Object>map(changed -> changed).orElse(list);
      case Record record -> {
        Record result =
            replacedIn(of(record), replacements)
                .map(changed -> make(record.getClass(), changed))
                .orElse(record);
        // A node may have several readers.
        if (record instanceof PlanNode node) {
          replacements.put(node, (PlanNode) result);
        }
        yield result;
      }
      case null, default -> part;
    };
  }

  @SuppressWarnings("ReferenceEquality")
  private static Optional<List<@Nullable Object>> replacedIn(
      List<? extends @Nullable Object> parts, IdentityHashMap<PlanNode, PlanNode> replacements) {
    var result = new ArrayList<@Nullable Object>(parts.size());
    boolean changed = false;
    for (Object part : parts) {
      result.add(replaced(part, replacements));
      changed |= result.getLast() != part;
    }
    return changed ? Optional.of(result) : Optional.empty();
  }
}
