package io.pagewise.server.wire;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.error.SqlState;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.util.function.Supplier;

/// The data that a client sends for COPY FROM STDIN.
final class Upload extends InputStream {
  private final Supplier<Message> requests;
  private ByteArrayInputStream data = new ByteArrayInputStream(new byte[0]);
  private boolean done;

  Upload(Supplier<Message> requests) {
    this.requests = requests;
  }

  private ByteArrayInputStream filled() {
    while (data.available() == 0 && !done) {
      Message message = requests.get();
      switch (message.type()) {
        case 'd' -> data = new ByteArrayInputStream(message.rest());
        case 'c' -> done = true;
        case 'f' ->
            throw new PagewiseException(
                SqlState.QUERY_CANCELED, "COPY from stdin failed: " + message.string(UTF_8));
        case 'H', 'S' -> {}
        default -> throw Message.violation("unexpected message type during COPY from stdin");
      }
    }
    return data;
  }

  @Override
  public int read() {
    return filled().read();
  }

  @Override
  public int read(byte[] into, int offset, int length) {
    return filled().read(into, offset, length);
  }
}
