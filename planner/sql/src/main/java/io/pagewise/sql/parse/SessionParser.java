package io.pagewise.sql.parse;

import io.pagewise.sql.parse.Token.Kind;
import io.pagewise.sql.syntax.Statement;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// The statements that change or show the state of a session: settings and transactions.
final class SessionParser {
  private final Tokens tokens;
  private final TypeParser types;

  SessionParser(Grammar grammar) {
    this.tokens = grammar.tokens;
    this.types = grammar.types;
  }

  /// Reads from after SET.
  Statement set() {
    if (tokens.accept("constraints")) {
      if (!tokens.accept("all")) {
        tokens.list(tokens::qualifiedName);
      }
      tokens.oneOf("deferred", "immediate");
      return new Statement.NoOperation("SET CONSTRAINTS");
    }
    boolean local = acceptPhrase("local");
    if (!tokens.at("session", "authorization") && !tokens.at("session", "characteristics")) {
      acceptPhrase("session");
    }
    if (tokens.accept("session", "characteristics")) {
      tokens.expect("as", "transaction");
      return new Statement.SetTransaction(someModes(), true);
    }
    if (tokens.accept("transaction", "snapshot")) {
      return new Statement.SetSnapshot(oneValue().stream().findFirst().orElse(""));
    }
    if (acceptPhrase("transaction")) {
      return new Statement.SetTransaction(someModes(), false);
    }
    if (tokens.accept("time", "zone")) {
      return new Statement.Set("timezone", zone(), local);
    }
    if (tokens.accept("session", "authorization")) {
      return new Statement.Set("session_authorization", oneValue(), local);
    }
    if (tokens.accept("xml", "option")) {
      return new Statement.Set("xmloption", oneValue(), local);
    }
    if (acceptPhrase("role")) {
      return new Statement.Set("role", oneValue(), local);
    }
    if (acceptPhrase("schema")) {
      return new Statement.Set("search_path", List.of(tokens.expect(Kind.STRING)), local);
    }
    if (acceptPhrase("names")) {
      return new Statement.Set(
          "client_encoding", tokens.atStatementEnd() ? List.of() : oneValue(), local);
    }
    String name = settingName();
    if (tokens.accept("from", "current")) {
      return new Statement.NoOperation("SET");
    }
    if (!tokens.accept("=")) {
      tokens.expect("to");
    }
    return new Statement.Set(
        name, tokens.accept("default") ? List.of() : tokens.list(this::value), local);
  }

  /// Takes a keyword unless it is the name of the setting.
  private boolean acceptPhrase(String word) {
    return !tokens.at(word, "=")
        && !tokens.at(word, "to")
        && !tokens.at(word, ".")
        && tokens.accept(word);
  }

  private List<String> oneValue() {
    return tokens.accept("default") ? List.of() : List.of(value());
  }

  private List<String> zone() {
    if (tokens.accept("local")) {
      return List.of();
    }
    if (tokens.accept("interval")) {
      tokens.optionalPrecision();
      String text = tokens.expect(Kind.STRING);
      boolean hours = types.intervalFields().length > 0 && text.matches("[-+]?\\d+");
      return List.of("INTERVAL '" + text + (hours ? ":00'" : "'"));
    }
    return oneValue();
  }

  /// A word, string or signed number, as settings and options take them.
  String value() {
    if (tokens.at("-") || tokens.at("+")) {
      return (tokens.next().is("-") ? "-" : "") + tokens.expect(Kind.NUMBER);
    }
    if (tokens.at(Kind.STRING) || tokens.at(Kind.NUMBER) || Keywords.isUnreserved(tokens.peek())) {
      return tokens.next().text();
    }
    return tokens.oneOf("true", "false", "on");
  }

  /// The setting after SHOW or RESET, or null for ALL.
  @Nullable String settingOrAll() {
    if (tokens.accept("time", "zone")) {
      return "timezone";
    }
    if (tokens.accept("transaction", "isolation")) {
      tokens.expect("level");
      return "transaction_isolation";
    }
    if (tokens.accept("session", "authorization")) {
      return "session_authorization";
    }
    return tokens.accept("all") ? null : settingName();
  }

  private String settingName() {
    return String.join(".", tokens.qualifiedName()).toLowerCase(Locale.ROOT);
  }

  private Map<String, String> someModes() {
    if (tokens.atStatementEnd()) {
      throw tokens.unexpected();
    }
    return modes();
  }

  Map<String, String> modes() {
    var modes = new LinkedHashMap<String, String>();
    while (!tokens.atStatementEnd()) {
      if (!modes.isEmpty()) {
        tokens.accept(",");
      }
      switch (tokens.oneOf("isolation", "read", "not", "deferrable")) {
        case "isolation" -> modes.put("transaction_isolation", isolation());
        case "read" ->
            modes.put(
                "transaction_read_only",
                tokens.oneOf("only", "write").equals("only") ? "on" : "off");
        case "not" -> {
          tokens.expect("deferrable");
          modes.put("transaction_deferrable", "off");
        }
        default -> modes.put("transaction_deferrable", "on");
      }
    }
    return modes;
  }

  private String isolation() {
    tokens.expect("level");
    return switch (tokens.oneOf("serializable", "repeatable", "read")) {
      case "repeatable" -> "repeatable " + tokens.oneOf("read");
      case "read" -> "read " + tokens.oneOf("committed", "uncommitted");
      default -> "serializable";
    };
  }

  Statement begin() {
    skipNoise();
    return new Statement.Begin("BEGIN", modes());
  }

  Statement commit() {
    skipNoise();
    return new Statement.Commit(chain());
  }

  Statement rollback() {
    skipNoise();
    return tokens.accept("to")
        ? new Statement.RollbackTo(savepoint())
        : new Statement.Rollback(chain());
  }

  String savepoint() {
    if (tokens.at("savepoint") && Keywords.namesColumn(tokens.peek(1))) {
      tokens.next();
    }
    return tokens.name();
  }

  private void skipNoise() {
    if (!tokens.accept("work")) {
      tokens.accept("transaction");
    }
  }

  private boolean chain() {
    if (!tokens.accept("and")) {
      return false;
    }
    boolean chain = !tokens.accept("no");
    tokens.expect("chain");
    return chain;
  }
}
