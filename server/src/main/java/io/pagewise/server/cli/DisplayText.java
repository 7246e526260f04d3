package io.pagewise.server.cli;

import com.ibm.icu.lang.UCharacter;
import com.ibm.icu.lang.UProperty;
import java.util.ArrayList;
import java.util.List;

/// How text looks in a terminal.
final class DisplayText {
  private static final int TAB_STOP = 8;
  private static final int FIRST_COMBINING = 0x300;

  private DisplayText() {}

  /// The lines of a value, with tabs expanded and other control characters spelled out, so that
  /// stored text cannot steer the terminal.
  static List<String> lines(String value) {
    var lines = new ArrayList<String>(1);
    var line = new StringBuilder();
    for (int i = 0; i < value.length(); i++) {
      char each = value.charAt(i);
      if (each == '\n') {
        lines.add(line.toString());
        line.setLength(0);
      } else if (each == '\t') {
        line.repeat(' ', TAB_STOP - width(line.toString()) % TAB_STOP);
      } else if (Character.isISOControl(each)) {
        line.append(
            each == '\r'
                ? "\\r"
                : each < 0x80 ? "\\x%02X".formatted((int) each) : "\\u%04X".formatted((int) each));
      } else {
        line.append(each);
      }
    }
    lines.add(line.toString());
    return lines;
  }

  /// The cells that a line takes.
  static int width(String line) {
    return line.codePoints().map(point -> point < FIRST_COMBINING ? 1 : width(point)).sum();
  }

  private static int width(int point) {
    int type = Character.getType(point);
    if (type == Character.NON_SPACING_MARK
        || type == Character.ENCLOSING_MARK
        || type == Character.FORMAT) {
      return 0;
    }
    int width = UCharacter.getIntPropertyValue(point, UProperty.EAST_ASIAN_WIDTH);
    return width == UCharacter.EastAsianWidth.WIDE || width == UCharacter.EastAsianWidth.FULLWIDTH
        ? 2
        : 1;
  }
}
