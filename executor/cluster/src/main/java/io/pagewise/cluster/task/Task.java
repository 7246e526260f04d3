package io.pagewise.cluster.task;

import io.pagewise.engine.runtime.SessionState;
import io.pagewise.engine.runtime.Share;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/// One share of a fragment, with all that an executor needs to run it.
///
/// @param fragment names the run of the fragment at the coordinator
/// @param index its place among the tasks of that run
/// @param snapshot the position of the query's own snapshot. Each scan names its table's.
/// @param plan as [Plans] writes it
/// @param host with `port`, where its rows go
public record Task(
    String fragment,
    int index,
    long snapshot,
    String database,
    Settings settings,
    byte[] plan,
    Share share,
    String host,
    int port) {
  /// The part of a session that expressions can read on an executor.
  public record Settings(
      int role,
      boolean readsEverything,
      Map<String, String> values,
      List<Integer> searchPath,
      long transactionStart,
      long statementStart) {
    private static final List<String> NAMES =
        List.of(
            "datestyle",
            "intervalstyle",
            "timezone",
            "extra_float_digits",
            "bytea_output",
            "lc_monetary",
            "lc_numeric",
            "lc_time",
            "xmloption",
            "xmlbinary",
            "quote_all_identifiers",
            "pg_trgm.similarity_threshold",
            "pg_trgm.word_similarity_threshold",
            "pg_trgm.strict_word_similarity_threshold",
            "default_text_search_config");

    public static Settings of(SessionState session) {
      var values = new HashMap<String, String>();
      NAMES.forEach(name -> session.setting(name).ifPresent(value -> values.put(name, value)));
      return new Settings(
          session.role(),
          session.readsEverything(),
          values,
          session.searchPath(),
          session.typeSettings().transactionStart(),
          session.statementStart());
    }
  }
}
