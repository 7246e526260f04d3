package io.pagewise.types.collation;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.error.SqlState;
import io.pagewise.types.system.CollationProvider;
import io.pagewise.types.value.TextEncoding;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/// A collation's order, equality and letter case. Its locale is opened when first needed, so that
/// equality works without it. Safe for use by many threads.
public final class Collation {
  private final CollationDefinition definition;
  private final TextEncoding encoding;
  private final boolean approximate;
  private final boolean byteOrder;
  private volatile @Nullable Opened opened;
  private volatile @Nullable CaseRules caseRules;
  private volatile @Nullable Boolean pairsPlainI;

  /// `order` is null if the host lacks the locale.
  private record Opened(
      @Nullable TextOrder order, Optional<PagewiseException> warning, boolean unrecorded) {}

  Collation(CollationDefinition definition, TextEncoding encoding, boolean approximate) {
    this.definition = definition;
    this.encoding = encoding;
    this.approximate = approximate;
    this.byteOrder = definition.byteOrder();
  }

  /// Whether only identical strings are equal.
  public boolean deterministic() {
    return definition.deterministic();
  }

  /// Whether strings order as their stored bytes do.
  public boolean byteOrder() {
    return byteOrder;
  }

  /// Whether only ASCII characters have a case or a class.
  public boolean asciiCase() {
    return definition.asciiCase();
  }

  /// Whether this is surely the order in which the source built its indexes and partitions.
  public boolean trusted() {
    return byteOrder || (opened().order != null && opened().warning.isEmpty());
  }

  /// Whether the source recorded no version, so that only stored data can tell whether the host's
  /// order is the source's. Equality is the same in any case.
  public boolean unconfirmed() {
    return !byteOrder && deterministic() && opened().unrecorded;
  }

  /// What to tell a session that depends on this order, if it may differ from the source's.
  public Optional<PagewiseException> versionWarning() {
    return byteOrder ? Optional.empty() : opened().warning;
  }

  /// The version of the order on this host, as `pg_collation_actual_version` gives it.
  public Optional<String> actualVersion() {
    if (definition.provider() == CollationProvider.BUILTIN) {
      return Optional.of("1");
    }
    return byteOrder ? Optional.empty() : order().version();
  }

  public int compare(String left, String right) {
    if (byteOrder) {
      return encoding.compareBytes(left, right);
    }
    if (left.equals(right)) {
      return 0;
    }
    int order = order().compare(left, right);
    return order == 0 && deterministic() ? encoding.compareBytes(left, right) : order;
  }

  public boolean equal(String left, String right) {
    return deterministic() ? left.equals(right) : compare(left, right) == 0;
  }

  /// Bytes that are the same exactly for equal strings.
  public byte[] equalityKey(String text) {
    return deterministic() ? text.getBytes(UTF_8) : order().key(text);
  }

  public String upper(String text) {
    return hasPlainCase(text) ? text.toUpperCase(Locale.ROOT) : caseRules().upper(text);
  }

  public String lower(String text) {
    return hasPlainCase(text) ? text.toLowerCase(Locale.ROOT) : caseRules().lower(text);
  }

  /// Whether a text is ASCII, in a locale that pairs I with i. No other ASCII letter varies.
  private boolean hasPlainCase(String text) {
    int bits = 0;
    for (int i = 0; i < text.length(); i++) {
      bits |= text.charAt(i);
    }
    return pairsPlainI() && bits < 0x80;
  }

  /// Whether ASCII letters change their case as in English.
  public boolean pairsPlainI() {
    Boolean plain = pairsPlainI;
    if (plain == null) {
      plain = caseRules().lower("I").equals("i") && caseRules().upper("i").equals("I");
      pairsPlainI = plain;
    }
    return plain;
  }

  public String initcap(String text) {
    return caseRules().initcap(text);
  }

  public String casefold(String text) {
    return caseRules().fold(text);
  }

  public int toUpper(int codePoint) {
    return caseRules().toUpper(codePoint);
  }

  public int toLower(int codePoint) {
    return caseRules().toLower(codePoint);
  }

  public boolean is(CharacterClass characterClass, int codePoint) {
    return caseRules().is(characterClass, codePoint);
  }

  private TextOrder order() {
    TextOrder order = opened().order;
    if (order == null) {
      throw missing(definition.orderLocale());
    }
    return order;
  }

  private Opened opened() {
    Opened result = opened;
    if (result == null) {
      result = openOrder();
      opened = result;
    }
    return result;
  }

  private Opened openOrder() {
    String locale = definition.orderLocale();
    TextOrder order =
        definition.provider() == CollationProvider.ICU
            ? new IcuOrder(locale, definition.rules())
            : LibcLocale.open(locale, encoding.charset()).orElse(null);
    if (order != null) {
      if (definition.version().isEmpty()) {
        return new Opened(order, Optional.of(unrecorded()), true);
      }
      String actual = order.version().orElse("unknown");
      boolean same = definition.version().equals(actual);
      return new Opened(order, same ? Optional.empty() : Optional.of(mismatch(actual)), false);
    }
    if (!approximate) {
      return new Opened(null, Optional.empty(), false);
    }
    String nearest = locale.replaceFirst("[.@].*", "");
    PagewiseException warning =
        new PagewiseException(
                SqlState.WARNING,
                "locale \"%s\" of %s is not installed, so ICU's \"%s\" stands in for it"
                    .formatted(locale, definition.subject(), nearest))
            .withDetail("Text may sort and compare differently than in PostgreSQL.");
    return new Opened(new IcuOrder(nearest, ""), Optional.of(warning), false);
  }

  private CaseRules caseRules() {
    CaseRules result = caseRules;
    if (result == null) {
      result = openCaseRules();
      caseRules = result;
    }
    return result;
  }

  private CaseRules openCaseRules() {
    String locale = definition.caseLocale();
    if (definition.asciiCase() || encoding.isSqlAscii()) {
      return AsciiCase.INSTANCE;
    }
    if (definition.provider() != CollationProvider.LIBC) {
      return definition.provider() == CollationProvider.ICU
          ? UnicodeCase.icu(locale)
          : UnicodeCase.builtin(locale.equals("PG_UNICODE_FAST"));
    }
    // In glibc only the Turkic locales have letter cases of their own.
    boolean turkic = locale.matches("(tr|az|crh|ku|tt)_.*");
    Optional<LibcLocale> host =
        LibcLocale.open(locale, encoding.charset())
            .or(() -> turkic ? Optional.empty() : LibcLocale.open("C.UTF-8", encoding.charset()));
    if (host.isPresent()) {
      return host.get();
    }
    if (turkic && !approximate) {
      throw missing(locale);
    }
    return turkic ? UnicodeCase.icu(locale.replaceFirst("[.@].*", "")) : UnicodeCase.builtin(false);
  }

  private PagewiseException unrecorded() {
    return new PagewiseException(
            SqlState.WARNING, definition.subject() + " has no recorded collation version")
        .withDetail(
            "Text sorts by this host's \"%s\", which may differ from the order that it had in PostgreSQL."
                .formatted(definition.orderLocale()))
        .withHint(
            "Run Pagewise with the source's C library. If that was musl, as on Alpine, add COLLATE \"C\" to the query.");
  }

  private PagewiseException mismatch(String actual) {
    String problem =
        definition.subject().startsWith("database") ? "a collation version" : "version";
    return new PagewiseException(
            SqlState.WARNING, "%s has %s mismatch".formatted(definition.subject(), problem))
        .withDetail(
            "The collation in the database was created using version %s, but this host provides version %s."
                .formatted(definition.version(), actual))
        .withHint(
            "Text may sort differently than it did in PostgreSQL. Indexes and partition bounds in this order are not searched.");
  }

  private PagewiseException missing(String locale) {
    return new PagewiseException(
            SqlState.INVALID_PARAMETER_VALUE,
            "%s needs locale \"%s\", which is not installed on this host"
                .formatted(definition.subject(), locale))
        .withHint(
            "Install it (Debian and Ubuntu: apt-get install locales-all; Fedora and RHEL: dnf install glibc-all-langpacks), "
                + "add COLLATE \"C\" to the query, or start Pagewise with --approximate-collations.");
  }
}
