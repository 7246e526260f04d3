package io.pagewise.server.monitor;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.netty.bootstrap.ServerBootstrap;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelFutureListener;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.channel.nio.NioIoHandler;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import io.netty.handler.codec.http.DefaultFullHttpResponse;
import io.netty.handler.codec.http.FullHttpResponse;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpServerCodec;
import io.netty.handler.codec.http.HttpVersion;
import io.netty.handler.codec.http.QueryStringDecoder;
import io.netty.handler.timeout.ReadTimeoutHandler;
import io.pagewise.server.session.Follower;
import io.pagewise.server.session.Instance;
import io.pagewise.server.wire.Server;
import io.pagewise.server.wire.ServerEvents;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;

/// Serves `/metrics`, `/livez` and `/readyz` over HTTP. It starts before the source is opened, so a
/// process that is replaying WAL is live but not ready.
public final class Monitor implements AutoCloseable {
  private static final int READ_TIMEOUT_SECONDS = 10;

  private final EventLoopGroup loop =
      new MultiThreadIoEventLoopGroup(
          1,
          Thread.ofPlatform().name("pagewise-http").daemon().factory(),
          NioIoHandler.newFactory());
  private final Metrics metrics;
  private final Channel listener;
  private volatile BooleanSupplier live = () -> true;
  private volatile BooleanSupplier ready = () -> false;

  /// @param log hears all that [#events] does
  public Monitor(InetSocketAddress address, ServerEvents log) {
    metrics = new Metrics(log);
    ChannelFuture bound =
        new ServerBootstrap()
            .group(loop)
            .channel(NioServerSocketChannel.class)
            .childHandler(
                new ChannelInitializer<>() {
                  @Override
                  protected void initChannel(Channel channel) {
                    channel
                        .pipeline()
                        .addLast(
                            new ReadTimeoutHandler(READ_TIMEOUT_SECONDS),
                            new HttpServerCodec(),
                            new Handler());
                  }
                })
            .bind(address)
            .awaitUninterruptibly();
    if (!bound.isSuccess()) {
      close();
      throw Server.cannotListen(address, "--http-port", bound.cause());
    }
    listener = bound.channel();
  }

  public int port() {
    return ((InetSocketAddress) listener.localAddress()).getPort();
  }

  public ServerEvents events() {
    return metrics;
  }

  /// Adds the figures of an instance, and says when the process is ready.
  public void watch(Instance instance, BooleanSupplier isReady) {
    metrics.watch(instance);
    ready = isReady;
  }

  public void liveWhile(BooleanSupplier isLive) {
    live = isLive;
  }

  public void watch(Follower follower) {
    gauge(
        "pagewise.replay.lag.seconds",
        "The age of the last transaction that was taken up",
        () -> Duration.between(follower.reached().time(), Instant.now()).toMillis() / 1000.0);
    gauge(
        "pagewise.replay.position.bytes",
        "The WAL position of the last record that was taken up",
        () -> follower.reached().position());
    gauge(
        "pagewise.follow.stalled",
        "1 while a gap or another error stops following",
        () -> follower.isStalled() ? 1 : 0);
  }

  public void gauge(String name, String description, Supplier<Number> value) {
    metrics.gauge(name, description, value);
  }

  @Override
  public void close() {
    loop.shutdownGracefully(0, 0, TimeUnit.SECONDS).awaitUninterruptibly();
  }

  private FullHttpResponse answer(HttpRequest request) {
    return switch (new QueryStringDecoder(request.uri()).rawPath()) {
      case "/metrics" -> text(HttpResponseStatus.OK, metrics.scrape());
      case "/livez" -> probe(live, "live");
      case "/readyz" -> probe(ready, "ready");
      default -> text(HttpResponseStatus.NOT_FOUND, "Try /metrics, /livez or /readyz.\n");
    };
  }

  private static FullHttpResponse probe(BooleanSupplier holds, String state) {
    return holds.getAsBoolean()
        ? text(HttpResponseStatus.OK, state + "\n")
        : text(HttpResponseStatus.SERVICE_UNAVAILABLE, "not " + state + "\n");
  }

  private static FullHttpResponse text(HttpResponseStatus status, String body) {
    var response =
        new DefaultFullHttpResponse(
            HttpVersion.HTTP_1_1, status, Unpooled.copiedBuffer(body, UTF_8));
    response
        .headers()
        .set(HttpHeaderNames.CONTENT_TYPE, "text/plain; version=0.0.4; charset=utf-8")
        .set(HttpHeaderNames.CONNECTION, "close")
        .setInt(HttpHeaderNames.CONTENT_LENGTH, response.content().readableBytes());
    return response;
  }

  private final class Handler extends SimpleChannelInboundHandler<Object> {
    @Override
    protected void channelRead0(ChannelHandlerContext context, Object message) {
      if (message instanceof HttpRequest request) {
        var _ = context.writeAndFlush(answer(request)).addListener(ChannelFutureListener.CLOSE);
      }
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
      var _ = context.close();
    }
  }
}
