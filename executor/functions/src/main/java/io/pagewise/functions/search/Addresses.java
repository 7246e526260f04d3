package io.pagewise.functions.search;

import java.util.regex.Pattern;
import java.util.stream.IntStream;

/// Finds where hosts, mail addresses and file names end. Each method gives -1 if there is none.
final class Addresses {
  static final Pattern SCIENTIFIC = Pattern.compile("[-+]?\\d++(?:\\.\\d++)?[eE][-+]?\\d++");
  private static final Pattern LABEL = Pattern.compile("[A-Za-z0-9]++");
  private static final Pattern TOP_LABEL = Pattern.compile("\\.[A-Za-z]{2,}+(?!\\d)");
  private static final Pattern PORT = Pattern.compile(":\\d++");
  private static final Pattern NAME = Pattern.compile("\\w[\\w-]*+");
  private static final Pattern FOLDER = Pattern.compile("(?:~|\\.\\.?)/");
  private static final Pattern HIDDEN = Pattern.compile("[.~](?=\\w)");
  private static final Pattern PARENT = Pattern.compile("\\.\\.(?=[/\\s]|\\z)");

  private final Outline text;

  Addresses(Outline text) {
    this.text = text;
  }

  /// Labels joined by dots, hyphens and underscores. A host ends with the last of them that follows
  /// a dot and has only letters.
  private record Chain(int end, int hostEnd) {}

  private Chain chain(int start) {
    int end = text.end(LABEL, start);
    int hostEnd = -1;
    while (end >= 0 && ".-_".indexOf(text.at(end)) >= 0 && text.end(LABEL, end + 1) >= 0) {
      hostEnd = Math.max(hostEnd, text.end(TOP_LABEL, end));
      end = text.end(LABEL, end + 1);
    }
    return new Chain(end, hostEnd);
  }

  int host(int start) {
    int end = chain(start).hostEnd;
    return Math.max(end, text.end(PORT, end));
  }

  int mail(int start) {
    return domain(chain(start).end);
  }

  /// An `@` and a host.
  int domain(int sign) {
    if (sign < 0 || text.at(sign) != '@') {
      return -1;
    }
    int number = text.end(SCIENTIFIC, sign + 1);
    boolean hasFraction = IntStream.range(sign, number).anyMatch(i -> text.at(i) == '.');
    return number >= 0 && !hasFraction ? -1 : host(sign + 1);
  }

  /// A path that starts with a slash, a dot or a tilde, or that goes on there after a word.
  int file(int start, boolean afterWord) {
    if (text.at(start) == '/') {
      return path(start + 1, -1);
    }
    boolean named = text.end(HIDDEN, start) >= 0;
    boolean allowed = afterWord ? named && text.at(start) == '.' : !named || text.at(start) == '~';
    return allowed ? path(start, -1) : -1;
  }

  /// Reads names, each of which starts where a slash has ended.
  private int path(int first, int found) {
    int longest = found;
    for (int at = first; ; ) {
      longest = Math.max(longest, text.end(PARENT, at));
      int folder = text.end(FOLDER, at);
      int end = text.end(NAME, Math.max(at, text.end(HIDDEN, at)));
      while (end >= 0 && text.at(end) == '.' && text.end(NAME, end + 1) >= 0) {
        end = text.end(NAME, end + 1);
      }
      longest = Math.max(longest, end);
      if (folder < 0 && (end < 0 || text.at(end) != '/')) {
        return longest;
      }
      at = folder >= 0 ? folder : end + 1;
    }
  }
}
