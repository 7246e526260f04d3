package io.pagewise.functions.search;

import io.pagewise.engine.function.CallContext;
import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.error.SqlState;
import io.pagewise.types.error.Stoppable;
import io.pagewise.types.value.QueryPiece;
import io.pagewise.types.value.TsQuery;
import io.pagewise.types.value.TsVector;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/// A row of `pg_ts_config`: which dictionaries each kind of token goes through. Threads may share
/// it.
final class SearchConfiguration {
  private static final int MAX_TOKEN_BYTES = 2046;

  /// A token, and its lexeme unless it has none.
  ///
  /// @param place counts the tokens that a dictionary knew, stop words too
  record Found(TextToken token, String lexeme, int place) {}

  private final CallContext call;
  private final Map<TokenKind, List<Function<String, @Nullable Stem>>> dictionaries =
      new EnumMap<>(TokenKind.class);

  private SearchConfiguration(CallContext call, int oid) {
    this.call = call;
    Dictionaries.requireDefaultParser(
        call, Dictionaries.row(call, "pg_ts_config", oid).oid("cfgparser"));
    Map<Integer, Function<String, @Nullable Stem>> opened = new HashMap<>();
    call.catalog().system().where("pg_ts_config_map", "mapcfg", oid).stream()
        .sorted(Comparator.comparingInt(row -> row.integer("mapseqno")))
        .forEachOrdered(
            row ->
                dictionaries
                    .computeIfAbsent(
                        TokenKind.ALL.get(row.integer("maptokentype") - 1), _ -> new ArrayList<>())
                    .add(
                        opened.computeIfAbsent(
                            row.oid("mapdict"), one -> Dictionaries.open(call, one))));
  }

  static SearchConfiguration of(CallContext call, int oid) {
    return call.cached(oid, _ -> new SearchConfiguration(call, oid));
  }

  /// The one that `default_text_search_config` names.
  static SearchConfiguration current(CallContext call) {
    return call.cached(
        call.session().setting("default_text_search_config").orElseThrow(),
        _ -> new SearchConfiguration(call, SearchFunctions.currentConfiguration(call)));
  }

  /// @param start the place that comes before the text's first
  List<Found> analyze(String text, int start) {
    List<Found> found = new ArrayList<>();
    int place = start;
    for (TextToken token : Tokenizer.tokens(text, call.types())) {
      Stoppable.checkAfter(found.size());
      if (token.text().length() > MAX_TOKEN_BYTES / 4
          && call.types().encoding().encode(token.text()).length > MAX_TOKEN_BYTES) {
        call.session()
            .warn(
                new PagewiseException(
                    SqlState.SUCCESSFUL_COMPLETION, "word is too long to be indexed"));
        continue;
      }
      Stem stem = stem(token);
      place += stem == null ? 0 : 1;
      found.add(new Found(token, stem == null ? "" : stem.lexeme(), place));
    }
    return found;
  }

  private @Nullable Stem stem(TextToken token) {
    String word = token.text();
    for (var dictionary : dictionaries.getOrDefault(token.kind(), List.of())) {
      Stem stem = dictionary.apply(word);
      if (stem != null && !stem.passedOn()) {
        return stem;
      }
      word = stem == null ? word : stem.lexeme();
    }
    return null;
  }

  /// The words of several texts. No phrase reaches from one into the next.
  TsVector vector(List<String> texts) {
    List<TsVector.Lexeme> lexemes = new ArrayList<>();
    int place = 0;
    for (String text : texts) {
      int before = lexemes.size();
      for (Found found : analyze(text, place)) {
        place = found.place;
        if (!found.lexeme.isEmpty()) {
          lexemes.add(new TsVector.Lexeme(found.lexeme, List.of(new TsVector.Position(place, 0))));
        }
      }
      place += lexemes.size() > before ? 1 : 0;
    }
    return TsVector.of(lexemes, call.types().encoding());
  }

  /// The words of a text joined by an operator, each with the marks of `written`.
  QueryPiece query(TsQuery.Word written, TsQuery.Operator operator) {
    QueryPiece piece = null;
    int place = 0;
    for (Found found : analyze(written.text(), 0)) {
      if (!found.lexeme.isEmpty()) {
        var word =
            QueryPiece.of(new TsQuery.Word(found.lexeme, written.weights(), written.prefix()));
        piece = piece == null ? word : piece.join(operator, found.place - place, word);
        place = found.place;
      }
    }
    return piece == null ? QueryPiece.STOP_WORD : piece;
  }
}
