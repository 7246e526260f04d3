package io.pagewise.deploy;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.github.dockerjava.api.model.Capability;
import io.pagewise.testkit.Answer;
import io.pagewise.testkit.Command;
import io.pagewise.testkit.Fixture;
import io.pagewise.testkit.Folders;
import io.pagewise.testkit.repository.ExternalTools;
import io.pagewise.testkit.repository.QuietPoint;
import io.pagewise.testkit.repository.RepositoryFixture;
import io.pagewise.testkit.repository.RepositoryRecipe;
import io.pagewise.testkit.repository.S3Access;
import io.pagewise.testkit.repository.S3Server;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.testcontainers.containers.BindMode;
import org.testcontainers.containers.GenericContainer;
import org.testcontainers.containers.Network;
import org.testcontainers.containers.wait.strategy.Wait;
import org.testcontainers.lifecycle.Startables;

/// The real image as a coordinator and two executors, with read-only files and mutual TLS.
@Tag("slow")
class ImageTest {
  private static final int SQL_PORT = 5444;
  private static final int HTTP_PORT = 8080;
  private static final String SERVE =
      "serve --host 0.0.0.0 --password-file /secrets/login --tls-cert /secrets/node.crt --tls-key /secrets/node.key";
  private static final String SETUP =
      """
      CREATE TABLE items AS
      SELECT n AS id, (ARRAY['apple', 'Banana', 'Äpfel', 'zebra', '_cherry'])[n % 5 + 1] AS name,
             (n % 997 / 10.0)::numeric(8, 2) AS price
      FROM generate_series(1, 200000) n;
      DELETE FROM items WHERE id % 7 = 3;
      ANALYZE items""";

  /// Its order needs the database's libc locale.
  private static final String TOTALS =
      "SELECT name, count(*), sum(price) FROM items GROUP BY name ORDER BY name";

  /// Every task takes a while, so that a kill finds one running.
  private static final String SLOW =
      "SELECT count(*), sum(price) FROM items WHERE CASE WHEN id %% 10000 = 0 THEN pg_sleep(%s)::text = '' ELSE true END";

  @BeforeAll
  static void needsDocker() {
    Deployment.assumeToolsOf(ImageTest.class);
  }

  private static String shell(String script) {
    return Command.of(
            "docker",
            "run",
            "--rm",
            "--network=none",
            "--entrypoint=sh",
            Deployment.image(),
            "-c",
            script)
        .run();
  }

  @Test
  void runsUnprivilegedWithItsLocalesAndStartUpCache() {
    assertThat(shell("id -u; locale -a").lines())
        .startsWith("999")
        .contains("en_US.utf8", "en_US.iso88591", "de_DE.utf8", "ja_JP.utf8", "zh_CN.utf8");
    // With this mode, Java refuses to start unless it can use the cache.
    assertThat(shell("ls /opt/pagewise/lib/*.aot && JAVA_OPTS=-XX:AOTMode=on pagewise demo"))
        .contains("revenue");
  }

  @Test
  void carriesTheNotice() {
    assertThat(shell("cat /opt/pagewise/NOTICE")).contains("PostgreSQL Global Development Group");
  }

  @Test
  void answersAsPostgresDoesWhenAnExecutorIsKilled() throws SQLException, IOException {
    Fixture fixture = Fixture.named("image").initdb("--locale=en_US.UTF-8").sql(SETUP).build();
    Path data = fixture.copy();
    Path secrets = secrets();
    Command.of("chmod", "-R", "a+rX", data.toString(), secrets.toString()).run();
    try (Network network = Network.newNetwork();
        var coordinator = node(network, secrets, "coordinator", SERVE + " -D /data");
        var first = node(network, secrets, "first", "executor -D /data");
        var second = node(network, secrets, "second", "executor -D /data")) {
      List.of(coordinator, first, second)
          .forEach(node -> node.withFileSystemBind(data.toString(), "/data", BindMode.READ_ONLY));
      try (Connection connection = start(secrets, coordinator, first, second)) {
        Answer totals = fixture.oracle().query(TOTALS);
        assertThat(totals.rows()).hasSize(5);
        totals.assertSame(Answer.of(connection, TOTALS), TOTALS);
        assertThat(analyze(connection, SLOW.formatted(0.1))).contains("Executors: 2");

        var answer =
            CompletableFuture.supplyAsync(() -> Answer.of(connection, SLOW.formatted(0.5)));
        Deployment.await(() -> runningTasks(first) > 0 ? "busy" : "idle", "busy");
        first.getDockerClient().killContainerCmd(first.getContainerId()).exec();
        fixture
            .oracle()
            .query(SLOW.formatted(0))
            .assertSame(answer.orTimeout(3, TimeUnit.MINUTES).join(), SLOW);
        assertThat(Answer.of(connection, "SET parallel_setup_cost = 0").error()).isNull();
        assertThat(analyze(connection, TOTALS)).contains("Executors: 1");
      }

      // Java is the container's first process, so SIGTERM ends it in good order.
      Command.of("docker", "stop", "-t", "60", coordinator.getContainerId()).run();
      assertThat(coordinator.getCurrentContainerInfo().getState().getExitCodeLong()).isZero();
    }
  }

  @Test
  void servesARepositoryFromABucketWithNoSharedVolume() throws SQLException, IOException {
    RepositoryFixture repository = RepositoryRecipe.PGBACKREST_BLOCK_SAMPLE.build();
    Path store = Folders.scratch("store");
    Files.move(Folders.copy(repository.root()), store.resolve(S3Server.BUCKET));
    Path secrets = secrets();
    Command.of("chmod", "-R", "a+rX", store.toString(), secrets.toString()).run();
    var variables =
        new HashMap<>(
            new S3Access(URI.create("http://store:9000"), Path.of("/secrets/node.crt"))
                .environment());
    variables.put("PGBACKREST_REPO1_CIPHER_PASS", repository.passphrase());
    String source = " --follow -D s3://" + S3Server.BUCKET;
    try (Network network = Network.newNetwork();
        var s3 = container(network, "store");
        var coordinator = node(network, secrets, "coordinator", SERVE + source).withEnv(variables);
        var first = node(network, secrets, "first", "executor" + source).withEnv(variables);
        var second = node(network, secrets, "second", "executor" + source).withEnv(variables)) {
      s3.withFileSystemBind(store.toString(), "/store", BindMode.READ_ONLY)
          .withFileSystemBind(ExternalTools.rclone().toString(), "/rclone", BindMode.READ_ONLY)
          .withCreateContainerCmdModifier(create -> create.withEntrypoint("/rclone"))
          .withCommand(
              "serve s3 /store --config=/dev/null --addr=store:9000 --auth-key="
                  + S3Access.KEY_ID
                  + ","
                  + S3Access.SECRET_KEY)
          .waitingFor(Wait.forLogMessage(".*s3 server on.*", 1))
          .start();
      try (Connection connection = start(secrets, coordinator, first, second)) {
        assertThat(Answer.of(connection, "SET pagewise.force_exchanges = on").error()).isNull();
        for (QuietPoint point : repository.points()) {
          assertThat(Answer.of(connection, "SET pagewise.as_of = '" + point.lsn() + "'").error())
              .isNull();
          assertThat(Answer.of(connection, repository.fingerprintQuery()).value())
              .as(point.name())
              .isEqualTo(point.fingerprint());
        }
        assertThat(analyze(connection, repository.fingerprintQuery())).contains("Executors: 2");
        assertThat(coordinator.getLogs()).doesNotContain("a task failed");
      }
    }
  }

  private static Connection start(
      Path secrets,
      GenericContainer<?> coordinator,
      GenericContainer<?> first,
      GenericContainer<?> second)
      throws SQLException {
    coordinator.addExposedPort(SQL_PORT);
    Startables.deepStart(coordinator, first, second).join();
    Deployment.await(coordinator::getLogs, "executors: 2");
    String url =
        "jdbc:postgresql://%s:%d/postgres?sslmode=verify-ca&sslrootcert=%s"
            .formatted(
                coordinator.getHost(),
                coordinator.getMappedPort(SQL_PORT),
                secrets.resolve("node.crt"));
    return DriverManager.getConnection(url, "reader", "secret");
  }

  private static GenericContainer<?> container(Network network, String name) {
    GenericContainer<?> container = new GenericContainer<>(Deployment.image());
    return container.withImagePullPolicy(_ -> false).withNetwork(network).withNetworkAliases(name);
  }

  private static Path secrets() throws IOException {
    Path folder = Folders.scratch("secrets");
    Files.writeString(folder.resolve("login"), "reader:secret\n");
    Command.of(
            "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=node -days 2 -keyout node.key -out node.crt"
                .split(" "))
        .in(folder)
        .run();
    return folder;
  }

  private static GenericContainer<?> node(
      Network network, Path secrets, String name, String command) {
    return container(network, name)
        .withFileSystemBind(secrets.toString(), "/secrets", BindMode.READ_ONLY)
        .withTmpFs(Map.of("/tmp", "exec,mode=1777"))
        .withCreateContainerCmdModifier(
            create ->
                create
                    .getHostConfig()
                    .withReadonlyRootfs(true)
                    .withCapDrop(Capability.ALL)
                    .withMemory(1L << 30))
        .withCommand(
            """
            %s --threads 1 --http-port %d --peers coordinator:47500,first:47500,second:47500 \
            --cluster-host %s --cluster-port 47500 --cluster-tls-cert /secrets/node.crt \
            --cluster-tls-key /secrets/node.key --cluster-tls-ca /secrets/node.crt"""
                .formatted(command, HTTP_PORT, name))
        .withExposedPorts(HTTP_PORT)
        .waitingFor(
            Wait.forHttp("/readyz").forPort(HTTP_PORT).withStartupTimeout(Duration.ofMinutes(3)));
  }

  private static String analyze(Connection connection, String sql) {
    return Answer.of(connection, "EXPLAIN ANALYZE " + sql).toString();
  }

  private static double runningTasks(GenericContainer<?> executor) {
    var address =
        URI.create(
            "http://%s:%d/metrics"
                .formatted(executor.getHost(), executor.getMappedPort(HTTP_PORT)));
    try (InputStream in = address.toURL().openStream()) {
      return new String(in.readAllBytes(), UTF_8)
          .lines()
          .filter(line -> line.startsWith("pagewise_tasks_running "))
          .mapToDouble(line -> Double.parseDouble(line.split(" ")[1]))
          .sum();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
