package io.pagewise.server.cli;

import java.util.concurrent.Semaphore;

/// Turns SIGTERM and Ctrl-C into an orderly end of a command that otherwise runs for ever. After a
/// signal, the process lives until this is closed, and then exits with 0.
final class Termination implements AutoCloseable {
  private final Semaphore signalled = new Semaphore(0);
  private final Semaphore closed = new Semaphore(0);
  private final Thread hook = new Thread(this::onSignal, "pagewise-shutdown");

  /// From now on, a signal ends [#await] instead of the process.
  void arm() {
    Runtime.getRuntime().addShutdownHook(hook);
  }

  /// Ends [#await] without a signal, so that the command's own exit code counts.
  void giveUp() {
    Runtime.getRuntime().removeShutdownHook(hook);
    signalled.release();
  }

  void await() {
    signalled.acquireUninterruptibly();
  }

  private void onSignal() {
    signalled.release();
    closed.acquireUninterruptibly();
    Runtime.getRuntime().halt(0);
  }

  @Override
  public void close() {
    closed.release();
  }
}
