package io.pagewise.executor.function.json;

import io.pagewise.executor.function.CallContext;
import io.pagewise.executor.function.regex.Regex;
import io.pagewise.storage.jsonpath.JsonPath;
import io.pagewise.storage.jsonpath.PathItem;
import io.pagewise.storage.type.Oids;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/// A path and its regular expressions, which threads may share.
record CompiledPath(JsonPath syntax, Map<PathItem.LikeRegex, Regex> regexes) {
  static CompiledPath of(CallContext context, String text) {
    return context.cached(
        text, _ -> new CompiledPath(JsonPath.parse(text), new ConcurrentHashMap<>()));
  }

  /// XQuery's `s` lets a dot match a newline, and its `m` lets anchors do so.
  Regex regex(PathItem.LikeRegex like, CallContext context) {
    return regexes.computeIfAbsent(
        like,
        _ -> {
          String flags = like.flags();
          String newlines =
              flags.contains("s")
                  ? (flags.contains("m") ? "w" : "s")
                  : (flags.contains("m") ? "n" : "p");
          return Regex.compile(
              like.pattern(),
              newlines + flags.replaceAll("[smx]", ""),
              context.types().collations().get(Oids.DEFAULT_COLLATION));
        });
  }
}
