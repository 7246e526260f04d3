package io.pagewise.bench;

import io.pagewise.testkit.Fixture;
import io.pagewise.testkit.PostgresServer;
import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/// A coordinator and its executors, each of one thread and reading from pages.
final class LaunchedCluster implements AutoCloseable {
  private final Fixture fixture;
  private final String peers;
  private final Launched coordinator;
  private final Contender client;
  private final List<Launched> executors = new ArrayList<>();

  LaunchedCluster(Fixture fixture, int count) throws IOException, SQLException {
    int port = PostgresServer.freePort();
    this.fixture = fixture;
    this.peers = "--threads 1 --peers " + PostgresServer.HOST + ":" + port + " --cluster-port ";
    this.coordinator = Launched.serve(fixture, peers + port);
    this.client = coordinator.connect();
    growTo(count);
  }

  void growTo(int count) throws IOException {
    while (executors.size() < count) {
      executors.add(
          new Launched(
              fixture.directory(),
              "executor --cache 0 --http-port 0 " + peers + PostgresServer.freePort(),
              ""));
    }
    for (Launched executor : executors) {
      executor.await("(working for)");
    }
    coordinator.await("(executors: " + count + ")");
  }

  Contender client() {
    return client;
  }

  Launched coordinator() {
    return coordinator;
  }

  List<Launched> executors() {
    return executors;
  }

  @Override
  public void close() throws SQLException {
    for (Launched executor : executors) {
      executor.close();
    }
    coordinator.close();
  }
}
