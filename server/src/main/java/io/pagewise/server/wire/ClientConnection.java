package io.pagewise.server.wire;

import static java.util.Objects.requireNonNull;

import io.netty.channel.Channel;
import io.pagewise.server.session.Client;
import io.pagewise.server.session.Errors;
import io.pagewise.server.session.Session;
import io.pagewise.server.session.Transaction;
import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.error.SqlState;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/// One connection from its first byte to its last, on a thread of its own.
final class ClientConnection implements Client {
  private static final SecureRandom RANDOM = new SecureRandom();
  private static final int LONG_KEY_BYTES = 32;

  private final Server server;
  private final Transport transport;
  private final Responses responses;
  private volatile @Nullable Session session;
  private volatile byte[] secret = {};
  private volatile @Nullable PagewiseException farewell;
  private long idleDeadline;
  private long lastProbe;

  ClientConnection(Server server, Channel channel) {
    this.server = server;
    transport = new Transport(channel);
    responses = new Responses(transport);
  }

  void run() {
    String peer = String.valueOf(transport.peer());
    try (transport) {
      try {
        switch (new Handshake(server.options(), transport, responses).run()) {
          case Handshake.Cancel cancel -> server.cancel(cancel);
          case Handshake.Admitted admitted -> serve(admitted);
        }
      } catch (Transport.Closed e) {
        throw e;
      } catch (RuntimeException | Error e) {
        PagewiseException error = Errors.of(e);
        server.events().connectionFailed(peer, error);
        responses.report("FATAL", error);
        responses.flush();
      }
    } catch (Transport.Closed _) {
      // The client went away, and its session has been closed.
    }
  }

  private void serve(Handshake.Admitted admitted) {
    server.admit();
    try (Session opened = server.instance().connect(admitted.login(), this)) {
      byte[] key = new byte[admitted.longKeys() ? LONG_KEY_BYTES : Integer.BYTES];
      RANDOM.nextBytes(key);
      secret = key;
      session = opened;
      var conversation = new Conversation(opened, this::awaitData, responses, server.events());
      responses.authentication(0, "");
      conversation.reportSettings();
      responses.backendKey(opened.context().processId(), key);
      conversation.sendReady();
      converse(opened, conversation);
    } finally {
      server.release();
    }
  }

  private void converse(Session opened, Conversation conversation) {
    var requests = new Requests(transport, () -> shouldEnd(opened, conversation));
    while (true) {
      long idleMillis =
          conversation.isReady() ? opened.context().values().number(idleSetting(opened)) : 0;
      idleDeadline =
          idleMillis == 0 ? 0 : System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(idleMillis);
      Message message = requests.message(server.options().maxMessageBytes());
      if (message == null || farewell != null) {
        throw requireNonNull(farewell);
      }
      if (message.type() == 'X') {
        return;
      }
      conversation.handle(message);
    }
  }

  /// The next message in the middle of a statement, where no idle timeout applies.
  private Message awaitData() {
    Message message =
        new Requests(transport, () -> farewell != null).message(server.options().maxMessageBytes());
    if (message == null) {
      throw requireNonNull(farewell);
    }
    return message;
  }

  private static String idleSetting(Session opened) {
    return isIdle(opened) ? "idle_session_timeout" : "idle_in_transaction_session_timeout";
  }

  private static boolean isIdle(Session opened) {
    return opened.transaction().status() == Transaction.Status.IDLE;
  }

  private boolean shouldEnd(Session opened, Conversation conversation) {
    if (server.draining() && conversation.isReady() && isIdle(opened)) {
      farewell = Session.shutdownError();
    } else if (idleDeadline != 0 && System.nanoTime() - idleDeadline > 0) {
      farewell =
          isIdle(opened)
              ? new PagewiseException(
                  SqlState.IDLE_SESSION_TIMEOUT,
                  "terminating connection due to idle-session timeout")
              : new PagewiseException(
                  SqlState.IDLE_IN_TRANSACTION_SESSION_TIMEOUT,
                  "terminating connection due to idle-in-transaction timeout");
    }
    return farewell != null;
  }

  /// Cancels the running statement if the request holds this connection's key.
  void cancelIfAddressed(Handshake.Cancel request) {
    Session opened = session;
    if (opened != null
        && opened.context().processId() == request.processId()
        && MessageDigest.isEqual(secret, request.secret())) {
      opened.cancel("user request");
    }
  }

  void terminate() {
    Session opened = session;
    if (opened == null) {
      transport.abort();
    } else {
      opened.terminate();
    }
  }

  @Override
  public void await() {
    transport.turn();
    probe();
  }

  @Override
  public void check() {
    transport.turnNow();
    probe();
  }

  private void probe() {
    if (!transport.inputEnded()) {
      return;
    }
    long now = System.nanoTime();
    if (lastProbe == 0) {
      lastProbe = now;
    } else if (now - lastProbe >= Transport.PROBE_NANOS) {
      // Only a write tells a client that has gone from one that has just closed its own half.
      // A setting's value may be sent at any time.
      lastProbe = now;
      responses.parameterStatus("integer_datetimes", "on");
      responses.flush();
    }
  }

  @Override
  public void wake() {
    transport.wake();
  }

  @Override
  public void disconnect(PagewiseException reason) {
    farewell = reason;
    transport.stopWaitingForReader();
  }
}
