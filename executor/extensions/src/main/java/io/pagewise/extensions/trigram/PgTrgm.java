package io.pagewise.extensions.trigram;

import io.pagewise.engine.function.Builtin;
import io.pagewise.engine.function.CallContext;
import io.pagewise.extensions.Extension;
import io.pagewise.types.codec.Oids;
import io.pagewise.types.value.ArrayValue;
import io.pagewise.types.value.FloatText;
import java.util.List;

/// The extension `pg_trgm`.
public final class PgTrgm implements Extension {
  private static final int COST = 300;

  @Override
  public String library() {
    return "pg_trgm";
  }

  @Override
  public List<Class<?>> classes() {
    return List.of(PgTrgm.class);
  }

  private static double threshold(CallContext call, String kind, String otherwise) {
    return FloatText.parseDouble(
        call.session()
            .setting("pg_trgm." + kind + "similarity_threshold")
            .filter(value -> !value.isEmpty())
            .orElse(otherwise));
  }

  @Builtin("show_limit")
  public static float limit(CallContext call) {
    return (float) threshold(call, "", "0.3");
  }

  @Builtin("show_trgm")
  public static ArrayValue show(CallContext call, String text) {
    return ArrayValue.of(Oids.TEXT, new Trigrams(text, call.types()).printed());
  }

  @Builtin(value = "similarity", cost = COST)
  public static float similarity(CallContext call, String one, String other) {
    return new Trigrams(one, call.types())
        .similarity(call.cached(other, _ -> new Trigrams(other, call.types())));
  }

  @Builtin(value = "similarity_dist", cost = COST)
  public static float distance(CallContext call, String one, String other) {
    return 1 - similarity(call, one, other);
  }

  @Builtin(value = "similarity_op", cost = COST)
  public static boolean isSimilar(CallContext call, String one, String other) {
    return similarity(call, one, other) >= threshold(call, "", "0.3");
  }

  @Builtin(value = "word_similarity", cost = COST)
  public static float inPart(CallContext call, String word, String text) {
    return new Trigrams(text, call.types()).bestPart(new Trigrams(word, call.types()), false);
  }

  @Builtin(value = "word_similarity_op", cost = COST)
  public static boolean isInPart(CallContext call, String word, String text) {
    return inPart(call, word, text) >= threshold(call, "word_", "0.6");
  }

  @Builtin(value = "word_similarity_commutator_op", cost = COST)
  public static boolean hasInPart(CallContext call, String text, String word) {
    return isInPart(call, word, text);
  }

  @Builtin(value = "word_similarity_dist_op", cost = COST)
  public static float distanceToPart(CallContext call, String word, String text) {
    return 1 - inPart(call, word, text);
  }

  @Builtin(value = "word_similarity_dist_commutator_op", cost = COST)
  public static float distanceFromPart(CallContext call, String text, String word) {
    return distanceToPart(call, word, text);
  }

  @Builtin(value = "strict_word_similarity", cost = COST)
  public static float inWords(CallContext call, String word, String text) {
    return new Trigrams(text, call.types()).bestPart(new Trigrams(word, call.types()), true);
  }

  @Builtin(value = "strict_word_similarity_op", cost = COST)
  public static boolean isInWords(CallContext call, String word, String text) {
    return inWords(call, word, text) >= threshold(call, "strict_word_", "0.5");
  }

  @Builtin(value = "strict_word_similarity_commutator_op", cost = COST)
  public static boolean hasInWords(CallContext call, String text, String word) {
    return isInWords(call, word, text);
  }

  @Builtin(value = "strict_word_similarity_dist_op", cost = COST)
  public static float distanceToWords(CallContext call, String word, String text) {
    return 1 - inWords(call, word, text);
  }

  @Builtin(value = "strict_word_similarity_dist_commutator_op", cost = COST)
  public static float distanceFromWords(CallContext call, String text, String word) {
    return distanceToWords(call, word, text);
  }
}
