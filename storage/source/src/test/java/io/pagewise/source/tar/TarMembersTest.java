package io.pagewise.source.tar;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.pagewise.source.SampleBytes;
import io.pagewise.source.cache.FetchCache;
import io.pagewise.source.cache.Fetcher;
import io.pagewise.source.file.Progress;
import io.pagewise.source.file.StoredFile;
import io.pagewise.source.file.TemporaryFiles;
import io.pagewise.source.store.DiskLocation;
import io.pagewise.testkit.FileEdits;
import io.pagewise.types.memory.DiskQuota;
import io.pagewise.types.memory.Pin;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import net.jpountz.lz4.LZ4FrameOutputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TarMembersTest {
  private static final String LONG_NAME = "pg_tblspc/" + "x".repeat(150);
  private static final byte[] TABLE = SampleBytes.of(3, 20_000_001);

  @TempDir Path folder;
  @TempDir Path temporary;
  private Fetcher fetcher;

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
  }

  private Path write(String name) throws IOException {
    OutputStream file = Files.newOutputStream(folder.resolve(name));
    try (var tar =
        new TarArchiveOutputStream(name.endsWith(".lz4") ? new LZ4FrameOutputStream(file) : file)) {
      tar.setLongFileMode(TarArchiveOutputStream.LONGFILE_POSIX);
      for (String member : List.of("/first", "./base/table", LONG_NAME, "../../outside")) {
        byte[] bytes = member.endsWith("table") ? TABLE : member.getBytes(UTF_8);
        var entry = new TarArchiveEntry(member, true);
        entry.setSize(bytes.length);
        tar.putArchiveEntry(entry);
        tar.write(bytes);
        tar.closeArchiveEntry();
      }
    }
    return folder.resolve(name);
  }

  private TarMembers members(Path tar) {
    return new TarMembers(new DiskLocation(tar).blob().orElseThrow(), fetcher);
  }

  private static StoredFile open(TarMembers tar, String name) {
    return tar.open(tar.find(name).orElseThrow(), name);
  }

  @ParameterizedTest
  @ValueSource(strings = {"base.tar", "base.tar.lz4"})
  void readsMembersInPlace(String name) throws IOException {
    TarMembers tar = members(write(name));
    assertThat(tar.readAll(Progress.NONE))
        .extracting(TarMembers.Member::name)
        .containsExactly("first", "base/table", LONG_NAME, "../../outside");
    assertThat(open(tar, LONG_NAME).readText()).isEqualTo(LONG_NAME);
    assertThat(Arrays.mismatch(open(tar, "base/table").readAll(), TABLE)).isEqualTo(-1);
    try (Pin pin = open(tar, "first").pin(0, 6)) {
      assertThat(pin.holds(pin.address() + 1024, 8)).isFalse();
    }
    assertThat(folder.resolveSibling("outside")).doesNotExist();
  }

  @ParameterizedTest
  @ValueSource(strings = {"part.tar", "part.tar.lz4"})
  void whatLiesBeforeACutStaysReadable(String name) throws IOException {
    Path file = write(name);
    FileEdits.truncate(file, Files.size(file) * 3 / 4);
    TarMembers tar = members(file);
    assertThatThrownBy(() -> tar.find(LONG_NAME)).hasMessageContainingAll(name, "cut short");
    assertThat(open(tar, "first").readText()).isEqualTo("/first");
  }

  @Test
  void aCutBetweenTwoMembersIsNoEnd() throws IOException {
    Path file = write("base.tar");
    FileEdits.truncate(file, members(file).find("first").orElseThrow().offset() + 512);
    assertThatThrownBy(() -> members(file).readAll(Progress.NONE))
        .hasMessageContaining("cut short");
  }
}
