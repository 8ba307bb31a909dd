package dev.truetap.flow.internal.script;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.truetap.Dispatched;
import dev.truetap.flow.internal.evidence.FlowFolder;
import dev.truetap.flow.internal.evidence.JsonLines;
import dev.truetap.internal.io.Json;
import dev.truetap.internal.io.PrivateFiles;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * All that a flow's scripts got from outside, in order. It is private to its owner, holds no
 * request but as a digest, and is deleted when the flow ends.
 *
 * <p>An evaluation is one run of one scripted action. It may span several attempts, and is named by
 * the number of the first. Its calls to the outside are numbered from 0.
 */
public final class ScriptRecord implements Closeable {
  /** The longest reply to one request, in bytes. */
  public static final int MAX_REPLY = 8 << 20;

  private static final int VERSION = 1;

  private final Path file;
  private final Map<Integer, List<Line>> byEvaluation = new HashMap<>();
  private @Nullable JsonLines<Line> lines;
  private int lastAttempt;

  /** What a line says of its call. A later line on the same call replaces an earlier one. */
  enum Kind {
    /** The value of a reading, or the result of a request that changed nothing. */
    VALUE,
    /** A request that may change something is about to leave. */
    SENDING,
    /** That request's reply. */
    REPLY,
    /** A person found that it did not take effect. */
    NOT_PERFORMED,
    /** A person found that it took effect. There is no reply. */
    PERFORMED,
    /** It took effect, and the script cannot go on without the reply. */
    REPLY_NEEDED,
    /** The evaluation is over. The value is a digest of its results. */
    END,
    /** The evaluation went past a limit, and is not run again. The value says which. */
    OVER_LIMIT
  }

  /** One line. {@code what} names the call, so that a script that runs differently is noticed. */
  @JsonInclude(JsonInclude.Include.NON_NULL)
  record Line(
      int evaluation, int attempt, int call, Kind kind, String what, @Nullable String value) {
    Line {
      requireNonNull(kind);
      requireNonNull(what);
    }

    Line then(Kind next, @Nullable String nextValue) {
      return new Line(evaluation, attempt, call, next, what, nextValue);
    }
  }

  private ScriptRecord(Path file) {
    this.file = file;
  }

  /** Reads a flow's record. The file is made when the first line is added. */
  public static ScriptRecord of(FlowFolder folder) throws IOException {
    ScriptRecord record = new ScriptRecord(folder.scriptRecord());
    if (Files.exists(record.file)) {
      record.lines = JsonLines.read(record.file, VERSION, Line.class);
      record.lines.rows().forEach(record::index);
    }
    return record;
  }

  private void index(Line line) {
    byEvaluation.computeIfAbsent(line.evaluation(), key -> new ArrayList<>()).add(line);
    lastAttempt = Math.max(lastAttempt, line.attempt());
  }

  /** Every line but a plain value is on disk before this returns, with all before it. */
  void add(Line line) throws IOException {
    if (lines == null) {
      JsonLines.create(file, VERSION);
      PrivateFiles.sync(PrivateFiles.parent(PrivateFiles.parent(file)));
      lines = JsonLines.read(file, VERSION, Line.class);
    }
    lines.append(line, line.kind() != Kind.VALUE);
    index(line);
  }

  long bytes() throws IOException {
    return lines == null ? 0 : Files.size(file);
  }

  /** The last attempt that left a line, or 0. */
  public int lastAttempt() {
    return lastAttempt;
  }

  List<Line> lines(int evaluation) {
    return byEvaluation.getOrDefault(evaluation, List.of());
  }

  /** The latest line on each call of an evaluation. */
  Map<Integer, Line> calls(int evaluation) {
    Map<Integer, Line> calls = new HashMap<>();
    lines(evaluation).forEach(line -> calls.put(line.call(), line));
    return calls;
  }

  Optional<Line> last(int evaluation, Kind... kinds) {
    List<Line> own = lines(evaluation);
    return own.isEmpty()
        ? Optional.empty()
        : Optional.of(own.get(own.size() - 1)).filter(line -> List.of(kinds).contains(line.kind()));
  }

  private Optional<Line> doubt(int evaluation) {
    return last(evaluation, Kind.SENDING, Kind.REPLY_NEEDED);
  }

  /** Whether an evaluation cannot go on without a person's finding. */
  public boolean inDoubt(int evaluation) {
    return doubt(evaluation).isPresent();
  }

  /** How many requests that may change something an evaluation has begun to send. */
  public long sendings(int evaluation) {
    return lines(evaluation).stream().filter(line -> line.kind() == Kind.SENDING).count();
  }

  /** Whether an evaluation has sent a request that may change something. */
  public Dispatched dispatched(int evaluation) {
    List<Kind> kinds = calls(evaluation).values().stream().map(Line::kind).toList();
    if (kinds.contains(Kind.SENDING)) {
      return Dispatched.UNKNOWN;
    }
    return Stream.of(Kind.REPLY, Kind.PERFORMED, Kind.REPLY_NEEDED).anyMatch(kinds::contains)
        ? Dispatched.YES
        : Dispatched.NO;
  }

  /** Takes in a finding on an attempt, unless that has been done. */
  public void found(int evaluation, int attempt, boolean performed) throws IOException {
    Optional<Line> open = doubt(evaluation).filter(line -> line.attempt() <= attempt);
    if (open.isPresent() && (performed || open.get().kind() != Kind.REPLY_NEEDED)) {
      add(open.get().then(performed ? Kind.PERFORMED : Kind.NOT_PERFORMED, null));
    }
  }

  private Optional<Line> lastDoubt() {
    return byEvaluation.keySet().stream().max(Integer::compare).flatMap(this::doubt);
  }

  /** Whether a request lacks its reply, which a person could give. */
  public boolean awaitsReply() {
    return lastDoubt().isPresent();
  }

  /** Whether the request that {@link #awaitsReply} has been found to have taken effect. */
  public boolean lacksOnlyReply() {
    return lastDoubt().filter(line -> line.kind() == Kind.REPLY_NEEDED).isPresent();
  }

  /** Takes in the reply that a person gives, if a request {@link #awaitsReply}. */
  public void supply(int status, String body) throws IOException {
    Optional<Line> open = lastDoubt();
    if (open.isPresent()) {
      add(open.get().then(Kind.REPLY, Json.text(new HttpResult.Reply(status, Map.of(), body))));
    }
  }

  @Override
  public void close() throws IOException {
    if (lines != null) {
      lines.close();
    }
  }
}
