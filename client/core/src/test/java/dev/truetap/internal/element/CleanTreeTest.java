package dev.truetap.internal.element;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.truetap.Node;
import dev.truetap.Rect;
import dev.truetap.Snapshot;
import dev.truetap.SnapshotOptions;
import dev.truetap.internal.io.Json;
import dev.truetap.internal.wire.Envelope;
import dev.truetap.internal.wire.Replies;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What decoding makes of a tree as the runner sends it. */
class CleanTreeTest {
  private static final Rect WHOLE = new Rect(0, 0, 400, 800);

  private final Screens sent = new Screens();

  private Snapshot decoded(SnapshotOptions options) throws IOException {
    String reply = "{\"ok\": true, \"data\": " + Json.text(sent.snapshot()) + "}";
    return Replies.snapshot((Envelope.Ok) Envelope.parse(reply.getBytes(UTF_8)), options);
  }

  @Test
  void windowsComeBackToFrontWithTheirTypesNamed() throws IOException {
    int front = sent.add(0, "Window", "Sure?", null, WHOLE);
    sent.add(front, "Element(7)", "Sure?", null, 300);
    // These two belong to a window that the runner left out, and are in order.
    sent.add(0, "Button", "First", null, 0);
    sent.add(0, "Element(39)", "Second", null, 50);

    assertThat(decoded(SnapshotOptions.ALL).nodes())
        .extracting(node -> node.index() + " " + node.type() + " in " + node.parentIndex())
        .containsExactly(
            "0 Application in -1",
            "1 Button in 0",
            "2 PickerWheel in 0",
            "3 Window in 0",
            "4 Alert in 3");
    assertThat(decoded(SnapshotOptions.ALL.withRaw()).nodes())
        .extracting(Node::label)
        .containsExactly("App", "Sure?", "Sure?", "First", "Second");
  }

  @Test
  void onlyWhatIsNamedOrNamesItselfKeepsALabel() throws IOException {
    int list = sent.add(0, "ScrollView", "Gone", null, WHOLE);
    int content = sent.add(list, "Other", "Gone", null, WHOLE);
    int box = sent.add(content, "Other", "Pay", null, 100);
    sent.control(box, "Button", "Pay", null, 100);
    sent.add(content, "Other", "Custom", null, 200);
    int row = sent.add(content, "Cell", "typed", null, 300);
    sent.add(row, "TextField", "typed", null, "typed", null, new Rect(0, 300, 400, 40), true);

    assertThat(decoded(SnapshotOptions.ALL).nodes())
        .extracting(Node::label)
        .containsExactly("App", null, null, null, "Pay", "Pay", "Custom", null, null);
  }

  @Test
  void aRefThatWasStoredFromTheUncleanedTreeStillFindsItsElement() throws IOException {
    int window = sent.add(0, "Window", "Pay", null, WHOLE);
    int pay = sent.control(window, "Button", "Pay", null, 100);
    String stored = new Identities(sent.tree(), "salt", "app").of(pay);

    ElementTree cleaned = new ElementTree(decoded(SnapshotOptions.ALL));

    assertThat(new Identities(cleaned, "salt", "app").of(pay)).isNotEqualTo(stored);
    assertThat(
            RefPositions.of(List.of(new Refs.Ref(1, stored, null)), cleaned, "salt", "app")
                .positions())
        .containsEntry(1, pay);
  }
}
