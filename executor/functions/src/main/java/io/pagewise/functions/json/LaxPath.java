package io.pagewise.functions.json;

import static io.pagewise.engine.bytes.StoredJsonb.ABSENT;
import static io.pagewise.engine.bytes.StoredJsonb.child;
import static io.pagewise.engine.bytes.StoredJsonb.isArray;
import static io.pagewise.engine.bytes.StoredJsonb.size;
import static io.pagewise.engine.bytes.StoredJsonb.type;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.pagewise.engine.bytes.StoredJsonb;
import io.pagewise.engine.bytes.StoredResult;
import io.pagewise.engine.vector.ValueArena;
import io.pagewise.types.codec.Codec;
import io.pagewise.types.error.Stoppable;
import io.pagewise.types.jsonpath.JsonPath;
import io.pagewise.types.jsonpath.PathItem;
import io.pagewise.types.value.Jsonb;
import io.pagewise.types.value.JsonbBytes;
import io.pagewise.types.value.Numeric;
import java.util.Optional;
import java.util.stream.IntStream;

/// A lax path that runs on stored documents in UTF-8. It has only parts that cannot fail: keys,
/// `[*]`, constant subscripts, and filters that compare with literals. For one worker.
///
/// Each part is compiled with what follows it, and gives the best that any of its values leads to.
public final class LaxPath {
  // In this order, AND is the least of two, and OR the greatest.
  private static final int FALSE = 0;
  private static final int UNKNOWN = 1;
  private static final int TRUE = 2;

  private interface Part {
    int on(long node);
  }

  private final Codec jsonb;
  private final ValueArena constants;
  private final Part whole;
  private boolean supported = true;
  private long document;
  private long root;

  private LaxPath(PathItem body, boolean matches, Codec jsonb, ValueArena constants) {
    this.jsonb = jsonb;
    this.constants = constants;
    if (body instanceof PathItem.Test test && matches) {
      whole = test(test);
    } else {
      whole = matches ? unsupported() : values(body, _ -> TRUE);
    }
  }

  /// @param matches whether the result is that of the path's own test, and not whether it has
  ///   values
  static Optional<LaxPath> of(JsonPath path, boolean matches, Codec jsonb, ValueArena constants) {
    return Optional.of(new LaxPath(path.body(), matches, jsonb, constants))
        .filter(compiled -> path.lax() && compiled.supported);
  }

  /// As [StoredResult] describes.
  public long run(long value, int length) {
    document = value;
    root = StoredJsonb.root(value, length);
    int truth = whole.on(root);
    return truth == UNKNOWN ? StoredResult.NULL : StoredResult.of(truth == TRUE);
  }

  private Part unsupported() {
    supported = false;
    return _ -> UNKNOWN;
  }

  /// Given the node of `@`, runs `rest` on the values of an item.
  private Part values(PathItem item, Part rest) {
    return switch (item) {
      case PathItem.Context which when which == PathItem.Context.ROOT -> _ -> rest.on(root);
      case PathItem.Context which when which == PathItem.Context.CURRENT -> rest;
      case PathItem.Member(PathItem input, String key) when key != null ->
          values(input, unwrapping(member(key.getBytes(UTF_8), rest)));
      case PathItem.Elements(PathItem input, var spans) when spans.isEmpty() ->
          values(input, unwrapping(rest));
      case PathItem.Elements(PathItem input, var spans) when spans.size() == 1 ->
          values(input, element(spans.getFirst(), rest));
      case PathItem.Filtered(PathItem input, PathItem.Test test) -> {
        Part condition = test(test);
        yield values(input, unwrapping(node -> condition.on(node) == TRUE ? rest.on(node) : FALSE));
      }
      default -> unsupported();
    };
  }

  private Part unwrapping(Part rest) {
    return node -> {
      if (!isArray(document, node)) {
        return rest.on(node);
      }
      int best = FALSE;
      for (int i = 0, size = size(document, node); i < size && best != TRUE; i++) {
        Stoppable.checkAfter(i);
        best = Math.max(best, rest.on(child(document, node, i)));
      }
      return best;
    };
  }

  private Part member(byte[] key, Part rest) {
    long address = constants.copy(key);
    return node -> {
      long found = StoredJsonb.member(document, node, address, key.length);
      return found == ABSENT ? FALSE : rest.on(found);
    };
  }

  private Part element(PathItem.Span span, Part rest) {
    if (span.to() != null
        || !(span.from() instanceof PathItem.Literal(Jsonb.JsonNumber(Numeric number)))
        || !number.toString().matches("\\d{1,9}")) {
      return unsupported();
    }
    int index = Integer.parseInt(number.toString());
    return node -> {
      if (isArray(document, node)) {
        return index < size(document, node) ? rest.on(child(document, node, index)) : FALSE;
      }
      return index == 0 ? rest.on(node) : FALSE;
    };
  }

  private Part test(PathItem.Test test) {
    return switch (test) {
      case PathItem.Connective(boolean and, PathItem.Test left, PathItem.Test right) -> {
        Part first = test(left);
        Part second = test(right);
        yield and
            ? node -> Math.min(first.on(node), second.on(node))
            : node -> Math.max(first.on(node), second.on(node));
      }
      case PathItem.Negation(PathItem.Test input) -> {
        Part inner = test(input);
        yield node -> TRUE - inner.on(node);
      }
      case PathItem.Exists(PathItem input) -> values(input, _ -> TRUE);
      case PathItem.Compare(String operator, PathItem left, PathItem.Literal(Jsonb literal))
          when !operator.equals("starts with") ->
          values(left, unwrapping(comparison(operator, literal)));
      default -> unsupported();
    };
  }

  private Part comparison(String operator, Jsonb literal) {
    byte[] bytes = jsonb.encode(literal);
    long other = constants.copy(bytes);
    long wanted = StoredJsonb.root(other, bytes.length);
    int[] byOrder =
        IntStream.of(-1, 0, 1)
            .map(order -> PathOperations.holds(operator, order) ? TRUE : FALSE)
            .toArray();
    int againstNull = operator.equals("!=") ? TRUE : FALSE;
    return node -> {
      if (type(node) == type(wanted)) {
        return byOrder[
            1 + Integer.signum(JsonbAccess.compareScalars(document, node, other, wanted))];
      }
      if (isBoolean(node) && isBoolean(wanted)) {
        return byOrder[1 + type(node) - type(wanted)];
      }
      return type(node) == JsonbBytes.NULL || type(wanted) == JsonbBytes.NULL
          ? againstNull
          : UNKNOWN;
    };
  }

  private static boolean isBoolean(long node) {
    return type(node) == JsonbBytes.FALSE || type(node) == JsonbBytes.TRUE;
  }
}
