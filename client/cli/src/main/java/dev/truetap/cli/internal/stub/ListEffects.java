package dev.truetap.cli.internal.stub;

import dev.truetap.StubSimulator;
import dev.truetap.cli.internal.CommandResult;
import dev.truetap.cli.internal.Invocation;
import dev.truetap.cli.internal.Reading;
import dev.truetap.internal.io.Json;
import dev.truetap.internal.io.Printable;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    header = "Show what the stub's app really did.",
    footer = {"%nExamples:", "  truetap stub effects", "  truetap stub effects --json"})
final class ListEffects implements Reading {
  @Mixin private Place place = new Place();

  @Override
  public CommandResult run(Invocation in) {
    Path folder = place.open(in, null).path();
    List<StubSimulator.Effect> effects =
        StubSimulator.in(folder, null, place.index() + 1).get(place.index()).effects();
    String text = effects.stream().map(ListEffects::line).collect(Collectors.joining("\n"));
    return CommandResult.of(
        "effects", effects, effects.isEmpty() ? "The app has done nothing." : text);
  }

  private static String line(StubSimulator.Effect effect) {
    String name = effect.name() == null || effect.name().isEmpty() ? "" : " " + effect.name();
    String text = effect.text() == null ? "" : " " + Json.text(effect.text());
    return Printable.of(effect.kind() + name + text + describe(effect.element()));
  }

  private static String describe(StubSimulator.@Nullable HitElement element) {
    if (element == null) {
      return "";
    }
    String label =
        element.label() == null || element.label().isEmpty()
            ? ""
            : " " + Json.text(element.label());
    return " on " + element.type() + label + " at " + element.path();
  }
}
