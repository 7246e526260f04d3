package io.pagewise.cluster.task;

import io.pagewise.engine.runtime.SessionState;
import io.pagewise.engine.runtime.Share;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/// One attempt at one part of a stage, with all that a node needs to run it.
///
/// @param coordinator the id of the node that sent it
/// @param output with `run`, names its rows
/// @param index its place among the tasks of its stage
/// @param snapshot the position of the query's own snapshot. Each scan names its table's.
/// @param reached the coordinator's last point, after which none of those lies
/// @param plan as [Plans] writes it
/// @param partitions into how many it divides its rows
/// @param inputs for each exchange that the stage reads
public record Task(
    String coordinator,
    String run,
    int output,
    int index,
    long snapshot,
    long reached,
    String database,
    Settings settings,
    byte[] plan,
    Share share,
    int partitions,
    List<Input> inputs)
    implements Request {
  public record Input(List<Portion> portions, long bytes) {}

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
