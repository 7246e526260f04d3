package io.pagewise.server.parquet;

import com.github.luben.zstd.Zstd;
import io.pagewise.server.format.Column;
import io.pagewise.types.codec.TypeSettings;
import io.pagewise.types.codec.Types;
import io.pagewise.types.error.PagewiseException;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.bytes.HeapByteBufferAllocator;
import org.apache.parquet.column.ColumnWriteStore;
import org.apache.parquet.column.ParquetProperties;
import org.apache.parquet.compression.CompressionCodecFactory;
import org.apache.parquet.hadoop.ColumnChunkPageWriteStore;
import org.apache.parquet.hadoop.ParquetFileWriter;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.io.ColumnIOFactory;
import org.apache.parquet.io.api.RecordConsumer;
import org.apache.parquet.schema.MessageType;
import org.jspecify.annotations.Nullable;

/// Writes rows as a Parquet file, holding one row group at a time.
public final class ParquetStream {
  private static final long GROUP_BYTES = 32L << 20;
  private static final ParquetProperties PROPERTIES = ParquetProperties.builder().build();

  private static final class Compressor implements CompressionCodecFactory.BytesInputCompressor {
    @Override
    public BytesInput compress(BytesInput bytes) throws IOException {
      return BytesInput.from(Zstd.compress(bytes.toInputStream().readAllBytes()));
    }

    @Override
    public CompressionCodecName getCodecName() {
      return CompressionCodecName.ZSTD;
    }

    @Override
    public void release() {}
  }

  private final class Group {
    final ColumnChunkPageWriteStore pages =
        new ColumnChunkPageWriteStore(
            new Compressor(),
            schema,
            HeapByteBufferAllocator.getInstance(),
            PROPERTIES.getColumnIndexTruncateLength());
    final ColumnWriteStore values = PROPERTIES.newColumnWriteStore(schema, pages, pages);
    final RecordConsumer records =
        new ColumnIOFactory().getColumnIO(schema).getRecordWriter(values);
    long rows;
  }

  private final List<ParquetColumn> columns;
  private final MessageType schema;
  private final ParquetFileWriter file;
  private Group group;

  public ParquetStream(OutputStream out, List<Column> columns, Types types, TypeSettings settings) {
    if (columns.isEmpty()) {
      throw PagewiseException.unsupported("a Parquet file without columns");
    }
    this.columns =
        columns.stream().map(column -> ParquetColumn.of(column, types, settings)).toList();
    schema = new MessageType("result", this.columns.stream().map(ParquetColumn::type).toList());
    try {
      file =
          new ParquetFileWriter(
              new StreamTarget(out),
              schema,
              ParquetFileWriter.Mode.CREATE,
              GROUP_BYTES,
              0,
              null,
              PROPERTIES);
      file.start();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    group = new Group();
  }

  public void add(@Nullable Object[] row) {
    group.records.startMessage();
    for (int i = 0; i < row.length; i++) {
      columns.get(i).write(group.records, i, row[i]);
    }
    group.records.endMessage();
    group.rows++;
    if (group.values.getBufferedSize() > GROUP_BYTES) {
      flush();
    }
  }

  private void flush() {
    group.records.flush();
    try {
      file.startBlock(group.rows);
      group.values.flush();
      group.pages.flushToFileWriter(file);
      file.endBlock();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    group = new Group();
  }

  public void finish() {
    if (group.rows > 0) {
      flush();
    }
    try {
      file.end(Map.of());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
