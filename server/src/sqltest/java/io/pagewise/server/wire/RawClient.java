package io.pagewise.server.wire;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.pagewise.engine.bytes.ByteSink;
import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.SocketException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/// A client that sends whatever a test tells it to, to a server on loopback.
final class RawClient implements AutoCloseable {
  static final int VERSION_3 = 3 << 16;
  private static final int READ_TIMEOUT_MILLIS = 60_000;

  private final Socket socket;
  private final DataInputStream in;

  RawClient(int port) throws IOException {
    socket = new Socket(InetAddress.getLoopbackAddress(), port);
    socket.setSoTimeout(READ_TIMEOUT_MILLIS);
    socket.setTcpNoDelay(true);
    in = new DataInputStream(socket.getInputStream());
  }

  static RawClient loggedIn(int port) throws IOException {
    var client = new RawClient(port).packet(VERSION_3, "user", "postgres", "");
    assertThat(client.replies()).endsWith("Z:I");
    return client;
  }

  RawClient bytes(byte[] bytes) throws IOException {
    socket.getOutputStream().write(bytes);
    return this;
  }

  /// Sends fields after their length. A string ends with a zero byte.
  RawClient packet(Object... fields) throws IOException {
    return send(new ByteSink(), fields);
  }

  RawClient message(char type, Object... fields) throws IOException {
    return send(new ByteSink().int8(type), fields);
  }

  private RawClient send(ByteSink out, Object[] fields) throws IOException {
    int start = out.size();
    out.int32(0);
    for (Object field : fields) {
      switch (field) {
        case String text -> out.bytes(text.getBytes(UTF_8)).int8(0);
        case Character letter -> out.int8(letter);
        case Short number -> out.int16(number);
        case Integer number -> out.int32(number);
        default -> out.bytes((byte[]) field);
      }
    }
    out.setInt32(start, out.size() - start);
    return bytes(Arrays.copyOf(out.array(), out.size()));
  }

  /// Sends no more, and goes on reading.
  RawClient halfClose() throws IOException {
    socket.shutdownOutput();
    return this;
  }

  /// What the server says until it is ready or hangs up: each message's type, with the SQLSTATE of
  /// an error, the tag of a command, the bytes of a row or the state of the transaction.
  List<String> replies() throws IOException {
    var replies = new ArrayList<String>();
    try {
      while (replies.isEmpty() || !replies.getLast().startsWith("Z")) {
        char type = (char) in.readUnsignedByte();
        String body =
            new String(in.readNBytes(in.readInt() - Integer.BYTES), StandardCharsets.ISO_8859_1);
        replies.add(
            switch (type) {
              case 'E', 'N' ->
                  type + ":" + body.substring(body.indexOf("\0C") + 2, body.indexOf("\0C") + 7);
              case 'C', 'Z', 'D', 'T', 't', 'd' -> type + ":" + body;
              default -> String.valueOf(type);
            });
      }
    } catch (EOFException | SocketException _) {
      replies.add("closed");
    }
    return replies;
  }

  @Override
  public void close() throws IOException {
    socket.close();
  }
}
