package io.pagewise.extensions.ltree;

import io.pagewise.types.codec.TypeSettings;
import io.pagewise.types.codec.Types;
import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.error.SqlState;
import io.pagewise.types.value.DatumReader;
import io.pagewise.types.value.DatumWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/// `lquery` is stored as a u16 count of steps, two u16 hints for indexes, and the steps:
///
///     step    u16 length, flags, count of choices, low, high; its choices
///     choice  u32 checksum, u16 length, u8 flags, its bytes, a spare byte
final class LabelPatternCodec extends LabelTextCodec<LabelPattern> {
  private static final int NEGATED = 0x10;
  private static final int COUNTED = 0x20;
  private static final Pattern STEP =
      Pattern.compile("(?:\\*|(!?)([^{]+))(?:\\{(?=[^}])(\\d*)(,(\\d*))?})?");
  private static final Pattern CHOICE = Pattern.compile(LabelTest.SYNTAX);

  LabelPatternCodec(Types types) {
    super("lquery", LabelPattern.class, types);
  }

  @Override
  protected LabelPattern read(DatumReader in) {
    int count = in.u16();
    in.i32();
    List<LabelPattern.Step> steps = new ArrayList<>();
    while (steps.size() < count) {
      in.align(ALIGNMENT);
      in.u16();
      int flags = in.u16();
      int choices = in.u16();
      int low = in.u16();
      int high = in.u16();
      boolean counted = (flags & COUNTED) != 0;
      boolean single = choices > 0 && !counted;
      steps.add(
          new LabelPattern.Step(
              Stream.generate(() -> readChoice(in)).limit(choices).toList(),
              (flags & NEGATED) != 0,
              counted,
              single ? 1 : low,
              single ? 1 : high));
    }
    return new LabelPattern(steps);
  }

  private LabelTest readChoice(DatumReader in) {
    in.align(ALIGNMENT);
    in.i32();
    int length = in.u16();
    int flags = in.u8();
    var choice = new LabelTest(encoding.decode(in.bytes(length)), flags);
    in.u8();
    return choice;
  }

  /// Nothing reads the hints, lengths of steps or checksums back, so they stay zero.
  @Override
  protected void write(DatumWriter out, LabelPattern value) {
    out.i16(value.steps().size()).i32(0).align(ALIGNMENT);
    for (LabelPattern.Step step : value.steps()) {
      int start = out.size();
      out.i16(0).i16((step.negated() ? NEGATED : 0) | (step.counted() ? COUNTED : 0));
      out.i16(step.choices().size()).i16(step.low()).i16(step.high()).align(ALIGNMENT);
      for (LabelTest choice : step.choices()) {
        byte[] word = encoding.encode(choice.word());
        out.i32(0).i16(word.length).u8(choice.flags()).bytes(word).u8(0).align(ALIGNMENT);
      }
      requireCount(out.size() - start, "the size of an lquery level");
    }
  }

  @Override
  protected LabelPattern parse(String text, int modifier, TypeSettings settings) {
    String[] steps = text.split("\\.", -1);
    requireCount(steps.length, "number of lquery items");
    return storable(new LabelPattern(Stream.of(steps).map(step -> parseStep(step, text)).toList()));
  }

  private LabelPattern.Step parseStep(String written, String text) {
    Matcher step = STEP.matcher(written);
    if (!step.matches()) {
      throw syntaxError(text);
    }
    List<LabelTest> choices = new ArrayList<>();
    for (String part : step.group(2) == null ? new String[0] : step.group(2).split("\\|", -1)) {
      Matcher choice = CHOICE.matcher(part);
      if (!choice.matches()) {
        throw syntaxError(text);
      }
      choices.add(LabelTest.of(label(choice.group(1), text), choice.group(2)));
    }
    requireCount(choices.size(), "number of lquery variants");
    boolean negated = "!".equals(step.group(1));
    if (step.group(3) == null) {
      return choices.isEmpty()
          ? new LabelPattern.Step(choices, false, false, 0, Labels.MAX_COUNT)
          : new LabelPattern.Step(choices, negated, false, 1, 1);
    }
    int low = bound(step.group(3), 0);
    int high = step.group(4) == null ? low : bound(step.group(5), Labels.MAX_COUNT);
    if (low > high) {
      throw syntaxError(text);
    }
    return new LabelPattern.Step(choices, negated, !choices.isEmpty(), low, high);
  }

  private static int bound(String digits, int omitted) {
    return digits.isEmpty() ? omitted : requireCount((int) Double.parseDouble(digits), "a limit");
  }

  private static int requireCount(int count, String what) {
    if (count > Labels.MAX_COUNT) {
      throw new PagewiseException(
          SqlState.PROGRAM_LIMIT_EXCEEDED,
          "%s (%d) exceeds the maximum allowed (%d)".formatted(what, count, Labels.MAX_COUNT));
    }
    return count;
  }
}
