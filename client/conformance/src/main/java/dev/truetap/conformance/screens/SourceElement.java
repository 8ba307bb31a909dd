package dev.truetap.conformance.screens;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.awt.geom.Rectangle2D;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import org.jspecify.annotations.Nullable;
import org.w3c.dom.Element;
import org.w3c.dom.Node;
import org.xml.sax.InputSource;
import org.xml.sax.SAXException;

/**
 * An element of a WebDriverAgent page source, as the file states it. The judge reads the file for
 * itself, so that a mistake in the stub's reading cannot hide one in the client.
 */
final class SourceElement {
  final String type;
  final String label;
  final String value;
  final String placeholder;
  final Rectangle2D frame;
  final boolean enabled;
  final boolean visible;
  final @Nullable SourceElement parent;

  /** Its place in the file, from 0. */
  final int order;

  /** Adds itself to {@code all}. {@code field} gives an XML attribute by name, or else "". */
  private SourceElement(
      UnaryOperator<String> field, @Nullable SourceElement parent, List<SourceElement> all) {
    if (field.apply("visible").isEmpty()) {
      throw new IllegalArgumentException("it is no page source that says what is visible");
    }
    this.type = field.apply("type").replace("XCUIElementType", "");
    this.label = field.apply("label").strip();
    this.value = field.apply("value").strip();
    this.placeholder = field.apply("placeholderValue").strip();
    double[] sides =
        Stream.of("x", "y", "width", "height")
            .map(field)
            .mapToDouble(text -> Double.parseDouble(text.replace("inf", "Infinity")))
            .toArray();
    this.frame = new Rectangle2D.Double(sides[0], sides[1], sides[2], sides[3]);
    this.enabled = !List.of("false", "0").contains(field.apply("enabled"));
    this.visible = List.of("true", "1").contains(field.apply("visible"));
    this.parent = parent;
    this.order = all.size();
    all.add(this);
  }

  /** Every element of the file in its order, so the application first. */
  static List<SourceElement> read(Path file) throws IOException {
    List<SourceElement> all = new ArrayList<>();
    if (file.toString().toLowerCase(Locale.ROOT).endsWith(".xml")) {
      add(parse(new InputSource(file.toUri().toString())), null, all);
      return all;
    }
    JsonNode json = new ObjectMapper().readTree(file.toFile());
    JsonNode source = json.has("type") ? json : json.path("value");
    if (source.isTextual()) {
      add(parse(new InputSource(new StringReader(source.textValue()))), null, all);
    } else {
      add(source, null, all);
    }
    return all;
  }

  private static Element parse(InputSource xml) throws IOException {
    try {
      DocumentBuilderFactory parsers = DocumentBuilderFactory.newDefaultInstance();
      parsers.setFeature("http://apache.org/xml/features/disallow-doctype-decl", true);
      return parsers.newDocumentBuilder().parse(xml).getDocumentElement();
    } catch (ParserConfigurationException | SAXException e) {
      throw new IOException(e);
    }
  }

  private static void add(Element xml, @Nullable SourceElement parent, List<SourceElement> all) {
    SourceElement element =
        xml.getTagName().equals("AppiumAUT")
            ? null
            : new SourceElement(
                name -> name.equals("type") ? xml.getTagName() : xml.getAttribute(name),
                parent,
                all);
    for (Node node = xml.getFirstChild(); node != null; node = node.getNextSibling()) {
      if (node instanceof Element child) {
        add(child, element, all);
      }
    }
  }

  private static void add(JsonNode json, @Nullable SourceElement parent, List<SourceElement> all) {
    UnaryOperator<String> field =
        name ->
            switch (name) {
              case "visible" -> json.path("isVisible").asText("");
              case "enabled" -> json.path("isEnabled").asText("");
              case "x", "y", "width", "height" -> json.path("rect").path(name).asText("");
              default -> json.path(name).asText("");
            };
    SourceElement element = new SourceElement(field, parent, all);
    json.path("children").forEach(child -> add(child, element, all));
  }

  /** This element, then its parent, and so on up to the application. */
  List<SourceElement> upwards() {
    List<SourceElement> line = new ArrayList<>();
    for (SourceElement element = this; element != null; element = element.parent) {
      line.add(element);
    }
    return line;
  }

  /** Whether this is the other, lies inside it or holds it. */
  boolean inLineWith(SourceElement other) {
    return upwards().contains(other) || other.upwards().contains(this);
  }

  @Override
  public String toString() {
    return label.isEmpty() ? type : type + " \"" + label + "\"";
  }
}
