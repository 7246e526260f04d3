package io.pagewise.server.parquet;

import java.io.BufferedOutputStream;
import java.io.OutputStream;
import org.apache.commons.io.output.CloseShieldOutputStream;
import org.apache.commons.io.output.CountingOutputStream;
import org.apache.parquet.io.DelegatingPositionOutputStream;
import org.apache.parquet.io.PositionOutputStream;

/// A stream as the file that parquet-java writes to. The stream's owner closes it.
record StreamTarget(OutputStream out) implements org.apache.parquet.io.OutputFile {
  @Override
  public PositionOutputStream create(long blockSize) {
    var counted =
        new CountingOutputStream(new BufferedOutputStream(CloseShieldOutputStream.wrap(out)));
    return new DelegatingPositionOutputStream(counted) {
      @Override
      public long getPos() {
        return counted.getByteCount();
      }
    };
  }

  @Override
  public PositionOutputStream createOrOverwrite(long blockSize) {
    return create(blockSize);
  }

  @Override
  public boolean supportsBlockSize() {
    return false;
  }

  @Override
  public long defaultBlockSize() {
    return 0;
  }
}
