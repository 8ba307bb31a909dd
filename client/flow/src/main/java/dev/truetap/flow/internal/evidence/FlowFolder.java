package dev.truetap.flow.internal.evidence;

import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Where one flow of a run keeps its files. */
public record FlowFolder(Path path) {
  public Path log() {
    return path.resolve("evidence.jsonl");
  }

  public Path trace() {
    return path.resolve("trace.jsonl");
  }

  public Path tracePage() {
    return path.resolve("trace.html");
  }

  /** What the runner told a flow that did not pass. */
  public Path tape() {
    return path.resolve("flow.tape");
  }

  /** The film of the flow's first run, or of its nth resume. */
  public Path video(long resumes) {
    return path.resolve(resumes == 0 ? "video.mp4" : "video-" + resumes + ".mp4");
  }

  public Path crashReport() {
    return path.resolve("crash.ips");
  }

  public Path ledger() {
    return path.resolve("ledger");
  }

  /** Made with the ledger, so that an empty ledger can be told from one that was deleted. */
  public Path ledgerMark() {
    return ledger().resolve("begun");
  }

  /** Says that programs have keys too. In a run that release 0.1 began, they may have none. */
  public Path programsMark() {
    return ledger().resolve("programs");
  }

  /** The screen when an attempt failed. */
  public Path screenshot(int attempt) {
    return path.resolve("attempt-" + attempt + ".png");
  }

  /** The elements when an attempt failed. */
  public Path tree(int attempt) {
    return path.resolve("attempt-" + attempt + ".txt");
  }

  /** The pictures of an {@code assertScreenshot} that failed, by their captions. */
  public Map<String, Path> comparison(int attempt) {
    Map<String, Path> pictures = new LinkedHashMap<>();
    for (String caption : List.of("expected", "actual", "difference")) {
      pictures.put(caption, path.resolve("attempt-" + attempt + "-" + caption + ".png"));
    }
    return pictures;
  }

  /** The ledger of the answers to permission prompts, which belong to no one step. */
  public Path promptLedger() {
    return path.resolve("prompts");
  }

  /** What {@code startRecording} saves. */
  public Path recordings() {
    return path.resolve("recordings");
  }

  /** What {@code takeScreenshot} saves. */
  public Path screenshots() {
    return path.resolve("screenshots");
  }

  /**
   * The folder for the copy of an app, from before it is uninstalled until it is installed again.
   */
  public Path keptApp(String bundleId) {
    return keptApps().resolve(bundleId);
  }

  Path keptApps() {
    return path.resolve("apps");
  }

  /** What the flow's scripts have read and sent. */
  public Path scriptRecord() {
    return scratch().resolve("scripts.jsonl");
  }

  /** What a resume needs and a finished flow does not, such as copied text. */
  public Path scratch() {
    return path.resolve("scratch");
  }
}
