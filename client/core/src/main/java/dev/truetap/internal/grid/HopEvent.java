package dev.truetap.internal.grid;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.truetap.Attempt;
import dev.truetap.Node;
import dev.truetap.Snapshot;
import dev.truetap.internal.dispatch.Call;
import dev.truetap.internal.dispatch.CallObserver;
import dev.truetap.internal.wire.Request;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Something that happened on the Mac during a hop, for the client's listeners and its trace. */
@JsonTypeInfo(use = JsonTypeInfo.Id.SIMPLE_NAME, property = "event")
@JsonSubTypes({
  @JsonSubTypes.Type(HopEvent.Attempted.class),
  @JsonSubTypes.Type(HopEvent.Restarted.class),
  @JsonSubTypes.Type(HopEvent.Recovered.class),
  @JsonSubTypes.Type(HopEvent.Saw.class),
  @JsonSubTypes.Type(HopEvent.Reached.class),
  @JsonSubTypes.Type(HopEvent.Sent.class),
  @JsonSubTypes.Type(HopEvent.Replied.class)
})
sealed interface HopEvent {
  void tell(Call call);

  record Attempted(Attempt attempt) implements HopEvent {
    @Override
    public void tell(Call call) {
      call.attempted(attempt);
    }
  }

  record Restarted(String reason) implements HopEvent {
    @Override
    public void tell(Call call) {
      call.observer().onRestart(reason);
    }
  }

  record Recovered(String evidence) implements HopEvent {
    @Override
    public void tell(Call call) {
      call.observer().onRecovery(evidence);
    }
  }

  record Saw(Snapshot snapshot) implements HopEvent {
    @Override
    public void tell(Call call) {
      call.saw(snapshot);
    }
  }

  record Reached(Node node) implements HopEvent {
    @Override
    public void tell(Call call) {
      call.observer().onElement(node);
    }
  }

  record Sent(ObjectNode fields) implements HopEvent {
    @Override
    public void tell(Call call) {
      call.observer().onCommand(Request.of(fields.path("command").asText(), fields, null));
    }
  }

  record Replied(JsonNode point) implements HopEvent {
    @Override
    public void tell(Call call) {
      call.observer().onReply(point);
    }
  }

  /** Keeps the events of one hop: the last 200, and no screen twice in a row. */
  final class Collector implements CallObserver {
    private static final int MOST = 200;

    private final List<HopEvent> events = new ArrayList<>();
    private final boolean traced;
    private @Nullable Snapshot lastScreen;

    Collector(boolean traced) {
      this.traced = traced;
    }

    List<HopEvent> events() {
      return List.copyOf(events);
    }

    @Override
    public boolean observing() {
      return traced;
    }

    @Override
    public void onAttempt(Attempt attempt) {
      add(new Attempted(attempt));
    }

    @Override
    public void onRestart(String reason) {
      add(new Restarted(reason));
    }

    @Override
    public void onRecovery(String evidence) {
      add(new Recovered(evidence));
    }

    @Override
    public void onScreen(Snapshot snapshot) {
      if (traced && !snapshot.equals(lastScreen)) {
        lastScreen = snapshot;
        add(new Saw(snapshot));
      }
    }

    @Override
    public void onElement(Node node) {
      add(new Reached(node));
    }

    /** Only what says where the fingers went, and so no typed text. */
    @Override
    public void onCommand(Request request) {
      if (traced && request.traits().mutating() && request.fields() instanceof ObjectNode fields) {
        add(
            new Sent(
                fields.retain(
                    "command", "appBundleId", "x", "y", "x2", "y2", "steps", "gesturePlan")));
      }
    }

    @Override
    public void onReply(JsonNode data) {
      if (traced && data instanceof ObjectNode fields && fields.has("x")) {
        add(new Replied(fields.deepCopy().retain("x", "y", "x2", "y2")));
      }
    }

    private void add(HopEvent event) {
      if (events.size() == MOST) {
        events.remove(0);
      }
      events.add(event);
    }
  }
}
