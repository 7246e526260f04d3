package io.pagewise.functions.search;

import io.pagewise.engine.function.Builtin;
import io.pagewise.engine.function.CallContext;
import io.pagewise.engine.function.ScalarFunction;
import io.pagewise.types.codec.Identifiers;
import io.pagewise.types.codec.Oids;
import io.pagewise.types.codec.RowValue;
import io.pagewise.types.codec.TypeRef;
import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.error.SqlState;
import io.pagewise.types.system.EntryPoint;
import io.pagewise.types.system.FunctionRow;
import io.pagewise.types.system.SystemRow;
import io.pagewise.types.value.ArrayValue;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/// Dictionaries and the parser, as SQL can call them by themselves.
public final class Dictionaries {
  private record Simple(Set<String> stopWords, boolean acceptsAll) {}

  private Dictionaries() {}

  static String lower(CallContext call, String word) {
    return call.types().collations().get(Oids.DEFAULT_COLLATION).lower(word);
  }

  /// The dictionary with an OID, which gives null for a word that it does not know.
  public static Function<String, @Nullable Stem> open(CallContext call, int oid) {
    SystemRow dictionary = row(call, "pg_ts_dict", oid);
    String options = dictionary.isNull("dictinitoption") ? "" : dictionary.text("dictinitoption");
    int function = row(call, "pg_ts_template", dictionary.oid("dicttemplate")).oid("tmpllexize");
    ScalarFunction lexize = call.function(function, TypeRef.TEXT, TypeRef.TEXT);
    return word -> (Stem) lexize.call(new Object[] {options, word});
  }

  static SystemRow row(CallContext call, String catalog, int oid) {
    return call.catalog()
        .system()
        .byOid(catalog, oid)
        .orElseThrow(
            () ->
                new PagewiseException(
                    SqlState.INTERNAL_ERROR,
                    catalog + " has no row with OID " + Integer.toUnsignedString(oid)));
  }

  /// Raises 0A000 for any parser but the default one.
  static void requireDefaultParser(CallContext call, int oid) {
    SystemRow parser = row(call, "pg_ts_parser", oid);
    EntryPoint code = FunctionRow.get(call.catalog().system(), parser.oid("prstoken")).entryPoint();
    if (!code.equals(EntryPoint.inServer("prsd_nexttoken"))) {
      throw PagewiseException.unsupported("text search parser " + parser.text("prsname"));
    }
  }

  @Builtin("dsimple_lexize")
  public static @Nullable Stem simple(CallContext call, String written, String word) {
    Simple simple =
        call.cached(
            written,
            _ -> {
              Map<String, String> options = OptionList.parse(written);
              return new Simple(
                  StopWords.of(options.get("stopwords")),
                  OptionList.isTrue(options.getOrDefault("accept", "true")));
            });
    String lower = lower(call, word);
    if (lower.isEmpty() || simple.stopWords.contains(lower)) {
      return Stem.STOP_WORD;
    }
    return simple.acceptsAll ? new Stem(lower, false) : null;
  }

  @Builtin("ts_lexize")
  public static @Nullable ArrayValue lexize(CallContext call, int dictionary, String word) {
    Stem stem = call.cached(dictionary, oid -> open(call, oid)).apply(word);
    return stem == null
        ? null
        : ArrayValue.of(Oids.TEXT, stem.lexeme().isEmpty() ? List.of() : List.of(stem.lexeme()));
  }

  /// @param parser its OID or name
  @Builtin({"ts_parse_byid", "ts_parse_byname"})
  public static Iterator<RowValue> parse(CallContext call, Object parser, String text) {
    requireDefaultParser(call, parser);
    List<TypeRef> types = List.of(TypeRef.INT4, TypeRef.TEXT);
    List<String> names = List.of("tokid", "token");
    return Tokenizer.tokens(text, call.types()).stream()
        .map(token -> new Object[] {(long) token.kind().number(), token.text()})
        .map(fields -> new RowValue(Oids.RECORD, types, names, fields))
        .iterator();
  }

  @Builtin({"ts_token_type_byid", "ts_token_type_byname"})
  public static Iterator<RowValue> tokenKinds(CallContext call, Object parser) {
    requireDefaultParser(call, parser);
    List<TypeRef> types = List.of(TypeRef.INT4, TypeRef.TEXT, TypeRef.TEXT);
    List<String> names = List.of("tokid", "alias", "description");
    return TokenKind.ALL.stream()
        .map(
            kind ->
                new Object[] {
                  (long) kind.number(), kind.name().toLowerCase(Locale.ROOT), kind.description
                })
        .map(fields -> new RowValue(Oids.RECORD, types, names, fields))
        .iterator();
  }

  private static void requireDefaultParser(CallContext call, Object parser) {
    if (parser instanceof Long oid) {
      requireDefaultParser(call, oid.intValue());
      return;
    }
    String name = Identifiers.split((String) parser, '.').getLast();
    List<SystemRow> found = call.catalog().system().where("pg_ts_parser", "prsname", name);
    if (found.isEmpty()) {
      throw new PagewiseException(
          SqlState.UNDEFINED_OBJECT, "text search parser \"" + parser + "\" does not exist");
    }
    requireDefaultParser(call, found.getFirst().oid("oid"));
  }
}
