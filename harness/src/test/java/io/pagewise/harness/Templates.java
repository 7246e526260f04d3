package io.pagewise.harness;

import static org.assertj.core.api.Assertions.assertThat;

import io.pagewise.testkit.Answer;
import io.pagewise.testkit.ClassPathText;
import io.pagewise.testkit.Postgres;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;

/// Reads a file of query templates, one a line, each without its leading `SELECT`.
///
/// `«a¦b»` makes one query for each choice, and several on a line make every combination. A line
/// `-- let name: a¦b` lets `«name»` stand for those choices. A line that starts with `/* 17+ */` is
/// for that version and later ones, and one that starts with `/* may fail */` may have syntax
/// errors.
public final class Templates {
  private static final Pattern DEFINITION = Pattern.compile("-- let (\\w+): (.*)");
  private static final Pattern CHOICES = Pattern.compile("«(.*?)»");

  public record Template(String text, List<String> queries) {
    /// At most `count` of its queries, the same ones each time.
    public List<String> sample(int count) {
      var shuffled = new ArrayList<>(queries);
      Collections.shuffle(shuffled, new Random(text.hashCode()));
      return shuffled.subList(0, Math.min(count, shuffled.size()));
    }

    public boolean runsOn(int major) {
      return !text.matches("/\\* \\d.*")
          || Integer.parseInt(text.substring("/* ".length(), text.indexOf('+'))) <= major;
    }
  }

  private Templates() {}

  public static List<Template> read(Class<?> owner, String file) {
    Map<String, String> definitions = new HashMap<>();
    List<Template> templates = new ArrayList<>();
    for (String line : ClassPathText.text(owner, file).lines().toList()) {
      Matcher definition = DEFINITION.matcher(line);
      if (definition.matches()) {
        definitions.put(definition.group(1), definition.group(2));
      } else {
        templates.add(new Template(line, expand("SELECT " + line, definitions).toList()));
      }
    }
    return templates;
  }

  /// A test for each template that a version can run, of at most `count` of its queries. On the
  /// newest version, a query that names something wrongly is a fault of the template.
  public static Stream<DynamicTest> tests(
      List<Template> templates, Oracle oracle, int major, int count) {
    boolean all = Boolean.getBoolean("pagewise.templates.all");
    return templates.stream()
        .filter(template -> template.runsOn(major))
        .map(
            template ->
                DynamicTest.dynamicTest(
                    template.text(),
                    () ->
                        template
                            .sample(all ? Integer.MAX_VALUE : count)
                            .forEach(sql -> check(oracle, major, sql))))
        .onClose(oracle::close);
  }

  private static void check(Oracle oracle, int major, String sql) {
    Answer answer = oracle.assertSame(sql);
    if (major == Postgres.latest().major() && !sql.startsWith("SELECT /* may fail */")) {
      assertThat(String.valueOf(answer.error()))
          .as("a faulty template: %s%n%s", sql, answer.message())
          .doesNotStartWith("42");
    }
  }

  private static Stream<String> expand(String text, Map<String, String> definitions) {
    Matcher group = CHOICES.matcher(text);
    if (!group.find()) {
      return Stream.of(text);
    }
    return Stream.of(definitions.getOrDefault(group.group(1), group.group(1)).split("¦", -1))
        .flatMap(
            choice ->
                expand(
                    text.substring(0, group.start()) + choice + text.substring(group.end()),
                    definitions));
  }
}
