package io.pagewise.extensions.unaccent;

import io.pagewise.engine.function.Builtin;
import io.pagewise.engine.function.CallContext;
import io.pagewise.engine.function.Trait;
import io.pagewise.extensions.Extension;
import io.pagewise.functions.search.Dictionaries;
import io.pagewise.functions.search.OptionList;
import io.pagewise.functions.search.Stem;
import io.pagewise.types.error.PagewiseException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// The extension `unaccent`, with the rules that it ships.
public final class Unaccent implements Extension {
  @Override
  public String library() {
    return "unaccent";
  }

  @Override
  public List<Class<?>> classes() {
    return List.of(Unaccent.class);
  }

  @Builtin("unaccent_lexize")
  public static @Nullable Stem lexize(CallContext call, String options, String word) {
    String rules = call.cached(options, OptionList::parse).getOrDefault("rules", "");
    if (!rules.equals("unaccent")) {
      throw PagewiseException.unsupported("the list of accent rules \"" + rules + "\"")
          .withDetail("Its file is on the source's host, outside the data directory.");
    }
    String plain = withoutAccents(call, word);
    return plain.equals(word) ? null : new Stem(plain, true);
  }

  @Builtin(value = "unaccent_dict", traits = Trait.TOTAL)
  public static String withoutAccents(CallContext call, String text) {
    return PlainLetters.of(text, call.types().majorVersion());
  }

  @Builtin("unaccent_dict")
  public static String through(CallContext call, int dictionary, String text) {
    Stem stem = call.cached(dictionary, oid -> Dictionaries.open(call, oid)).apply(text);
    return stem == null ? text : stem.lexeme();
  }
}
