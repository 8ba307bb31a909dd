package dev.truetap.flow.internal.model;

import dev.truetap.Direction;
import dev.truetap.Location;
import dev.truetap.Orientation;
import dev.truetap.flow.internal.expr.Scope;
import dev.truetap.flow.internal.expr.Script;
import dev.truetap.flow.internal.expr.Text;
import dev.truetap.internal.operation.Spot;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The unit of the evidence log: any number of reads, then at most one mutation. */
public sealed interface Action {
  /** How often a {@code while} loop or a search by scrolling goes round before it fails. */
  int MAX_OPEN_ROUNDS = 10_000;

  /** Whether doing this twice could differ from doing it once. */
  default boolean mutates() {
    return this instanceof Mutation;
  }

  /** An action that may change the app or the simulator. */
  sealed interface Mutation extends Action {}

  /** An action on an app that the step names, and not on the one that is being driven. */
  sealed interface OnApp extends Action {
    /** Null for the flow's own. */
    @Nullable String app();
  }

  /**
   * Decides whether a block runs.
   *
   * @param keepsClipboard whether the block's variables read the text copied before it
   * @param openEnded whether only the condition ends the block's rounds
   */
  record Enter(Condition condition, Patience patience, boolean keepsClipboard, boolean openEnded)
      implements Action {}

  /** Fails unless the condition comes to hold in time. */
  record Await(Condition condition, Patience patience) implements Action {}

  /** Waits for two screenshots that agree, and passes either way. */
  record AwaitStill(Duration limit) implements Action {}

  /** Saves a PNG in the flow's folder: of the screen, or of the element that {@code crop} picks. */
  record TakeScreenshot(Text name, Aim crop) implements Action {}

  /**
   * Fails unless the screen, or the element that {@code crop} picks, looks like a picture.
   *
   * @param folder where a relative {@code reference} is looked for first
   * @param percent the share of the pixels that must agree
   */
  record CompareScreenshot(Text reference, Path folder, Aim crop, double percent)
      implements Action {}

  /** Begins a video in the flow's folder. */
  record StartRecording(Text name) implements Action {}

  /** Ends the video, if one is being recorded. */
  record StopRecording() implements Action {}

  /** Fails unless the simulator has this appearance. */
  record AssertAppearance(boolean dark) implements Action {}

  /** Lets time pass. */
  record Pause(Duration time) implements Action {}

  /** Says how to answer when iOS asks for a permission. Null leaves the prompt to the flow. */
  record AnswerPrompt(PromptedPermission permission, @Nullable Boolean allow) implements Action {}

  /** Copies an element's text to the flow's own clipboard. */
  record Copy(FlowSelector selector, Patience patience) implements Action {}

  /** Puts text on the flow's own clipboard. */
  record SetClipboard(Text text) implements Action {}

  /** Does what {@code back} does on iOS. */
  record Nothing() implements Action {}

  /** Copies the installed app aside, so that it can be installed afresh. */
  record KeepApp(@Nullable String app) implements OnApp {}

  /** Halts until a person answers. */
  record Ask(Text question) implements Action {}

  /**
   * Runs a program, whose exit status is the verdict.
   *
   * @param outputSlot the slot of the variable that gets what it prints
   */
  record Execute(
      List<Text> command,
      Map<String, Text> environment,
      Path directory,
      Duration limit,
      boolean readOnly,
      @Nullable Integer outputSlot)
      implements Action {
    @Override
    public boolean mutates() {
      return !readOnly;
    }
  }

  /** A spot in an element, or on the screen if there is no selector. */
  record Aim(@Nullable FlowSelector selector, Spot spot, Patience patience) {}

  /** A kind of touch. */
  enum Touch {
    TAP,
    DOUBLE_TAP,
    LONG_PRESS
  }

  /**
   * Touches one point {@code count} times; the next step waits up to {@code settle} for the screen
   * to stop changing.
   */
  record Tap(Aim aim, Touch touch, int count, Duration gap, Duration settle) implements Mutation {}

  /**
   * Drags from {@code start} to {@code end}, or else toward the screen's edge in {@code direction}.
   */
  record Swipe(Aim start, @Nullable Spot end, Direction direction, Duration duration)
      implements Mutation {}

  /** Passes if the element shows; otherwise scrolls once and is run again. */
  record Seek(
      FlowSelector selector,
      Direction finger,
      Duration limit,
      int speed,
      int percent,
      boolean center)
      implements Mutation {}

  /** Types into the focused field. */
  record Type(Text text) implements Mutation {}

  /** Deletes characters before the cursor. */
  record Erase(int count) implements Mutation {}

  /** Presses the keyboard's return key. */
  record PressReturn() implements Mutation {}

  /** Goes to the home screen. */
  record PressHome() implements Mutation {}

  /** Dismisses the keyboard if it shows. */
  record HideKeyboard() implements Mutation {}

  /** Turns the device. */
  record Rotate(Orientation orientation) implements Mutation {}

  /** Makes the simulator dark or light; null means whichever it is not. */
  record SetAppearance(@Nullable Boolean dark) implements Mutation {}

  /** Adds photos or videos to the simulator's library. */
  record AddMedia(List<Path> files) implements Mutation {}

  /** Puts the simulator at a place. */
  record SetLocation(Location place) implements Mutation {}

  /** Sets the simulator moving along a route, and does not wait for it to arrive. */
  record Travel(List<Location> route, double metersPerSecond) implements Mutation {}

  /** Opens a URL. */
  record OpenLink(Text link) implements Mutation {}

  /** Starts an app, which later steps then speak to. */
  record Launch(@Nullable String app, List<Text> arguments) implements Mutation, OnApp {}

  /** Ends an app if it runs. */
  record Stop(@Nullable String app) implements Mutation, OnApp {}

  /** Removes an app and its data. */
  record Uninstall(@Nullable String app) implements Mutation, OnApp {}

  /** Installs the copy that {@link KeepApp} made. */
  record Reinstall(@Nullable String app) implements Mutation, OnApp {}

  /** Empties the simulator's keychain. */
  record ClearKeychain() implements Mutation {}

  /**
   * Runs {@code simctl privacy}.
   *
   * @param implied whether the flow can do without {@code simctl} here: in {@code launchApp}'s
   *     default, and for the camera, whose prompt can be answered
   */
  record Permit(@Nullable String app, String verb, String service, boolean implied)
      implements Mutation, OnApp {}

  /**
   * An action that runs JavaScript. It alone may hold several mutations, the requests of its
   * scripts, each of which is settled in the flow's record of scripts.
   */
  sealed interface Scripted extends Mutation {
    /** How long a script may compute, unless its step says otherwise. */
    Duration LIMIT = Duration.ofSeconds(60);
  }

  /** Runs a file of JavaScript. */
  record RunScript(Script script, Scope scope, Duration limit) implements Scripted {}

  /**
   * Computes the texts of the step that it begins.
   *
   * @param everyRound how many of the first texts are computed again in each round of a loop
   * @param reader reads the step again with the texts' values; null if they only define variables
   */
  record Evaluate(List<Text> texts, int everyRound, @Nullable StepFiller reader)
      implements Scripted {}

  /** Reads a step whose texts have been computed. */
  @FunctionalInterface
  interface StepFiller {
    /**
     * The step without its {@link Evaluate}, and if it is a block, without its steps.
     *
     * @throws IllegalArgumentException if a value is not what its key calls for
     */
    Step.Body read(Function<Text, String> values);
  }
}
