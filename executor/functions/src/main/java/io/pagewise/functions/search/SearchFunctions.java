package io.pagewise.functions.search;

import io.pagewise.engine.function.Arguments;
import io.pagewise.engine.function.Builtin;
import io.pagewise.engine.function.CallContext;
import io.pagewise.types.codec.Oids;
import io.pagewise.types.value.JsonText;
import io.pagewise.types.value.Jsonb;
import io.pagewise.types.value.TsQuery;
import io.pagewise.types.value.TsQueryParser;
import io.pagewise.types.value.TsVector;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;

/// The functions that take a configuration, or else use the current one.
public final class SearchFunctions {
  private static final int STEMMING_COST = 1000;
  private static final List<String> JSON_PARTS = List.of("string", "numeric", "boolean", "key");

  private SearchFunctions() {}

  /// The configuration is the first of `arguments` if there are more than `others`.
  private static SearchConfiguration configuration(
      CallContext call, Object[] arguments, int others) {
    return arguments.length > others
        ? SearchConfiguration.of(call, ((Long) arguments[0]).intValue())
        : SearchConfiguration.current(call);
  }

  private static String last(Object[] arguments) {
    return (String) arguments[arguments.length - 1];
  }

  @Builtin("get_current_ts_config")
  public static int currentConfiguration(CallContext call) {
    String name = call.session().setting("default_text_search_config").orElseThrow();
    return ((Long) call.codec(Oids.REGCONFIG).fromText(name, -1, call.settings())).intValue();
  }

  @Builtin(
      value = {"to_tsvector", "to_tsvector_byid"},
      cost = STEMMING_COST)
  public static TsVector toVector(CallContext call, Object[] arguments) {
    return configuration(call, arguments, 1).vector(List.of(last(arguments)));
  }

  @Builtin(
      value = {
        "json_string_to_tsvector", "json_string_to_tsvector_byid",
        "jsonb_string_to_tsvector", "jsonb_string_to_tsvector_byid"
      },
      cost = STEMMING_COST)
  public static TsVector stringsToVector(CallContext call, Object[] arguments) {
    return configuration(call, arguments, 1)
        .vector(texts(arguments[arguments.length - 1], Set.of("string")).toList());
  }

  @Builtin(
      value = {
        "json_to_tsvector",
        "json_to_tsvector_byid",
        "jsonb_to_tsvector",
        "jsonb_to_tsvector_byid"
      },
      cost = STEMMING_COST)
  public static TsVector jsonToVector(CallContext call, Object[] arguments) {
    var filter = (Jsonb) arguments[arguments.length - 1];
    Set<String> wanted = new HashSet<>();
    for (Jsonb flag :
        filter instanceof Jsonb.JsonArray array ? array.elements() : List.of(filter)) {
      String name =
          flag instanceof Jsonb.JsonString(String text) ? text.toLowerCase(Locale.ROOT) : "";
      if (!name.equals("all") && !JSON_PARTS.contains(name)) {
        throw Arguments.invalid("wrong flag in flag array: " + JsonText.format(flag))
            .withHint("The flags are \"all\", \"" + String.join("\", \"", JSON_PARTS) + "\".");
      }
      wanted.addAll(name.equals("all") ? JSON_PARTS : List.of(name));
    }
    return configuration(call, arguments, 2)
        .vector(texts(arguments[arguments.length - 2], wanted).toList());
  }

  /// Keys and scalars, in the order of the document's text.
  private static Stream<String> texts(Object document, Set<String> wanted) {
    String json = document instanceof Jsonb binary ? JsonText.format(binary) : (String) document;
    char first = json.stripLeading().charAt(0);
    if (first == '{' || first == '[') {
      return JsonText.parts(json).stream()
          .flatMap(
              part ->
                  Stream.concat(
                      Stream.of(part.key()).filter(_ -> first == '{' && wanted.contains("key")),
                      texts(part.json(), wanted)));
    }
    return switch (JsonText.parse(json)) {
      case Jsonb.JsonString(String text) when wanted.contains("string") -> Stream.of(text);
      case Jsonb.JsonNumber _ when wanted.contains("numeric") -> Stream.of(json.strip());
      case Jsonb.JsonBoolean _ when wanted.contains("boolean") -> Stream.of(json.strip());
      default -> Stream.empty();
    };
  }

  @Builtin(
      value = {"to_tsquery", "to_tsquery_byid"},
      cost = STEMMING_COST)
  public static TsQuery toQuery(CallContext call, Object[] arguments) {
    SearchConfiguration configuration = configuration(call, arguments, 1);
    return TsQueryParser.parse(
        last(arguments),
        word -> configuration.query(word, TsQuery.Operator.PHRASE),
        call.session()::warn);
  }

  @Builtin(
      value = {"plainto_tsquery", "plainto_tsquery_byid"},
      cost = STEMMING_COST)
  public static TsQuery allWords(CallContext call, Object[] arguments) {
    return joined(call, arguments, TsQuery.Operator.AND);
  }

  @Builtin(
      value = {"phraseto_tsquery", "phraseto_tsquery_byid"},
      cost = STEMMING_COST)
  public static TsQuery phrase(CallContext call, Object[] arguments) {
    return joined(call, arguments, TsQuery.Operator.PHRASE);
  }

  private static TsQuery joined(CallContext call, Object[] arguments, TsQuery.Operator operator) {
    var whole = new TsQuery.Word(last(arguments), 0, false);
    return TsQueryParser.noteIfEmpty(
        configuration(call, arguments, 1).query(whole, operator).query(), call.session()::warn);
  }

  @Builtin(
      value = {"websearch_to_tsquery", "websearch_to_tsquery_byid"},
      cost = STEMMING_COST)
  public static TsQuery webSearch(CallContext call, Object[] arguments) {
    return TsQueryParser.noteIfEmpty(
        new WebQuery(last(arguments), configuration(call, arguments, 1)).read(),
        call.session()::warn);
  }

  @Builtin(value = "ts_match_tq", cost = STEMMING_COST)
  public static boolean textMatches(CallContext call, String text, TsQuery query) {
    return TsQueryFunctions.matches(toVector(call, new Object[] {text}), query);
  }

  @Builtin(value = "ts_match_tt", cost = STEMMING_COST)
  public static boolean textMatchesWords(CallContext call, String text, String words) {
    return textMatches(call, text, allWords(call, new Object[] {words}));
  }

  @Builtin(
      value = {"ts_headline", "ts_headline_byid"},
      cost = STEMMING_COST)
  public static String headline(CallContext call, Object[] arguments) {
    Object[] withOptions = Arrays.copyOf(arguments, arguments.length + 1);
    withOptions[arguments.length] = "";
    return headlineWithOptions(call, withOptions);
  }

  @Builtin(
      value = {"ts_headline_opt", "ts_headline_byid_opt"},
      cost = STEMMING_COST)
  public static String headlineWithOptions(CallContext call, Object[] arguments) {
    HeadlineOptions options = HeadlineOptions.parse(last(arguments));
    var passage =
        new Passage(
            configuration(call, arguments, 3).analyze((String) arguments[arguments.length - 3], 0),
            (TsQuery) arguments[arguments.length - 2],
            options.shortWord());
    return new Headline(passage, options).write();
  }
}
