package io.pagewise.types.value;

import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.error.SqlState;
import io.pagewise.types.error.Stoppable;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/// Reads the text of a geometric type. The brackets around a point, and those around all points,
/// may be left out.
public final class FigureText {
  private static final Pattern NUMBER = Pattern.compile("[^,()\\[\\]<>{}]+");

  private final String type;
  private final String text;
  private final Matcher number;
  private int at;

  public FigureText(String type, String text) {
    this.type = type;
    this.text = text;
    number = NUMBER.matcher(text);
  }

  public Point point() {
    return whole(pair());
  }

  /// Those of a segment, box, path or polygon.
  public Figure points(boolean mayBeOpen) {
    boolean open = mayBeOpen && accept('[');
    String rest = text.substring(at).strip();
    boolean enclosed =
        !open && (rest.lastIndexOf('(') == 0 || rest.matches("(?s)\\(\\s*\\(.*")) && accept('(');
    List<Point> points = new ArrayList<>();
    do {
      Stoppable.checkAfter(points.size());
      points.add(pair());
    } while (accept(','));
    require(open ? accept(']') : !enclosed || accept(')'));
    return whole(Figure.of(points, open));
  }

  public Figure circle() {
    boolean enclosed = accept('<') || (text.matches("(?s)\\s*\\(\\s*\\(.*") && accept('('));
    Point centre = pair();
    accept(',');
    double radius = number();
    require(!(radius < 0) && (!enclosed || accept('>') || accept(')')));
    return whole(new Figure(List.of(centre.x(), centre.y(), radius), false));
  }

  /// Three coefficients in braces, or null if the text has none.
  public @Nullable Figure coefficients() {
    if (!accept('{')) {
      return null;
    }
    List<Double> numbers = new ArrayList<>();
    for (char after : ",,}".toCharArray()) {
      numbers.add(number());
      require(accept(after));
    }
    return whole(new Figure(numbers, false));
  }

  private Point pair() {
    boolean enclosed = accept('(');
    double x = number();
    require(accept(','));
    var point = new Point(x, number());
    require(!enclosed || accept(')'));
    return point;
  }

  private double number() {
    require(number.region(at, text.length()).lookingAt());
    at = number.end();
    try {
      return FloatText.parseDouble(number.group());
    } catch (PagewiseException e) {
      require(e.state() != SqlState.INVALID_TEXT_REPRESENTATION);
      throw e;
    }
  }

  private boolean accept(char wanted) {
    at = InputText.skipSpaces(text, at);
    boolean found = InputText.charAt(text, at) == wanted;
    at += found ? 1 : 0;
    return found;
  }

  private <T> T whole(T value) {
    require(InputText.skipSpaces(text, at) == text.length());
    return value;
  }

  public void require(boolean holds) {
    if (!holds) {
      throw InputText.invalid(type, text);
    }
  }
}
