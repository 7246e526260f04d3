package io.pagewise.server;

import io.pagewise.server.cli.Rehearsal;
import io.pagewise.source.store.BucketRehearsal;
import java.io.IOException;
import java.nio.file.Path;

/// The run from which the launcher has the JVM record its start-up cache.
public final class Training {
  private Training() {}

  /// @param arguments the kind of cache, and the folder to unpack the sample into
  public static void main(String[] arguments) throws IOException {
    if (arguments[0].equals("bucket")) {
      BucketRehearsal.run();
    }
    Rehearsal.train(Path.of(arguments[1]));
    Main.main(new String[] {"demo", "--dir", arguments[1]});
  }
}
