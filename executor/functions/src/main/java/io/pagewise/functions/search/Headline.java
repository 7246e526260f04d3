package io.pagewise.functions.search;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;

/// Picks the parts of a passage that show best why it matches.
final class Headline {
  private final Passage passage;
  private final HeadlineOptions options;
  private final BitSet shown = new BitSet();

  /// A span with the figures by which it is chosen.
  private record Candidate(Passage.Span span, int length, int hits) {}

  Headline(Passage passage, HeadlineOptions options) {
    this.passage = passage;
    this.options = options;
  }

  String write() {
    if (options.maxFragments() != 0) {
      chooseFragments();
    } else if (options.highlightAll()) {
      shown.set(0, passage.size());
    } else {
      chooseOne();
    }
    if (shown.isEmpty()) {
      show(reach(0, passage.size() - 1, options.minWords()));
    }
    var out = new StringBuilder();
    for (int i = shown.nextSetBit(0); i >= 0; i = shown.nextSetBit(i + 1)) {
      boolean resumes = i > shown.nextSetBit(0) && !shown.get(i - 1);
      out.append(resumes ? options.delimiter() : "").append(passage.isRepeat(i) ? "" : text(i));
    }
    return out.toString();
  }

  private String text(int i) {
    TextToken token = passage.token(i);
    if (token.kind() == TokenKind.TAG && !options.highlightAll()) {
      return " ";
    }
    if (token.kind().isCompound()) {
      return "";
    }
    return passage.isHit(i)
        ? options.startMark() + token.text() + options.stopMark()
        : token.text();
  }

  private void show(Passage.Span span) {
    shown.set(span.first(), span.last() + 1);
    while (shown.length() < passage.size() && passage.isRepeat(shown.length())) {
      shown.set(shown.length());
    }
  }

  /// From `first` towards `limit`, for at most so many words.
  private Passage.Span reach(int first, int limit, int words) {
    int last = first - 1;
    for (int length = 0; last < limit && length < words; ) {
      length += passage.length(++last);
    }
    return new Passage.Span(first, last);
  }

  /// The best shows its whole cover, then has the most hits, then ends well.
  private void chooseOne() {
    Passage.Span best = null;
    int[] bestScore = {};
    for (Passage.Span cover : passage.covers()) {
      Passage.Span span = around(cover);
      int[] score = {
        span.last() >= cover.last() ? 1 : 0,
        passage.hits(span),
        passage.isPoorEnd(span.last()) ? 0 : 1
      };
      if (Arrays.compare(score, bestScore) > 0) {
        best = span;
        bestScore = score;
      }
    }
    if (best != null) {
      show(best);
    }
  }

  private Passage.Span around(Passage.Span cover) {
    Passage.Span kept = reach(cover.first(), cover.last(), options.maxWords());
    int first = kept.first();
    int last = kept.last();
    int length = passage.length(kept);
    if (length >= options.maxWords()) {
      for (int i = Math.min(last + 1, cover.last());
          length > options.minWords() && passage.isPoorEnd(i);
          last = --i) {
        length -= passage.length(i);
      }
      return new Passage.Span(first, last);
    }
    while (last < passage.size() - 1 && !endsAt(last, length)) {
      length += passage.length(++last);
    }
    for (boolean more = length < options.minWords(); more && first > 0; ) {
      length += passage.length(--first);
      more = !endsAt(first, length);
    }
    return new Passage.Span(first, last);
  }

  private boolean endsAt(int i, int length) {
    return length >= options.maxWords() || (length >= options.minWords() && !passage.isPoorEnd(i));
  }

  /// Those with the most hits go first, and of them the shortest.
  private void chooseFragments() {
    List<Candidate> candidates = new ArrayList<>();
    for (Passage.Span cover : passage.covers()) {
      for (int first = cover.first(); first <= cover.last(); ) {
        candidates.add(fragment(first, cover.last()));
        first = candidates.getLast().span.last() + 1;
      }
    }
    candidates.sort(
        Comparator.comparingInt((Candidate one) -> -one.hits).thenComparingInt(Candidate::length));
    int chosen = 0;
    for (Candidate candidate : candidates) {
      if (chosen < options.maxFragments()
          && shown.get(candidate.span.first(), candidate.span.last() + 1).isEmpty()) {
        show(widen(candidate));
        chosen++;
      }
    }
  }

  /// The start of a cover, from one hit to another.
  private Candidate fragment(int from, int limit) {
    int first = from;
    while (first < limit && !passage.isHit(first)) {
      first++;
    }
    Passage.Span span = reach(first, limit, options.maxWords());
    int length = passage.length(span);
    int last = Math.min(span.last() + 1, limit);
    for (boolean cut = last < limit; cut && last > first && !passage.isHit(last); last--) {
      length -= passage.length(last);
    }
    return new Candidate(new Passage.Span(first, last), length, passage.hits(span));
  }

  /// Spends half of the spare words before a fragment and the rest after it.
  private Passage.Span widen(Candidate candidate) {
    int spare = options.maxWords() - candidate.length;
    int first = stretch(candidate.span.first(), -1, spare / 2);
    spare -= passage.length(new Passage.Span(first, candidate.span.first() - 1));
    return new Passage.Span(first, stretch(candidate.span.last(), 1, spare));
  }

  private int stretch(int from, int step, int words) {
    int end = from;
    for (int added = 0; added < words && isFree(end + step); added += passage.length(end)) {
      end += step;
    }
    while (end != from && passage.isPoorEnd(end)) {
      end -= step;
    }
    return end;
  }

  private boolean isFree(int i) {
    return i >= 0 && i < passage.size() && (!shown.get(i) || passage.isRepeat(i));
  }
}
