package dev.truetap.conformance.tape;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.truetap.Device;
import dev.truetap.Secret;
import dev.truetap.Target;
import dev.truetap.Truetap;
import dev.truetap.tape.internal.format.Ending;
import dev.truetap.tape.internal.format.RunnerJson;
import dev.truetap.tape.internal.format.Tape;
import dev.truetap.tape.internal.format.TapeEntry;
import dev.truetap.tape.internal.format.TapeOutcome;
import dev.truetap.tape.internal.format.TapeRequest;
import dev.truetap.tape.internal.format.TapeWriter;
import dev.truetap.tape.internal.serve.LoopbackServer;
import dev.truetap.tape.internal.serve.Miss;
import dev.truetap.tape.internal.serve.MissHandler;
import dev.truetap.tape.internal.serve.Recorder;
import dev.truetap.tape.internal.serve.Relay;
import dev.truetap.tape.internal.serve.Replayer;
import dev.truetap.tape.internal.serve.Responder;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/** A tape proxy in this process, and a device that is attached to it. */
record ProxiedDevice(LoopbackServer server, Device device) implements AutoCloseable {
  static final String APP = "dev.truetap.shop";

  static ProxiedDevice by(Responder responder, Path home) {
    LoopbackServer server = LoopbackServer.start(responder);
    return new ProxiedDevice(
        server, Truetap.builder().target(target(server)).app(APP).home(home).open());
  }

  /** Answers from the tape alone. */
  static ProxiedDevice replaying(Tape tape, Path home) {
    Replayer.Listener strict =
        new Replayer.Listener() {
          @Override
          public void answered(TapeRequest request, Optional<TapeEntry> entry, boolean refused) {}

          @Override
          public void missed(Miss miss) {
            throw new IllegalStateException(miss.describe());
          }
        };
    return by(
        new Replayer(
            tape.entries(), tape.header().masked(), MissHandler.NONE, entry -> false, strict),
        home);
  }

  static Target target(LoopbackServer server) {
    return Target.runner(server.url().toString(), Secret.of(server.token()));
  }

  /** Throws if the proxy failed, or a request missed the tape. */
  @Override
  public void close() {
    device.close();
    server.close();
    if (server.failure().isPresent()) {
      throw server.failure().get();
    }
  }

  /**
   * Records a real client against made-up replies, for tapes too long to wait for.
   *
   * @param data fills in the data of the reply to a command of that name
   */
  static Path record(Path path, Consumer<Device> program, BiConsumer<String, ObjectNode> data) {
    Relay runner =
        new Relay(
            body -> {
              TapeOutcome.Reply reply = TapeOutcome.Reply.empty();
              data.accept(
                  RunnerJson.parse(body).orElseThrow().path("command").asText(),
                  (ObjectNode) reply.data());
              return reply;
            });
    try (TapeWriter writer = TapeWriter.create(path, new Tape.Header(true, APP, false))) {
      try (ProxiedDevice proxied = by(new Recorder(runner, writer), path.resolveSibling("home"))) {
        program.accept(proxied.device());
      }
      writer.end(new Ending(0));
    }
    return path;
  }
}
