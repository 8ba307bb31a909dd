package dev.truetap.flow.internal.drive;

import dev.truetap.Dispatched;
import dev.truetap.Node;
import dev.truetap.Snapshot;
import dev.truetap.flow.internal.evidence.FlowFolder;
import dev.truetap.flow.internal.model.Action;
import dev.truetap.flow.internal.model.PromptedPermission;
import dev.truetap.flow.internal.run.Result;
import dev.truetap.internal.contract.Failure;
import dev.truetap.internal.contract.Row;
import dev.truetap.internal.device.ExecutorDevice;
import dev.truetap.internal.element.Aiming;
import dev.truetap.internal.element.ElementTree;
import dev.truetap.internal.io.Json;
import dev.truetap.internal.io.PrivateFiles;
import dev.truetap.internal.operation.ElementOperations;
import dev.truetap.internal.operation.Gesture;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Answers the prompts for permissions that {@code simctl} cannot set, as the flow has asked. iOS
 * asks once, so each setting has one key, and no answer is sent twice, not even by a resume.
 */
final class PermissionPrompts {
  private static final Set<String> ALLOWING = Set.of("allow", "ok");
  private static final Set<String> DENYING = Set.of("don't allow", "ask app not to track");

  private final FlowFolder folder;
  private final Set<String> usedKeys = new HashSet<>();
  private final List<String> notes = new ArrayList<>();

  /** What to answer, and the attempt that said so. */
  record Setting(boolean allow, int attempt) {}

  PermissionPrompts(FlowFolder folder) {
    this.folder = folder;
  }

  /** Null leaves the prompt to the flow's own steps. */
  void set(PromptedPermission permission, @Nullable Boolean allow, int attempt) throws IOException {
    if (allow == null) {
      Files.deleteIfExists(file(permission));
    } else {
      PrivateFiles.replace(file(permission), Json.bytes(new Setting(allow, attempt)));
    }
  }

  /** Follows a change by {@code simctl privacy}, for the prompts that its service stands for. */
  void set(Action.Permit permit, int attempt) throws IOException {
    for (PromptedPermission permission : PromptedPermission.values()) {
      if (permit.service().equals("all") || permit.service().equals(permission.key())) {
        set(
            permission,
            permit.verb().equals("reset") ? null : permit.verb().equals("grant"),
            attempt);
      }
    }
  }

  private Path file(PromptedPermission permission) {
    return folder.scratch().resolve("prompt-" + permission.key());
  }

  private Optional<Setting> setting(PromptedPermission permission) {
    try {
      Optional<byte[]> json = PrivateFiles.read(file(permission));
      return json.isEmpty()
          ? Optional.empty()
          : Optional.ofNullable(Json.mapper().readValue(json.get(), Setting.class));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /**
   * Answers the prompt in this tree, if the flow has said how. Returns whether it may have gone.
   */
  boolean answer(ExecutorDevice device, ElementTree tree) {
    PromptedPermission permission = askedBy(tree).orElse(null);
    Setting setting = permission == null ? null : setting(permission).orElse(null);
    Node button = setting == null ? null : button(tree, setting.allow()).orElse(null);
    if (permission == null || setting == null || button == null) {
      return false;
    }
    String key = "prompt-" + permission.key() + "-" + setting.attempt();
    if (usedKeys.contains(key)) {
      return false;
    }
    Aiming.Chooser sameButton =
        now ->
            askedBy(now)
                .filter(permission::equals)
                .flatMap(same -> button(now, setting.allow()))
                .orElseThrow(() -> Failure.of(Row.ELEMENT_NOT_FOUND, "The prompt has gone."));
    String answer =
        "The prompt for " + permission.key() + " %s answered with " + button.label() + ".";
    try {
      device
          .withLedger(folder.promptLedger())
          .withKey(key)
          .run(new ElementOperations.TouchChosen(sameButton, null, Gesture.tap(), Duration.ZERO));
      notes.add(answer.formatted("was"));
    } catch (Failure failure) {
      if (failure.dispatched() == Dispatched.NO) {
        return false;
      }
      notes.add(answer.formatted(failure.dispatched() == Dispatched.YES ? "was" : "may have been"));
    }
    usedKeys.add(key);
    return true;
  }

  private static Optional<PromptedPermission> askedBy(ElementTree tree) {
    if (!Snapshot.PROMPT.equals(tree.snapshot().systemSurface())) {
      return Optional.empty();
    }
    // The first label is the title. The message below it is the app's own, and may say anything.
    return tree.snapshot().nodes().stream()
        .flatMap(node -> Stream.ofNullable(node.label()))
        .findFirst()
        .flatMap(
            title ->
                Stream.of(PromptedPermission.values()).filter(p -> p.isAskedBy(title)).findFirst());
  }

  private static Optional<Node> button(ElementTree prompt, boolean allow) {
    return prompt.snapshot().nodes().stream()
        .filter(node -> node.type().equals("Button"))
        .filter(
            node ->
                (allow ? ALLOWING : DENYING)
                    .contains(
                        String.valueOf(node.label())
                            .toLowerCase(Locale.ROOT)
                            .replace('\u2019', '\'')))
        .findFirst();
  }

  /** The result with a sentence for each prompt that was answered during its attempt. */
  Result attachTo(Result result) {
    Result told = notes.isEmpty() ? result : result.and(String.join(" ", notes));
    notes.clear();
    return told;
  }
}
