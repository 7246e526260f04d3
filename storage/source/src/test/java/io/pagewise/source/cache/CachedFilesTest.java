package io.pagewise.source.cache;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.pagewise.source.SampleBytes;
import io.pagewise.source.file.Pins;
import io.pagewise.source.file.RecordedChecksum;
import io.pagewise.source.file.StoredFile;
import io.pagewise.source.file.TemporaryFiles;
import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.error.SqlState;
import io.pagewise.types.memory.DiskQuota;
import io.pagewise.types.memory.Pin;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.commons.io.input.NullInputStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/// Files that are larger than the cache, read by several threads.
class CachedFilesTest {
  private static final byte[] BYTES = SampleBytes.of(1, 40_000_123);
  private static final int SMALL = 3_000_000;
  private static final int PAGE = 8192;

  @TempDir Path temporary;
  private Fetcher fetcher;
  private final AtomicInteger opens = new AtomicInteger();
  private final AtomicLong fetched = new AtomicLong();

  @BeforeEach
  void open() {
    fetcher =
        new Fetcher(
            new TemporaryFiles(temporary, null, DiskQuota.unlimited()),
            FetchCache.LEAST_CAPACITY,
            Map.of());
  }

  @AfterEach
  void close() {
    fetcher.close();
    assertThat(temporary).isEmptyDirectory();
  }

  private StoredFile ranges(byte[] bytes, RecordedChecksum checksum) {
    return fetcher.ranges(
        "file",
        "object",
        bytes.length,
        (start, count) -> {
          fetched.addAndGet(count);
          return Arrays.copyOfRange(bytes, (int) start, (int) start + count);
        },
        checksum);
  }

  private StreamedFile stream(byte[] bytes, int recordedLength, RecordedChecksum checksum) {
    return fetcher.stream(
        "file",
        "object",
        recordedLength,
        () -> {
          opens.incrementAndGet();
          var in = new ByteArrayInputStream(bytes);
          return checksum == null ? in : checksum.verifying(in, "object");
        });
  }

  private StoredFile file(boolean streamed, byte[] bytes, RecordedChecksum checksum) {
    return streamed ? stream(bytes, bytes.length, checksum) : ranges(bytes, checksum);
  }

  private static RecordedChecksum sha1(byte[] bytes) throws IOException {
    return new RecordedChecksum("SHA1", DigestUtils.sha1Hex(bytes));
  }

  private static void assertRange(StoredFile file, int start, int count) {
    byte[] pinned = new byte[count];
    try (Pin pin = file.pin(start, start + count)) {
      Pins.copy(pin, pinned, 0, count);
    }
    assertThat(Arrays.mismatch(pinned, 0, count, BYTES, start, start + count)).isEqualTo(-1);
  }

  private static void scan(StoredFile file) {
    for (int at = 0; at < file.length(); at += 32 * PAGE) {
      int count = (int) Math.min(32 * PAGE, file.length() - at);
      file.prepareScan(at, at + count, file.length(), true);
      file.read(at, count);
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void anyRangeIsRightAndTheCacheStaysWithinItsLimit(boolean streamed) throws IOException {
    StoredFile file = file(streamed, BYTES, sha1(BYTES));
    List<CompletableFuture<Void>> readers = new ArrayList<>();
    for (int seed = 0; seed < 4; seed++) {
      var random = new Random(seed);
      Runnable reader =
          () -> {
            for (int i = 0; i < 60; i++) {
              int count = 1 + random.nextInt(random.nextBoolean() ? PAGE : 700_000);
              int start = random.nextInt(BYTES.length - count + 1);
              if (i % 3 == 0) {
                file.prepareScan(start, start + count, BYTES.length, true);
              }
              assertRange(file, start, count);
              assertThat(fetcher.cache().usedBytes())
                  .isLessThanOrEqualTo(FetchCache.LEAST_CAPACITY);
            }
          };
      readers.add(CompletableFuture.runAsync(reader, Thread::startVirtualThread));
    }
    readers.forEach(CompletableFuture::join);
    assertRange(file, BYTES.length - 5, 5);
  }

  @Test
  void aScanFetchesEachByteOnceAndKeepsWhatWasLookedUp() throws IOException {
    StoredFile catalog = stream(BYTES, BYTES.length, null);
    assertRange(catalog, 500_000, PAGE);
    RecordedChecksum checksum = sha1(BYTES);
    scan(ranges(BYTES, checksum));
    scan(stream(BYTES, BYTES.length, null));
    assertRange(catalog, 500_000, PAGE);
    assertThat(fetched).hasValue(BYTES.length);
    assertThat(opens).hasValue(2);
    assertThat(checksum.isConfirmed()).isTrue();
  }

  @Test
  void aLookUpFetchesLittle() {
    assertRange(ranges(BYTES, null), 3000 * PAGE, PAGE);
    assertThat(fetched).hasValue(64 << 10);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aScanCannotEndIfAByteHasChanged(boolean streamed) throws IOException {
    byte[] changed = BYTES.clone();
    changed[77] ^= 1;
    StoredFile file = file(streamed, changed, sha1(BYTES));
    assertThatThrownBy(() -> scan(file)).hasMessageContainingAll("\"object\" is damaged", "SHA1");
    assertThatThrownBy(file::checkUnchanged).hasMessageContaining("SHA1");
  }

  @Test
  void aSmallStreamIsVerifiedBeforeAnyOfItIsUsed() throws IOException {
    byte[] changed = Arrays.copyOf(BYTES, SMALL);
    RecordedChecksum checksum = sha1(changed);
    changed[SMALL - 1] ^= 1;
    assertThatThrownBy(() -> stream(changed, SMALL, checksum).read(0, 1))
        .hasMessageContaining("SHA1");
  }

  @Test
  void aStreamMustHaveItsRecordedLength() {
    assertThatThrownBy(() -> stream(BYTES, SMALL, null).read(0, 1))
        .hasMessageContaining("more than the 3000000 bytes");
    assertThatThrownBy(() -> stream(new byte[5], SMALL, null).read(0, 1))
        .hasMessageContaining("it has 5 bytes, but the backup records 3000000");
  }

  @Test
  void aStreamWithoutEndIsCutOffAndItsZerosTakeNoRoom() {
    StoredFile file =
        fetcher.streamUpTo("bomb", 32 << 20, true, () -> new NullInputStream(Long.MAX_VALUE));
    assertThat(file.length()).isEqualTo(32 << 20);
    assertThat(file.read(20 << 20, 3)).containsOnly(0);
    assertThat(fetcher.cache().usedBytes()).isZero();
  }

  @Test
  void aFetchThatFailedIsTriedAgain() {
    var down = new AtomicBoolean(true);
    StoredFile file =
        fetcher.stream(
            "file",
            "object",
            BYTES.length,
            () -> {
              if (down.get()) {
                throw new PagewiseException(SqlState.IO_ERROR, "the store is down");
              }
              return new ByteArrayInputStream(BYTES);
            });
    assertThatThrownBy(() -> file.read(SMALL, 1)).hasMessage("the store is down");
    down.set(false);
    assertRange(file, SMALL, PAGE);
  }

  @Test
  void copiesHaveNoNameAndPinsOutliveTheCache() throws IOException {
    try (Pin pin = ranges(BYTES, null).pin(0, PAGE);
        Stream<Path> files = Files.walk(temporary)) {
      assertThat(files.filter(Files::isRegularFile)).allMatch(file -> file.endsWith("lock"));
      fetcher.close();
      byte[] bytes = new byte[PAGE];
      Pins.copy(pin, bytes, 0, PAGE);
      assertThat(bytes).isEqualTo(Arrays.copyOf(BYTES, PAGE));
    }
  }
}
