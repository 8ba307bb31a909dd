package dev.truetap.mcp.internal;

import java.util.List;
import java.util.stream.Stream;

/** All tools, and the argument that most of them share. */
final class Tools {
  static final Parameter SELECTOR =
      Parameter.of(
          "selector",
          Parameter.Kind.STRING,
          "A ref from the snapshot, such as @e3, or terms that must all hold, such as"
              + " label=\"Sign in\" type=Button. The snapshot tool lists the terms.");

  private Tools() {}

  static List<Tool> all() {
    return Stream.of(LookingTools.ALL, TouchingTools.ALL, AppTools.ALL)
        .flatMap(List::stream)
        .toList();
  }
}
