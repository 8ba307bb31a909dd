package dev.truetap.flow.internal.script;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import java.util.Map;

/** What a script is told of its request. It reaches the engine and the record as JSON. */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "type")
@JsonSubTypes({
  @JsonSubTypes.Type(value = HttpResult.Reply.class, name = "reply"),
  @JsonSubTypes.Type(value = HttpResult.Failed.class, name = "failed"),
  @JsonSubTypes.Type(value = HttpResult.Lost.class, name = "lost")
})
sealed interface HttpResult {
  /** The names of {@code headers} are in lower case. */
  record Reply(int status, Map<String, String> headers, String body) implements HttpResult {}

  /** The request changed nothing, and has no reply. The script gets an error that it may catch. */
  record Failed(String message) implements HttpResult {}

  /** The request of this call took effect, as a person found, and its reply cannot be read. */
  record Lost(int call) implements HttpResult {}
}
