package io.pagewise.extensions.ltree;

import io.pagewise.engine.function.Arguments;
import io.pagewise.engine.function.Builtin;
import io.pagewise.engine.function.CallContext;
import io.pagewise.engine.function.Trait;
import io.pagewise.types.value.ArrayValue;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Takes paths apart and joins them.
public final class LabelFunctions {
  private LabelFunctions() {}

  @Builtin(value = "nlevel", traits = Trait.TOTAL)
  public static int size(Labels path) {
    return path.size();
  }

  @Builtin("subltree")
  public static Labels between(Labels path, int start, int end) {
    if (start < 0 || start >= path.size() || start > end) {
      throw Arguments.invalid("invalid positions");
    }
    return new Labels(path.all().subList(start, Math.min(end, path.size())));
  }

  @Builtin("subpath")
  public static Labels from(Labels path, int offset) {
    return from(path, offset, Labels.MAX_COUNT);
  }

  /// A negative offset or length counts from the end.
  @Builtin("subpath")
  public static Labels from(Labels path, int offset, int length) {
    int start = offset < 0 ? offset + path.size() : offset;
    start += start < 0 ? path.size() : 0;
    return between(path, start, length < 0 ? path.size() + length : start + length);
  }

  @Builtin("ltree_index")
  public static int indexOf(Labels path, Labels part) {
    return indexOf(path, part, 0);
  }

  @Builtin("ltree_index")
  public static int indexOf(Labels path, Labels part, int offset) {
    int start = offset < 0 ? Math.max(0, path.size() + offset) : offset;
    int found =
        start >= path.size() || part.size() == 0
            ? -1
            : Collections.indexOfSubList(path.all().subList(start, path.size()), part.all());
    return found < 0 ? -1 : start + found;
  }

  @Builtin("ltree_addltree")
  public static Labels concatenate(Labels head, Labels tail) {
    return new Labels(Stream.concat(head.all().stream(), tail.all().stream()).toList());
  }

  @Builtin("ltree_addtext")
  public static Labels append(CallContext call, Labels head, String tail) {
    return concatenate(head, fromText(call, tail));
  }

  @Builtin("ltree_textadd")
  public static Labels prepend(CallContext call, String head, Labels tail) {
    return concatenate(fromText(call, head), tail);
  }

  @Builtin("text2ltree")
  public static Labels fromText(CallContext call, String text) {
    return (Labels) call.codec(call.resultType().oid()).fromText(text, -1, call.settings());
  }

  @Builtin("ltree2text")
  public static String toText(Labels path) {
    return path.toString();
  }

  /// A path is not its own ancestor here.
  @Builtin("lca")
  public static @Nullable Labels commonAncestor(Object[] paths) {
    List<String> common = null;
    for (Object path : paths) {
      List<String> labels = ((Labels) path).all();
      if (labels.isEmpty()) {
        return null;
      }
      int length = 0;
      while (length < labels.size() - 1
          && (common == null
              || (length < common.size() && common.get(length).equals(labels.get(length))))) {
        length++;
      }
      common = labels.subList(0, length);
    }
    return common == null ? null : new Labels(common);
  }

  @Builtin("_lca")
  public static @Nullable Labels commonAncestorOfAll(ArrayValue paths) {
    return commonAncestor(LabelSearches.elements(paths, Labels.class).toArray());
  }
}
