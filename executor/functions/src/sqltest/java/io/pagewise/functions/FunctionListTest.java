package io.pagewise.functions;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.pagewise.engine.function.Builtin;
import io.pagewise.engine.function.BuiltinProvider;
import io.pagewise.engine.function.CallContext;
import io.pagewise.engine.function.Descriptor;
import io.pagewise.engine.plan.Routine;
import io.pagewise.testkit.Answer;
import io.pagewise.testkit.Postgres;
import io.pagewise.testkit.PostgresServer;
import io.pagewise.types.system.EntryPoint;
import io.pagewise.types.system.FunctionKind;
import java.io.IOException;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/// Keeps `docs/functions.md` in step with the registry.
class FunctionListTest {
  private static final String REGENERATE =
      "mvn test -pl server -am -Dtest=FunctionListTest -Dsurefire.failIfNoSpecifiedTests=false -Dpagewise.regenerate=true";
  private static final int OLDEST = 14;
  private static final int LINE_WIDTH = 100;

  /// Functions that SQL can call, less those that only stand behind an operator, aggregate or type.
  private static final String FUNCTIONS =
      """
      SELECT proname, prosrc FROM pg_proc p
      WHERE pronamespace = 'pg_catalog'::regnamespace AND prokind = 'f' AND prolang = 12
        AND obj_description(oid, 'pg_proc') !~ '^(implementation of|less-equal-greater|window RANGE|(larger|smaller) (of two|input)|aggregate |deprecated|I/O)'
      """;

  private static final String OPERATORS =
      "SELECT oprname, prosrc FROM pg_operator JOIN pg_proc p ON p.oid = oprcode";
  private static final String OTHERS =
      "SELECT proname, prosrc FROM pg_proc WHERE pronamespace = 'pg_catalog'::regnamespace AND ";

  private final PostgresServer postgres = FunctionsTest.fixture(Postgres.latest().major()).oracle();

  @Test
  void pageIsCurrent() throws IOException {
    Path page = Path.of(Files.isDirectory(Path.of("docs")) ? "" : "..", "docs", "functions.md");
    String expected = render();
    if (Boolean.getBoolean("pagewise.regenerate")) {
      Files.writeString(page, expected);
    }
    assertThat(page).as("stale; run: " + REGENERATE).content(UTF_8).isEqualTo(expected);
  }

  @Test
  void everyRegisteredNameIsInPostgres() {
    Set<String> known = new HashSet<>();
    for (int major : List.of(OLDEST, Postgres.latest().major())) {
      FunctionsTest.fixture(major)
          .oracle()
          .query(OTHERS + "prolang = 12")
          .rows()
          .forEach(row -> known.add(row.get(1)));
    }
    List<String> registered =
        builtins()
            .flatMap(
                method ->
                    Stream.of(method.getAnnotation(Builtin.class).value())
                        .map(name -> name + " " + method.getDeclaringClass()))
            .distinct()
            .map(entry -> entry.substring(0, entry.indexOf(' ')))
            .toList();
    assertThat(registered.stream().filter(name -> Collections.frequency(registered, name) > 1))
        .as("registered twice")
        .isEmpty();
    // Names that start with `sql_` stand behind syntax, and have no row in `pg_proc`.
    assertThat(
            registered.stream().filter(name -> !known.contains(name) && !name.startsWith("sql_")))
        .isEmpty();
  }

  /// One `prosrc` can serve several numbers of arguments, and gain one in a later version.
  @Test
  void everySignatureHasAMethod() {
    Map<String, List<Method>> methods = new HashMap<>();
    builtins()
        .forEach(
            method ->
                Stream.of(method.getAnnotation(Builtin.class).value())
                    .forEach(
                        name -> methods.computeIfAbsent(name, _ -> new ArrayList<>()).add(method)));
    for (int major : Postgres.versions()) {
      Answer signatures =
          FunctionsTest.fixture(major)
              .oracle()
              .query(
                  "SELECT prosrc, pronargs FROM pg_proc WHERE prolang = 12 AND 'internal'::regtype <> ALL (proargtypes)");
      assertThat(signatures.rows())
          .isNotEmpty()
          .filteredOn(row -> methods.containsKey(row.get(0)))
          .filteredOn(
              row ->
                  methods.get(row.get(0)).stream()
                      .noneMatch(method -> takes(method, Integer.parseInt(row.get(1)))))
          .as("on %d", major)
          .isEmpty();
    }
  }

  static boolean implemented(FunctionKind kind, String symbol) {
    return Descriptor.of(Routine.unlisted(kind, symbol, true)).implemented();
  }

  private static boolean takes(Method method, int arguments) {
    List<Class<?>> parameters = List.of(method.getParameterTypes());
    int count = parameters.size() - (parameters.contains(CallContext.class) ? 1 : 0);
    return parameters.contains(Object[].class) ? arguments >= count - 1 : arguments == count;
  }

  private static Stream<Method> builtins() {
    return ServiceLoader.load(BuiltinProvider.class).stream()
        .map(ServiceLoader.Provider::get)
        .filter(provider -> provider.library().equals(EntryPoint.SERVER))
        .flatMap(provider -> provider.classes().stream())
        .flatMap(owner -> Stream.of(owner.getMethods()))
        .filter(method -> method.isAnnotationPresent(Builtin.class));
  }

  private String render() {
    return """
        # Functions and operators

        Pagewise resolves each call in the source's own `pg_proc`, so a function exists only in the
        PostgreSQL versions that have it. Calling one that is not listed here raises `0A000` and names it.
        A name in parentheses lacks some of its argument types.

        Functions written in SQL, built in or not, are inlined and work if all that they call does. Among
        them are `log`, `bit_length` and `col_description`.

        ## Functions

        %s

        ## Operators

        %s

        ## Aggregates

        %s

        ## Window functions

        %s

        ## Limits

        - Regular expressions lack the basic syntax (flag `b`) and named collating elements.
        - A pattern of more than 200,000 pieces, or about 600 groups in a row, is refused as too complex.
        - Substring searches refuse nondeterministic collations.
        - `jsonpath` lacks `.keyvalue()`, `.decimal()` and the date and time methods.
        - `convert` knows UTF-8 and single-byte encodings.
        - Each type's input, output and send functions work, and are not listed.

        ## Regenerating this page

        A test writes it from the registry and the newest PostgreSQL's catalog, and fails when it is stale.

        ```
        %s
        ```
        """
        .formatted(
            list(FUNCTIONS, row -> implemented(FunctionKind.FUNCTION, row.get(1))),
            list(
                OPERATORS + " WHERE prolang = 12",
                row -> implemented(FunctionKind.FUNCTION, row.get(1))),
            list(OTHERS + "prokind = 'a'", row -> implemented(FunctionKind.AGGREGATE, row.get(0))),
            list(OTHERS + "prokind = 'w'", row -> implemented(FunctionKind.WINDOW, row.get(1))),
            REGENERATE);
  }

  /// The names in the first column that have a supported row, as a block of wrapped text.
  private String list(String sql, Predicate<List<String>> supported) {
    Answer answer = postgres.query(sql);
    assertThat(answer.rows()).as(answer.message()).isNotEmpty();
    Map<String, Set<Boolean>> names = new TreeMap<>();
    answer
        .rows()
        .forEach(
            row ->
                names.computeIfAbsent(row.get(0), _ -> new HashSet<>()).add(supported.test(row)));
    List<String> lines = new ArrayList<>(List.of(""));
    names.forEach(
        (name, outcomes) -> {
          if (outcomes.contains(true)) {
            String entry = outcomes.contains(false) ? "(" + name + ")" : name;
            lines.add(
                lines.getLast().length() + entry.length() < LINE_WIDTH
                    ? (lines.removeLast() + " " + entry).strip()
                    : entry);
          }
        });
    return "```\n" + String.join("\n", lines) + "\n```";
  }
}
