package dev.truetap.cli;

import static java.time.Duration.ofMillis;

import dev.truetap.Control;
import dev.truetap.Device;
import dev.truetap.Direction;
import dev.truetap.Orientation;
import dev.truetap.Receipt;
import dev.truetap.Secret;
import dev.truetap.Selector;
import dev.truetap.SelectorKey;
import dev.truetap.Touch;
import dev.truetap.Typing;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * The calls whose keys are stored in fixtures/formats/keys-v1, written for the gallery app. Never
 * change one: it stands for a program that was written against the release.
 */
final class ReleasedCalls {
  /** An app bundle must exist, and its absolute path is part of the call. */
  private static final String BUNDLE = "/usr";

  private ReleasedCalls() {}

  static Map<String, Function<Device, Receipt>> library() {
    Map<String, Function<Device, Receipt>> calls = new LinkedHashMap<>();
    calls.put("tap point", d -> d.tap(285.5, 120));
    calls.put("tap id", d -> d.tap(SelectorKey.ID, "add"));
    calls.put("tap label", d -> d.tap(SelectorKey.LABEL, "Photo"));
    calls.put("tap with postcondition", d -> d.withPostcondition("id=count").tap(285, 120));
    calls.put("doubleTap point", d -> d.doubleTap(100, 370));
    calls.put("longPress point", d -> d.longPress(100, 370, ofMillis(600)));
    calls.put("drag", d -> d.drag(100, 600, 100, 500.25));
    calls.put(
        "series",
        d ->
            d.series(
                List.of(
                    Touch.tap(285, 120).thenPause(ofMillis(10)),
                    Touch.doubleTap(100, 370),
                    Touch.longPress(100, 370, ofMillis(600)))));
    calls.put("long series", d -> d.series(Collections.nCopies(45, Touch.tap(285, 120))));
    calls.put("type text", d -> d.type("Zoë \"Z\""));
    calls.put("type secret", d -> d.type(Secret.of("hunter2")));
    calls.put(
        "type described",
        d -> d.type(Typing.of("ada").replacing().at(100, 170).withDelay(ofMillis(5))));
    for (Direction direction :
        List.of(Direction.UP, Direction.DOWN, Direction.LEFT, Direction.RIGHT)) {
      calls.put("scroll " + direction.name(), d -> d.scroll(direction));
    }
    calls.put("scroll amount", d -> d.scroll(Direction.DOWN, 0.5));
    calls.put("scroll points", d -> d.scrollBy(Direction.DOWN, 120));
    calls.put("alert accept", Device::acceptAlert);
    calls.put("alert dismiss", Device::dismissAlert);
    for (String control :
        "HOME BACK_IN_APP BACK_SYSTEM APP_SWITCHER KEYBOARD_DISMISS KEYBOARD_RETURN ACTION_BUTTON"
            .split(" ")) {
      calls.put("press " + control, d -> d.press(Control.valueOf(control)));
    }
    calls.put("rotate", d -> d.rotate(Orientation.PORTRAIT));
    calls.put("pasteboard", d -> d.copyToPasteboard("copied"));
    calls.put("launch", Device::launch);
    calls.put("activate", Device::activate);
    calls.put("terminate", Device::terminate);
    calls.put("install", d -> d.install(Path.of(BUNDLE)));
    calls.put("openUrl", d -> d.openUrl("gallery://list?q=é"));
    calls.put("raw", d -> d.raw("tap", "{\"y\": 120, \"x\": 285.0}"));
    calls.put("raw home", d -> d.raw("home", "{}"));
    calls.put("element tap", d -> d.find("label=\"Add\" type=Button").tap());
    calls.put("element tap built", d -> d.find(Selector.id("add")).tap());
    calls.put("element doubleTap", d -> d.find("id=photo").doubleTap());
    calls.put("element longPress", d -> d.find("id=photo").longPress(ofMillis(600)));
    calls.put("element fill", d -> d.find("id=name").fill("Zoë"));
    calls.put("element fill secret", d -> d.find("id=secret").fill(Secret.of("hunter2")));
    calls.put("element clear", d -> d.find("id=name").clear());
    calls.put("list swipe", d -> d.find("id=items").swipe(Direction.UP));
    calls.put("list scrollIntoView", d -> d.find("id=item-20").scrollIntoView());
    calls.put("list scrollIntoView down", d -> d.find("id=item-20").scrollIntoView(Direction.DOWN));
    return calls;
  }

  /** Each is the arguments of one command, parted by spaces. */
  static List<String> commandLine() {
    List<String> commands = new ArrayList<>();
    Collections.addAll(
        commands,
        "tap 285.5 120",
        "tap id=add",
        "double-tap 100 370",
        "double-tap id=photo",
        "long-press 100 370",
        "long-press id=photo --hold 600ms",
        "fill id=name ada",
        "clear id=name",
        "swipe id=items up",
        "scroll-into-view id=item-20",
        "scroll-into-view id=item-20 --direction down",
        "type ada",
        "type ada --replace --at 100,170 --delay 5ms",
        "press home",
        "pasteboard copied",
        "scroll down",
        "scroll down --amount 0.5",
        "scroll down --points 120",
        "drag 100 600 100 500",
        "series 285,120 100,370 --times 2 --pause 10ms",
        "rotate portrait",
        "alert accept",
        "alert dismiss",
        "launch",
        "activate",
        "terminate",
        "install " + BUNDLE,
        "open-url gallery://list",
        "raw tap {\"x\":285,\"y\":120}");
    return commands;
  }
}
