package io.pagewise.sql.parse;

import io.pagewise.sql.parse.Token.Kind;
import io.pagewise.sql.syntax.Statement;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.IntStream;

/// Recognises the statements that write, far enough to name them.
final class WriteParser {
  private static final Set<String> VERBS =
      Keywords.words(
          """
          alter analyse analyze call checkpoint cluster comment create delete drop grant import
          insert load merge notify reassign refresh reindex revoke security truncate update
          vacuum""");
  private static final Set<String> MODIFIERS =
      Keywords.words(
          "or replace temp temporary global local unlogged unique recursive constraint trusted");

  /// Words that start the name of a kind of object and need one more.
  private static final Set<String> OPENERS =
      Keywords.words("materialized foreign data text search event access default large");

  /// The commands that a temporary table or view takes.
  private static final Set<String> ON_TABLES =
      Set.of(
          "CREATE TABLE",
          "CREATE VIEW",
          "CREATE INDEX",
          "ALTER TABLE",
          "DROP TABLE",
          "DROP VIEW",
          "INSERT",
          "UPDATE",
          "DELETE",
          "TRUNCATE TABLE",
          "ANALYZE",
          "VACUUM");

  private static final Set<String> BEFORE_TARGET =
      Keywords.words("if not exists into from table only verbose full analyze");

  private WriteParser() {}

  static boolean startsWrite(Tokens tokens) {
    return tokens.peek().isAny(VERBS)
        || tokens.at("commit", "prepared")
        || tokens.at("rollback", "prepared")
        || (tokens.at("prepare", "transaction") && tokens.peek(2).kind() == Kind.STRING);
  }

  static Statement.Write write(Tokens tokens) {
    Token first = tokens.peek();
    boolean temporary =
        first.is("create")
            && IntStream.range(1, 5)
                .mapToObj(tokens::peek)
                .takeWhile(word -> word.isAny(MODIFIERS))
                .anyMatch(word -> word.text().startsWith("temp"));
    String verb = tokens.next().text();
    String name =
        switch (verb) {
          case "create", "alter", "drop" -> verb + " " + objectKind(tokens);
          case "commit", "rollback", "prepare", "reassign", "security" ->
              verb + " " + tokens.label();
          case "truncate" -> "truncate table";
          case "refresh" -> "refresh materialized view";
          case "import" -> "import foreign schema";
          case "analyse" -> "analyze";
          default -> verb;
        };
    String command = name.toUpperCase(Locale.ROOT);
    List<String> target = ON_TABLES.contains(command) ? target(tokens, command) : List.of();
    skipRest(tokens, command);
    if (command.startsWith("CREATE") && !command.equals("CREATE INDEX")) {
      temporary = !target.isEmpty() && (temporary || isTemporary(target));
      target = temporary ? target : List.of();
    }
    return new Statement.Write(
        command, temporary, target, target.isEmpty() ? "" : tokens.textSince(first));
  }

  static boolean isTemporary(List<String> name) {
    return name.size() == 2 && name.getFirst().equals("pg_temp");
  }

  private static List<String> target(Tokens tokens, String command) {
    while (!tokens.atStatementEnd() && command.equals("CREATE INDEX") && !tokens.accept("on")) {
      tokens.next();
    }
    while (tokens.peek().isAny(BEFORE_TARGET)) {
      tokens.next();
    }
    return Keywords.namesColumn(tokens.peek()) ? tokens.qualifiedName() : List.of();
  }

  private static String objectKind(Tokens tokens) {
    while (tokens.peek().isAny(MODIFIERS)) {
      tokens.next();
    }
    var words = new StringJoiner(" ");
    while (tokens.peek().isAny(OPENERS)) {
      words.add(tokens.next().text());
    }
    String kind = words.add(tokens.expect(Kind.WORD)).toString();
    return kind.equals("user") || kind.equals("group") ? "role" : kind;
  }

  static Statement.Write skipRest(Tokens tokens, String name) {
    var boundary = new StatementBoundary();
    while (!boundary.endsAt(tokens.peek())) {
      tokens.next();
    }
    return new Statement.Write(name);
  }
}
