package io.pagewise.pages.control;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.pagewise.source.file.SourceFiles;
import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.error.SqlState;
import io.pagewise.types.memory.Bytes;
import java.util.List;
import java.util.stream.IntStream;

/// A file of `pg_twophase`, by offset:
///
///      8 xid    12 database    16 time    24 owner    28 count of subtransactions
///
/// The length of the name lies at 46 and the name at 64, or 8 bytes later from version 15 on. The
/// subtransactions follow at a multiple of 8, and a CRC-32C ends the file.
///
/// @param time a `timestamptz`
public record PreparedTransaction(
    int xid, List<Integer> subtransactions, String name, long time, int owner, int database) {

  public static List<PreparedTransaction> readAll(SourceFiles files, ServerVersion version) {
    return files.list("pg_twophase").stream()
        .filter(name -> name.matches("\\p{XDigit}+"))
        .sorted()
        .map(name -> "pg_twophase/" + name)
        .map(path -> read(path, files.find(path).orElseThrow().readAll(), version))
        .toList();
  }

  private static PreparedTransaction read(String path, byte[] bytes, ServerVersion version) {
    int nameAt = version.major() >= 15 ? 72 : 64;
    if (bytes.length < nameAt || !Bytes.endsWithCrc(bytes, bytes.length - Integer.BYTES)) {
      throw new PagewiseException(
          SqlState.DATA_CORRUPTED, "file \"" + path + "\" is damaged: its checksum does not match");
    }
    int nameLength = Bytes.u16(bytes, nameAt - 18);
    int childrenAt = Bytes.align(nameAt + nameLength, Long.BYTES);
    return new PreparedTransaction(
        Bytes.i32(bytes, 8),
        IntStream.range(0, Bytes.i32(bytes, 28))
            .mapToObj(i -> Bytes.i32(bytes, childrenAt + i * Integer.BYTES))
            .toList(),
        Bytes.cString(bytes, nameAt, nameLength, UTF_8),
        Bytes.i64(bytes, 16),
        Bytes.i32(bytes, 24),
        Bytes.i32(bytes, 12));
  }
}
