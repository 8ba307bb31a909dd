package dev.truetap.internal.grid;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import dev.truetap.Receipt;
import dev.truetap.internal.contract.Failure;
import dev.truetap.internal.contract.Row;
import dev.truetap.internal.device.ExecutorDevice;
import dev.truetap.internal.io.Folders;
import dev.truetap.internal.io.Printable;
import dev.truetap.internal.io.PrivateFiles;
import dev.truetap.internal.operation.AppOperations;
import dev.truetap.internal.operation.Catalogue;
import dev.truetap.internal.operation.DiagnosticOperations;
import dev.truetap.internal.operation.InputOperations;
import dev.truetap.internal.operation.LocalExecutor;
import dev.truetap.internal.operation.Operation;
import dev.truetap.internal.operation.SimulatorOperations;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The Mac's end of one session. Its caller lets in one request at a time, and none once the session
 * has ended. So when a question is answered, the hop that it is about is over or can never run.
 */
public final class HopHandler implements AutoCloseable {
  private static final int MOST_LOG_BYTES = 64 * 1024;

  private final String session;
  private final ExecutorDevice device;
  private final LocalExecutor executor;
  private final UploadStore uploads;
  private final Path scratch;

  /** No hop with this number or a lower one runs any more. */
  private long closedUpTo;

  private long lastNumber;
  private Hop.@Nullable Answer lastAnswer;

  public HopHandler(String session, ExecutorDevice device) {
    this.session = session;
    this.device = device;
    this.executor = ExecutorDevice.local(device);
    this.uploads = new UploadStore(executor.home().resolve("uploads"));
    this.scratch = executor.home().resolve("incoming").resolve(session);
  }

  /** Answers a request to one of the routes under {@code /session/ID/truetap/}. */
  public JsonNode handle(String route, JsonNode body) throws IOException {
    return Catalogue.mapper()
        .valueToTree(
            switch (route) {
              case "hello" -> new Hop.Greeting(Hop.PROTOCOL, ledgerId(), executor.hasSimctl());
              case "run" -> run(read(body, Hop.class));
              case "ask" -> ask(read(body, Hop.Question.class));
              case "upload" -> uploads.take(read(body, Hop.Piece.class), scratch);
              case "video" -> videoFrom(read(body, Hop.Piece.class).offset());
              default ->
                  throw Failure.badInput("There is no route " + Printable.of(route, 80) + ".");
            });
  }

  private static <T> T read(JsonNode body, Class<T> type) {
    try {
      return Catalogue.mapper()
          .readerFor(type)
          .with(DeserializationFeature.FAIL_ON_NULL_FOR_PRIMITIVES)
          .readValue(body);
    } catch (IOException | RuntimeException e) {
      // The mapper's message quotes the body, which can hold typed text.
      throw Failure.badInput("The body is not what this route takes.");
    }
  }

  private Hop.Answer run(Hop hop) throws IOException {
    if (hop.number() > 0 && hop.number() <= closedUpTo) {
      return ask(new Hop.Question(session, hop.number(), hop.timeout()));
    }
    closedUpTo = Math.max(closedUpTo, hop.number());
    Hop.Answer answer = perform(hop);
    if (hop.number() > 0) {
      lastNumber = hop.number();
      lastAnswer = answer;
    }
    return answer;
  }

  private Hop.Answer perform(Hop hop) throws IOException {
    HopEvent.Collector events = new HopEvent.Collector(hop.traced());
    Optional<Path> log = executor.runnerLog();
    long logged = log.map(file -> file.toFile().length()).orElse(0L);
    JsonNode result = null;
    Hop.Refusal error = null;
    try {
      Operation<?> operation = admit(Catalogue.parse(hop.name(), hop.arguments()));
      if ((operation instanceof Operation.Mutation) != (hop.number() > 0)) {
        throw Failure.badInput("A mutation needs a number, and a read has none.");
      }
      ExecutorDevice view =
          (hop.app() == null ? device : device.withApp(hop.app()))
              .withTimeout(hop.timeout())
              .withKey(Hop.key(session, hop.number()));
      Object value = executor.engine().events().alsoTelling(events, () -> view.run(operation));
      result =
          Catalogue.mapper()
              .valueToTree(value instanceof Optional<?> maybe ? maybe.orElse(null) : value);
    } catch (Failure failure) {
      error = Hop.Refusal.of(failure);
    }
    Optional<Path> logNow = executor.runnerLog();
    String lines =
        hop.traced() ? tail(log, logged) + (logNow.equals(log) ? "" : tail(logNow, 0)) : "";
    return new Hop.Answer(result, error, events.events(), lines);
  }

  private Hop.Answer ask(Hop.Question question) {
    if (question.session().equals(session)) {
      closedUpTo = Math.max(closedUpTo, question.number());
      if (question.number() == lastNumber && lastAnswer != null) {
        return lastAnswer;
      }
    }
    try {
      Receipt receipt =
          device
              .withTimeout(question.timeout())
              .settle(Hop.key(question.session(), question.number()))
              .orElseThrow(
                  () ->
                      Failure.of(
                          Row.GRID_NOT_PERFORMED,
                          "The request was lost in the Grid. The Mac has not performed it, and has closed its key."));
      return new Hop.Answer(Catalogue.mapper().valueToTree(receipt), null, List.of(), "");
    } catch (Failure failure) {
      return Hop.Answer.of(failure);
    }
  }

  /**
   * The operation as this Mac runs it. A client chooses none of its files, and none of its code.
   */
  private Operation<?> admit(Operation<?> operation) throws IOException {
    if (operation instanceof AppOperations.Install install) {
      return new AppOperations.Install(uploads.find(install.bundle()));
    }
    if (operation instanceof SimulatorOperations.AddMedia media) {
      List<Path> files = new ArrayList<>();
      for (Path digest : media.files()) {
        files.add(uploads.find(digest));
      }
      return new SimulatorOperations.AddMedia(files);
    }
    if (operation instanceof DiagnosticOperations.StartVideo) {
      Path file = PrivateFiles.folder(scratch).resolve("video.mp4");
      return new DiagnosticOperations.StartVideo(file);
    }
    boolean namesFile =
        Stream.of(operation.getClass().getRecordComponents())
                .anyMatch(
                    argument ->
                        argument.getGenericType().getTypeName().contains(Path.class.getName()))
            || (operation instanceof AppOperations.OpenUrl open
                && String.valueOf(open.url()).regionMatches(true, 0, "file:", 0, 5))
            || (operation instanceof AppOperations.Launch launch
                && launch.environment().keySet().stream()
                    .anyMatch(name -> name.startsWith("DYLD_")));
    if (namesFile || operation instanceof InputOperations.Raw) {
      throw Failure.badInput(
          "A Grid's Mac takes no raw command, file: URL or DYLD_ variable, since each can name its files.");
    }
    return operation;
  }

  /** Stops the recording if need be. The empty piece at the end also deletes the file. */
  private byte[] videoFrom(long offset) throws IOException {
    device.run(new DiagnosticOperations.StopVideo());
    Path file = scratch.resolve("video.mp4");
    byte[] piece = Files.exists(file) ? bytesAt(file, offset, Hop.PIECE_BYTES) : new byte[0];
    if (piece.length == 0) {
      Files.deleteIfExists(file);
    }
    return piece;
  }

  private static String tail(Optional<Path> log, long from) {
    try {
      return log.isEmpty()
          ? ""
          : new String(
              bytesAt(
                  log.get(),
                  Math.max(from, Files.size(log.get()) - MOST_LOG_BYTES),
                  MOST_LOG_BYTES),
              StandardCharsets.UTF_8);
    } catch (IOException gone) {
      return "";
    }
  }

  private static byte[] bytesAt(Path file, long offset, int most) throws IOException {
    try (InputStream in = Files.newInputStream(file)) {
      in.skipNBytes(Math.min(offset, Files.size(file)));
      return in.readNBytes(most);
    }
  }

  /** A random name that is kept inside the ledger's folder, and so is lost with it. */
  private String ledgerId() throws IOException {
    Path file = executor.ledger().folder().resolve("id");
    synchronized (HopHandler.class) {
      if (!Files.exists(file)) {
        PrivateFiles.replace(file, UUID.randomUUID().toString().getBytes(StandardCharsets.UTF_8));
      }
      return new String(PrivateFiles.readExisting(file), StandardCharsets.UTF_8);
    }
  }

  @Override
  public void close() throws IOException {
    Folders.delete(scratch);
  }
}
