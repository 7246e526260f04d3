package io.pagewise.functions.json;

import io.pagewise.engine.function.Arguments;
import io.pagewise.engine.function.Builtin;
import io.pagewise.engine.function.CallWriter;
import io.pagewise.engine.function.Intrinsic;
import io.pagewise.types.codec.Oids;
import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.error.SqlState;
import io.pagewise.types.value.ArrayValue;
import io.pagewise.types.value.Jsonb;
import io.pagewise.types.value.Jsonb.JsonArray;
import io.pagewise.types.value.Jsonb.JsonObject;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Functions that make a changed copy of a `jsonb`.
public final class JsonbEditing {
  private static final int LONGEST_STORED_PATH = 16;

  private JsonbEditing() {}

  @Builtin("jsonb_concat")
  public static Jsonb concatenate(Jsonb left, Jsonb right) {
    if (left instanceof JsonObject first && right instanceof JsonObject second) {
      Map<String, Jsonb> members = first.toMap();
      members.putAll(second.toMap());
      return JsonObject.of(members);
    }
    return new JsonArray(
        Stream.concat(JsonbFunctions.asList(left).stream(), JsonbFunctions.asList(right).stream())
            .toList());
  }

  @Intrinsic("jsonb_concat")
  public static void concatenate(CallWriter call) {
    edit(call, List.of(), "merge", call.take(0), call.take(1));
  }

  @Intrinsic("jsonb_delete")
  public static void delete(CallWriter call) {
    edit(call, List.of(), "delete", call.take(0), call.take(1));
  }

  @Intrinsic("jsonb_set")
  public static void set(CallWriter call) {
    if (call.constant(1) instanceof ArrayValue path
        && path.dimensions().length == 1
        && path.size() > 0
        && path.size() <= LONGEST_STORED_PATH
        && Arrays.stream(path.elements()).allMatch(Objects::nonNull)) {
      List<ObjectEditor.Key> keys =
          Arrays.stream(path.elements())
              .map(key -> call.context().types().encoding().encode(String.valueOf(key)))
              .map(key -> new ObjectEditor.Key(call.constants().copy(key), key.length))
              .toList();
      edit(call, keys, "set", call.take(0), call.take(2), call.take(3));
    }
  }

  private static void edit(
      CallWriter call, List<ObjectEditor.Key> path, String method, String... arguments) {
    call.attempt(
        "%s.%s(%s, %s)"
            .formatted(
                call.pass(ObjectEditor.class, new ObjectEditor(path)),
                method,
                String.join(", ", arguments),
                CallWriter.RESULT));
  }

  @Builtin("jsonb_delete")
  public static Jsonb delete(Jsonb value, String key) {
    return deleteAll(value, ArrayValue.of(Oids.TEXT, List.of(key)));
  }

  @Builtin("jsonb_delete_array")
  public static Jsonb deleteAll(Jsonb value, ArrayValue keyArray) {
    Steps.requireFlat(keyArray);
    Set<@Nullable Object> keys =
        new HashSet<>(Arrays.<@Nullable Object>asList(keyArray.elements()));
    if (value instanceof JsonObject object) {
      Map<String, Jsonb> members = object.toMap();
      members.keySet().removeIf(keys::contains);
      return JsonObject.of(members);
    }
    JsonKind.of(value).require(JsonKind.ARRAY, "cannot delete from scalar", "");
    return new JsonArray(
        JsonbFunctions.asList(value).stream()
            .filter(
                element ->
                    !(element instanceof Jsonb.JsonString(String text) && keys.contains(text)))
            .toList());
  }

  @Builtin("jsonb_delete_idx")
  public static Jsonb deleteAt(Jsonb value, int subscript) {
    JsonKind.of(value)
        .require(
            JsonKind.ARRAY,
            "cannot delete from scalar",
            "cannot delete from object using integer index");
    return deletePath(value, ArrayValue.of(Oids.TEXT, List.of(String.valueOf(subscript))));
  }

  @Builtin("jsonb_delete_path")
  public static Jsonb deletePath(Jsonb value, ArrayValue path) {
    return new Edit(Action.DELETE, path, Jsonb.NULL).apply(value);
  }

  @Builtin("jsonb_set")
  public static Jsonb set(Jsonb value, ArrayValue path, Jsonb replacement, boolean create) {
    return new Edit(create ? Action.CREATE : Action.REPLACE, path, replacement).apply(value);
  }

  @Builtin("jsonb_insert")
  public static Jsonb insert(Jsonb value, ArrayValue path, Jsonb inserted, boolean after) {
    return new Edit(after ? Action.INSERT_AFTER : Action.INSERT_BEFORE, path, inserted)
        .apply(value);
  }

  @Builtin("jsonb_set_lax")
  public static @Nullable Jsonb setLax(
      @Nullable Jsonb value,
      @Nullable ArrayValue path,
      @Nullable Jsonb replacement,
      @Nullable Boolean create,
      @Nullable String onNull) {
    if (value == null || path == null || create == null) {
      return null;
    }
    if (replacement != null && onNull != null) {
      return set(value, path, replacement, create);
    }
    return switch (onNull) {
      case "use_json_null" -> set(value, path, Jsonb.NULL, create);
      case "delete_key" -> deletePath(value, path);
      case "return_target" -> value;
      case "raise_exception" ->
          throw new PagewiseException(
              SqlState.NULL_VALUE_NOT_ALLOWED, "JSON value must not be null");
      case null, default ->
          throw Arguments.invalid(
              "null_value_treatment must be \"delete_key\", \"return_target\", \"use_json_null\", or \"raise_exception\"");
    };
  }

  /// @param inArrays optionally, whether arrays lose their nulls too
  @Builtin("jsonb_strip_nulls")
  public static Jsonb stripNulls(Jsonb value, Object[] inArrays) {
    if (value instanceof JsonObject object) {
      Map<String, Jsonb> members = object.toMap();
      members.values().removeIf(Jsonb.NULL::equals);
      members.replaceAll((_, member) -> stripNulls(member, inArrays));
      return JsonObject.of(members);
    }
    if (value instanceof JsonArray array) {
      List<Jsonb> elements = new ArrayList<>(array.elements());
      elements.removeIf(
          element -> element.equals(Jsonb.NULL) && inArrays.length > 0 && (Boolean) inArrays[0]);
      elements.replaceAll(element -> stripNulls(element, inArrays));
      return new JsonArray(elements);
    }
    return value;
  }

  private enum Action {
    DELETE,
    REPLACE,
    CREATE,
    INSERT_BEFORE,
    INSERT_AFTER
  }

  /// A change at the end of a path. Where the path leads nowhere, nothing changes.
  private record Edit(Action action, ArrayValue path, Jsonb operand) {
    Jsonb apply(Jsonb value) {
      Steps.requireFlat(path);
      if (Jsonb.isScalar(value)) {
        throw Arguments.invalid(
            "cannot %s path in scalar".formatted(action == Action.DELETE ? "delete" : "set"));
      }
      boolean empty =
          (value instanceof JsonObject object ? object.values() : JsonbFunctions.asList(value))
              .isEmpty();
      return path.size() == 0 || (empty && !adds()) ? value : apply(value, 0);
    }

    private boolean adds() {
      return action != Action.DELETE && action != Action.REPLACE;
    }

    private Jsonb apply(Jsonb value, int level) {
      if (!(path.elements()[level] instanceof String step)) {
        throw new PagewiseException(
            SqlState.NULL_VALUE_NOT_ALLOWED,
            "path element at position %d is null".formatted(level + 1));
      }
      return switch (value) {
        case JsonObject object -> inObject(object.toMap(), step, level);
        case JsonArray array -> inArray(new ArrayList<>(array.elements()), step, level);
        default -> value;
      };
    }

    private Jsonb inObject(Map<String, Jsonb> members, String key, int level) {
      boolean present = members.containsKey(key);
      if (level < path.size() - 1) {
        members.computeIfPresent(key, (_, member) -> apply(member, level + 1));
      } else if (action == Action.DELETE) {
        members.remove(key);
      } else if (present && (action == Action.INSERT_BEFORE || action == Action.INSERT_AFTER)) {
        throw Arguments.invalid("cannot replace existing key")
            .withHint("Try using the function jsonb_set to replace key value.");
      } else if (present || adds()) {
        members.put(key, operand);
      }
      return JsonObject.of(members);
    }

    private Jsonb inArray(List<Jsonb> elements, String step, int level) {
      Integer subscript = Steps.subscript(step);
      if (subscript == null) {
        throw new PagewiseException(
            SqlState.INVALID_TEXT_REPRESENTATION,
            "path element at position %d is not an integer: \"%s\"".formatted(level + 1, step));
      }
      int index = subscript < 0 ? elements.size() + subscript : subscript;
      boolean last = level == path.size() - 1;
      if (index < 0 || index >= elements.size()) {
        if (last && adds()) {
          elements.add(index < 0 ? 0 : elements.size(), operand);
        }
      } else if (!last) {
        elements.set(index, apply(elements.get(index), level + 1));
      } else {
        switch (action) {
          case DELETE -> elements.remove(index);
          case REPLACE, CREATE -> elements.set(index, operand);
          case INSERT_BEFORE -> elements.add(index, operand);
          case INSERT_AFTER -> elements.add(index + 1, operand);
        }
      }
      return new JsonArray(elements);
    }
  }
}
