package io.pagewise.pages.control;

import io.pagewise.types.datetime.Timeline;
import io.pagewise.types.memory.Bytes;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;

/// Every field of a verified control file, under the name that the `pg_control_*` functions give
/// it, boxed as SQL values are.
public final class ControlData {
  /// Each is a name, an offset and a form.
  private static final String FIELDS =
      """
      system_identifier 0 i64, pg_control_version 8 i32, catalog_version_no 12 i32,
      pg_control_last_modified 24 time, checkpoint_lsn 32 i64, redo_lsn 40 i64, timeline_id 48 i32,
      prev_timeline_id 52 i32, full_page_writes 56 bool, next_oid 72 u32, next_multixact_id 76 u32,
      next_multi_offset 80 u32, oldest_xid 84 u32, oldest_xid_dbid 88 u32, oldest_multi_xid 92 u32,
      oldest_multi_dbid 96 u32, checkpoint_time 104 time, oldest_commit_ts_xid 112 u32,
      newest_commit_ts_xid 116 u32, oldest_active_xid 120 u32, min_recovery_end_lsn 136 i64,
      min_recovery_end_timeline 144 i32, backup_start_lsn 152 i64, backup_end_lsn 160 i64,
      end_of_backup_record_required 168 bool, max_prepared_transactions 192 i32,
      max_data_alignment 204 i32, database_block_size 216 i32, blocks_per_segment 220 i32,
      wal_block_size 224 i32, bytes_per_wal_segment 228 i32, max_identifier_length 232 i32,
      max_index_columns 236 i32, max_toast_chunk_size 240 i32, large_object_chunk_size 244 i32,
      float8_pass_by_value 248 bool, data_page_checksum_version 252 i32,
      default_char_signedness 256 bool""";

  private ControlData() {}

  public static Map<String, Object> read(byte[] bytes, ControlFile control) {
    var fields = new HashMap<String, Object>();
    for (String field : FIELDS.split(",\\s", -1)) {
      String[] parts = field.split(" ", -1);
      int at = Integer.parseInt(parts[1]);
      fields.put(
          parts[0],
          switch (parts[2]) {
            case "i64" -> Bytes.i64(bytes, at);
            case "i32" -> (long) Bytes.i32(bytes, at);
            case "u32" -> Integer.toUnsignedLong(Bytes.i32(bytes, at));
            case "time" -> Timeline.of(Instant.ofEpochSecond(Bytes.i64(bytes, at)));
            default -> (Object) (bytes[at] != 0);
          });
    }
    Checkpoint checkpoint = control.checkpoint();
    fields.put(
        "next_xid",
        (checkpoint.fullNextXid() >>> Integer.SIZE)
            + ":"
            + Integer.toUnsignedString(checkpoint.nextXid()));
    fields.put(
        "redo_wal_file",
        "%08X%08X%08X"
            .formatted(
                checkpoint.timeline(),
                checkpoint.redo() >>> Integer.SIZE,
                Integer.toUnsignedLong((int) checkpoint.redo()) / control.walSegmentSize()));
    return fields;
  }
}
