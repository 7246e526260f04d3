package io.pagewise.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import io.pagewise.harness.PagewiseProcess;
import io.pagewise.server.Main;
import io.pagewise.testkit.Folders;
import java.io.IOException;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/// A peer's name stands for other pods as time goes on.
@Tag("slow")
class PeerNamesTest {
  /// Looks a name up after each change to the hosts file, in the program as it starts.
  static final class LookUps {
    public static void main(String[] arguments) throws IOException, InterruptedException {
      Path hosts = Path.of(arguments[0]);
      System.setProperty("jdk.net.hosts.file", hosts.toString());
      Main.forgetNamesSoon();
      for (String line : List.of("127.0.0.1 other", "127.0.0.2 peer", "127.0.0.3 peer")) {
        Files.writeString(hosts, line);
        try {
          System.out.println(InetAddress.getByName("peer").getHostAddress());
        } catch (UnknownHostException _) {
          System.out.println("none");
        }
        Thread.sleep(1100);
      }
    }
  }

  @Test
  void aNewAnswerIsSeenAfterASecond() {
    try (var process =
        new PagewiseProcess(
            LookUps.class, "64m", List.of(Folders.scratch("dns").resolve("hosts").toString()))) {
      assertThat(process.awaitExit()).isZero();
      assertThat(process.log().lines()).containsExactly("none", "127.0.0.2", "127.0.0.3");
    }
  }
}
