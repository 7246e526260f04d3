package io.pagewise.engine.index;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;

class WordSortTest {
  @Test
  void sortsAPrefixAsTheLibraryDoes() {
    var random = new Random(1);
    for (int round = 0; round < 400; round++) {
      long varying = random.nextLong() >>> random.nextInt(Long.SIZE) | (round % 2 == 0 ? 0 : 0xFF);
      long common = random.nextLong() & ~varying;
      long[] words =
          random.longs(1 + random.nextInt(4000)).map(word -> word & varying | common).toArray();
      int count = random.nextInt(words.length + 1);
      long[] expected = words.clone();
      Arrays.sort(expected, 0, count);
      WordSort.sort(words, count);
      assertThat(words).isEqualTo(expected);
    }
  }
}
