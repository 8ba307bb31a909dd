package dev.truetap.cli.internal.runner;

import dev.truetap.cli.internal.Verb;
import java.util.List;

/** The commands of this package. */
public final class RunnerCommands {
  public static final List<Verb> VERBS =
      List.of(
          new Verb("type", Input.Type.class),
          new Verb("press", Input.Press.class),
          new Verb("pasteboard", Input.Pasteboard.class),
          new Verb("scroll", Gestures.Scroll.class),
          new Verb("drag", Gestures.Drag.class),
          new Verb("pinch", Gestures.Pinch.class),
          new Verb("series", Gestures.Series.class),
          new Verb("rotate", Gestures.Rotate.class),
          new Verb("alert", Alerts.Show.class),
          new Verb("alert accept", Alerts.Accept.class),
          new Verb("alert dismiss", Alerts.Dismiss.class),
          new Verb("screenshot", Looks.Screenshot.class),
          new Verb("has-text", Looks.HasText.class),
          new Verb("read-text", Looks.ReadText.class),
          new Verb("query", Looks.Query.class),
          new Verb("viewport", Looks.Viewport.class),
          new Verb("launch", Apps.Launch.class),
          new Verb("activate", Apps.Activate.class),
          new Verb("terminate", Apps.Terminate.class),
          new Verb("install", Apps.Install.class),
          new Verb("open-url", Apps.OpenUrl.class),
          new Verb("app-state", Apps.State.class),
          new Verb("status", RunnerItself.Status.class),
          new Verb("uptime", RunnerItself.Uptime.class),
          new Verb("raw", RunnerItself.Raw.class),
          new Verb("close", RunnerItself.Close.class));

  public static final List<Verb> SIMULATOR_VERBS =
      List.of(
          new Verb("clear-state", Apps.ClearState.class),
          new Verb("clear-keychain", SimulatorSettings.ClearKeychain.class),
          new Verb("uninstall", Apps.Uninstall.class),
          new Verb("apps", Diagnostics.ListApps.class),
          new Verb("permission grant", SimulatorSettings.Grant.class),
          new Verb("permission revoke", SimulatorSettings.Revoke.class),
          new Verb("permission reset", SimulatorSettings.Reset.class),
          new Verb("location set", SimulatorSettings.SetLocation.class),
          new Verb("location route", SimulatorSettings.Route.class),
          new Verb("location clear", SimulatorSettings.ClearLocation.class),
          new Verb("appearance", SimulatorSettings.ShowAppearance.class),
          new Verb("appearance set", SimulatorSettings.SetAppearance.class),
          new Verb("status-bar set", SimulatorSettings.SetStatusBar.class),
          new Verb("status-bar clear", SimulatorSettings.ClearStatusBar.class),
          new Verb("push", Apps.Push.class),
          new Verb("add-media", SimulatorSettings.AddMedia.class),
          new Verb("read-pasteboard", SimulatorSettings.ReadPasteboard.class),
          new Verb("biometrics enroll", SimulatorSettings.Enroll.class),
          new Verb("biometrics remove", SimulatorSettings.Unenroll.class),
          new Verb("biometrics answer", SimulatorSettings.Present.class),
          new Verb("logs", Diagnostics.Logs.class),
          new Verb("crashes", Diagnostics.Crashes.class),
          new Verb("video", Diagnostics.Video.class),
          new Verb("boot", SimulatorSettings.Boot.class),
          new Verb("shutdown", SimulatorSettings.ShutDown.class),
          new Verb("erase", SimulatorSettings.Erase.class));

  private RunnerCommands() {}
}
