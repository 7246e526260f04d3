package io.pagewise.bench;

import io.pagewise.testkit.Folders;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Locale;

/// The Markdown tables of one part of the benchmark. They are printed as they grow, and in the end
/// replace what stands between that part's marks in `docs/performance.md`.
final class Report {
  private final String part;
  private final boolean printOnly;
  private final StringBuilder text = new StringBuilder();

  Report(String part, boolean printOnly) {
    this.part = part;
    this.printOnly = printOnly;
    System.out.println("\n" + part);
  }

  void table(String... headings) {
    line("");
    row(headings);
    line("|---" + "|--:".repeat(headings.length - 1) + "|");
  }

  void row(String... cells) {
    line("| " + String.join(" | ", cells) + " |");
  }

  private void line(String line) {
    System.out.println(line);
    text.append(line).append('\n');
  }

  /// Writes a file beside the page.
  void attach(String name, String content) throws IOException {
    if (!printOnly) {
      Files.writeString(Folders.root().resolve("docs").resolve(name), content);
    }
  }

  void publish() throws IOException {
    String page = Files.readString(Folders.root().resolve("docs/performance.md"));
    String start = "<!-- " + part + " -->\n";
    int from = page.indexOf(start);
    int to = page.indexOf("<!-- /" + part + " -->");
    if (from < 0 || to < from) {
      throw new IOException("docs/performance.md lacks the marks of the part " + part);
    }
    attach("performance.md", page.substring(0, from) + start + text + "\n" + page.substring(to));
  }

  static String millis(double millis) {
    return String.format(
        Locale.ROOT,
        millis < 1 ? "%.3f ms" : millis < 10 ? "%.2f ms" : millis < 100 ? "%.1f ms" : "%,.0f ms",
        millis);
  }

  static String times(double ratio) {
    return String.format(Locale.ROOT, ratio < 10 ? "%.2fx" : "%,.1fx", ratio);
  }

  static String megabytes(long bytes) {
    return String.format(Locale.ROOT, "%,.1f MB", bytes / (double) (1 << 20));
  }
}
