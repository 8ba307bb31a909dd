package dev.truetap.flow.internal.parse;

import dev.truetap.flow.internal.model.Where;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.api.lowlevel.Parse;
import org.snakeyaml.engine.v2.events.AliasEvent;
import org.snakeyaml.engine.v2.events.Event;
import org.snakeyaml.engine.v2.events.NodeEvent;
import org.snakeyaml.engine.v2.events.ScalarEvent;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.ReaderException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;

/**
 * Builds {@link Yaml} values from the parser's events, so that depth and aliases are refused as
 * they are met, and an anchor in the header serves the commands too. No message quotes a value.
 */
final class YamlReader {
  static final int MAX_WEIGHT = 1_000_000;
  private static final int MAX_DEPTH = 64;

  /** A no-break or wide space where YAML needs a plain one: in the indentation, or after a key. */
  private static final Pattern ODD_SPACE =
      Pattern.compile("(?m)^[ -]*+(?:\\w++:)?([\\p{Zs}&&[^ ]])");

  private final String file;
  private final Iterator<Event> events;
  private final Map<String, Anchored> anchors = new HashMap<>();
  private long weight;
  private int deepest;

  private record Anchored(Yaml value, long weight, int height) {}

  private YamlReader(String text, String file) {
    this.file = file;
    LoadSettings settings = LoadSettings.builder().setBufferSize(text.length() + 2).build();
    this.events = new Parse(settings).parseString(text).iterator();
  }

  static SourceFile read(String text, String file) {
    Matcher pasted = ODD_SPACE.matcher(text);
    if (pasted.find()) {
      throw new Refusal(
          new Where(file, SourceFile.lineOf(text, text.codePointCount(0, pasted.start()))),
          String.format(
              Locale.ROOT,
              "U+%04X looks like a space, but YAML reads it as text; type a plain space",
              pasted.group(1).codePointAt(0)));
    }
    try {
      YamlReader reader = new YamlReader(text, file);
      List<Yaml> documents = reader.documents();
      return new SourceFile(text, documents, reader.weight);
    } catch (MarkedYamlEngineException e) {
      throw malformed(e, text, file);
    } catch (ReaderException e) {
      throw new Refusal(
          new Where(file, SourceFile.lineOf(text, e.getPosition())),
          String.format(
              Locale.ROOT,
              "YAML does not allow the character U+%04X; is the file saved as UTF-8?",
              e.getCodePoint()));
    } catch (YamlEngineException e) {
      throw new Refusal(new Where(file, 0), "this is not valid YAML: " + e.getMessage());
    }
  }

  private static Refusal malformed(MarkedYamlEngineException e, String text, String file) {
    boolean openQuote = String.valueOf(e.getContext()).contains("quoted scalar");
    int line = (openQuote ? e.getContextMark() : e.getProblemMark()).map(Mark::getLine).orElse(0);
    String written = text.lines().skip(line).findFirst().orElse("");
    String problem = String.valueOf(e.getProblem());
    String hint = "check the indentation, and quote text that holds ': ' or begins with a symbol";
    if (problem.contains("escape")) {
      hint = "put text with backslashes in single quotes";
    } else if (written.startsWith("```")) {
      hint = "remove the Markdown fence around the flow";
    } else if (openQuote) {
      hint = "a quote that opens here is never closed";
    } else if (written.matches(" *+\t.*")) {
      hint = "indent with spaces, not tabs";
    } else if (written.startsWith("- ") && text.lines().limit(line).noneMatch("---"::equals)) {
      hint = "a line with --- must stand between the header and the commands";
    }
    return new Refusal(new Where(file, line + 1), "not valid YAML (" + problem + "); " + hint);
  }

  private List<Yaml> documents() {
    List<Yaml> documents = new ArrayList<>();
    while (events.hasNext()) {
      if (events.next() instanceof NodeEvent event) {
        documents.add(value(event, 0));
      }
    }
    documents.removeIf(Yaml::isNothing);
    return documents;
  }

  private Yaml value(NodeEvent event, int depth) {
    Where where = new Where(file, event.getStartMark().map(Mark::getLine).orElse(0) + 1);
    if (event instanceof AliasEvent alias) {
      Anchored anchored = anchors.get(alias.getAlias().getValue());
      if (anchored == null) {
        throw new Refusal(
            where, "this alias has no anchor that ends before it; quote text that begins with *");
      }
      count(anchored.weight(), depth + anchored.height(), where);
      return anchored.value();
    }
    long weightBefore = weight;
    int deepestBefore = deepest;
    deepest = depth;
    count(1, depth, where);
    Yaml value =
        event instanceof ScalarEvent scalar
            ? scalar(scalar, where)
            : collection(event, where, depth);
    Anchored anchored = new Anchored(value, weight - weightBefore, deepest - depth);
    event.getAnchor().ifPresent(anchor -> anchors.put(anchor.getValue(), anchored));
    deepest = Math.max(deepest, deepestBefore);
    return value;
  }

  private void count(long more, int depth, Where where) {
    weight += more;
    deepest = Math.max(deepest, depth);
    if (depth > MAX_DEPTH) {
      throw new Refusal(where, "values are nested more than " + MAX_DEPTH + " deep");
    }
    if (weight > MAX_WEIGHT) {
      throw new Refusal(where, "aliases expand to more than " + MAX_WEIGHT + " values");
    }
  }

  private Yaml scalar(ScalarEvent event, Where where) {
    if (event.getTag().filter(tag -> !tag.startsWith("tag:yaml.org,2002:")).isPresent()) {
      throw new Refusal(where, "YAML reads a leading ! as a tag; put the text in quotes");
    }
    weight += event.getValue().length() / 16;
    return new Yaml.Scalar(where, event.getValue(), event.isPlain() && event.getTag().isEmpty());
  }

  private Yaml collection(NodeEvent start, Where where, int depth) {
    List<Yaml> items = new ArrayList<>();
    while (events.next() instanceof NodeEvent event) {
      items.add(value(event, depth + 1));
    }
    return start.getEventId() == Event.ID.SequenceStart
        ? new Yaml.Sequence(where, List.copyOf(items))
        : mapping(where, items);
  }

  private static Yaml mapping(Where where, List<Yaml> keysAndValues) {
    List<Yaml.Entry> entries = new ArrayList<>();
    Set<String> keys = new HashSet<>();
    List<Yaml> merged = new ArrayList<>();
    for (int i = 0; i < keysAndValues.size(); i += 2) {
      Yaml value = keysAndValues.get(i + 1);
      if (!(keysAndValues.get(i) instanceof Yaml.Scalar key)) {
        throw new Refusal(keysAndValues.get(i).where(), "a key must be text; quote { and [");
      }
      if (key.plain() && key.text().equals("<<")) {
        merged.addAll(value instanceof Yaml.Sequence list ? list.items() : List.of(value));
      } else {
        keys.add(key.text());
        entries.add(new Yaml.Entry(key, value));
      }
    }
    for (Yaml source : merged) {
      if (!(source instanceof Yaml.Mapping mapping)) {
        throw new Refusal(source.where(), "<< can only merge keys and values");
      }
      for (Yaml.Entry entry : mapping.entries()) {
        if (keys.add(entry.key().text())) {
          entries.add(entry);
        }
      }
    }
    return new Yaml.Mapping(where, List.copyOf(entries));
  }
}
