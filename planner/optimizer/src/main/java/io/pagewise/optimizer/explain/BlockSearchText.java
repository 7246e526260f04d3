package io.pagewise.optimizer.explain;

import io.pagewise.engine.plan.BlockSearch;
import io.pagewise.pages.catalog.Catalog;
import io.pagewise.types.codec.Identifiers;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/// The words of EXPLAIN for how a scan rules out blocks.
record BlockSearchText(Catalog catalog) {
  static String title(@Nullable BlockSearch search) {
    return search == null
        ? "Seq Scan"
        : search instanceof BlockSearch.ByTid ? "Tid Range Scan" : "Bitmap Heap Scan";
  }

  String of(BlockSearch search) {
    return switch (search) {
      case BlockSearch.Every(var parts) -> join(parts, " AND ");
      case BlockSearch.Either(var parts) -> join(parts, " OR ");
      case BlockSearch.InBTree(int index, _) -> name(index);
      case BlockSearch.InBrin(int index, _) -> name(index);
      case BlockSearch.InGin gin -> name(gin.index());
      case BlockSearch.ByTid _ -> "ctid";
    };
  }

  private String join(List<BlockSearch> parts, String word) {
    return parts.stream().map(this::of).collect(Collectors.joining(word, "(", ")"));
  }

  private String name(int index) {
    return Identifiers.quote(catalog.relation(index).name());
  }
}
