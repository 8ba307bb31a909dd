package dev.truetap.stub.internal.capture;

import dev.truetap.stub.internal.app.Rect;
import dev.truetap.stub.internal.capture.CapturedElement.Texts;
import dev.truetap.stub.internal.json.BadInputException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.StringReader;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import javax.xml.parsers.ParserConfigurationException;
import javax.xml.parsers.SAXParserFactory;
import org.jspecify.annotations.Nullable;
import org.xml.sax.Attributes;
import org.xml.sax.InputSource;
import org.xml.sax.Locator;
import org.xml.sax.SAXException;
import org.xml.sax.SAXParseException;
import org.xml.sax.helpers.DefaultHandler;

/** Reads WebDriverAgent's page source in XML, with or without Appium's element around it. */
final class XmlPageSource extends DefaultHandler {
  private static final String APPIUM_ROOT = "AppiumAUT";
  private static final String NO_DOCTYPE = "http://apache.org/xml/features/disallow-doctype-decl";
  private static final Pattern NUMBER = Pattern.compile("-?[0-9]{1,30}(\\.[0-9]{1,30})?");

  /** The elements whose end has not been read yet, innermost first. */
  private final Deque<CapturedElement> open = new ArrayDeque<>();

  private @Nullable Locator locator;
  private @Nullable Capture capture;
  private int count;

  private XmlPageSource() {}

  static Capture read(byte[] xml) {
    return read(new InputSource(new ByteArrayInputStream(xml)));
  }

  static Capture read(String xml) {
    return read(new InputSource(new StringReader(xml)));
  }

  private static Capture read(InputSource xml) {
    XmlPageSource source = new XmlPageSource();
    try {
      SAXParserFactory parsers = SAXParserFactory.newDefaultInstance();
      // Entities can be declared only in a DOCTYPE, so without one nothing is fetched or expanded.
      parsers.setFeature(NO_DOCTYPE, true);
      parsers.newSAXParser().parse(xml, source);
    } catch (SAXParseException e) {
      throw new BadInputException(place(e.getLineNumber(), e.getColumnNumber()) + ": " + cause(e));
    } catch (SAXException | IOException e) {
      throw new BadInputException("cannot be read as XML: " + e);
    } catch (ParserConfigurationException e) {
      throw new IllegalStateException(e);
    }
    if (source.capture == null) {
      throw new BadInputException("the page source holds no application");
    }
    return source.capture;
  }

  private static String cause(SAXParseException e) {
    String message = String.valueOf(e.getMessage());
    if (message.contains(NO_DOCTYPE)) {
      return "a page source may not have a DOCTYPE";
    }
    if (message.contains("[xX][mM][lL]")) {
      return "nothing may come before <?xml, not even a blank line";
    }
    return message.contains("UTF-8")
        ? "not UTF-8; save the file as UTF-8"
        : message.replaceFirst("\\.$", "");
  }

  @Override
  public void setDocumentLocator(Locator given) {
    locator = given;
  }

  @Override
  public void startElement(String uri, String localName, String tag, Attributes attributes) {
    if (open.isEmpty() && tag.equals(APPIUM_ROOT)) {
      return;
    }
    if (!tag.startsWith(CapturedElement.TYPE_PREFIX)) {
      throw bad("<" + tag + "> is no element of a WebDriverAgent page source");
    }
    CapturedElement.checkLimits(++count, open.size() + 1, place());
    CapturedElement element = element(tag, attributes);
    if (!open.isEmpty()) {
      open.element().children().add(element);
    } else if (capture == null) {
      capture = new Capture(element, text(attributes, "bundleId"), place());
    } else {
      throw bad("a page source may hold only one application");
    }
    open.push(element);
  }

  @Override
  public void endElement(String uri, String localName, String tag) {
    open.poll();
  }

  private CapturedElement element(String tag, Attributes attributes) {
    String type = CapturedElement.typeNamed(tag, place());
    String name = text(attributes, "name");
    String label = text(attributes, "label");
    // The name is the identifier, or the label where there is no identifier.
    Texts texts =
        new Texts(
            name.equals(label) ? "" : name,
            label,
            text(attributes, "value"),
            text(attributes, "placeholderValue"));
    return new CapturedElement(
        type,
        texts.withoutEchoedValue(type),
        new Rect(
            number(attributes, "x"),
            number(attributes, "y"),
            number(attributes, "width"),
            number(attributes, "height")),
        flag(attributes, "enabled", true),
        flag(attributes, "selected", text(attributes, "traits").contains("Selected")),
        flag(attributes, "focused", false),
        attributes.getValue("visible") == null ? null : flag(attributes, "visible", true),
        new ArrayList<>());
  }

  private static String text(Attributes attributes, String name) {
    return Objects.requireNonNullElse(attributes.getValue(name), "");
  }

  private double number(Attributes attributes, String name) {
    String text = text(attributes, name).strip();
    if (text.equals("inf") || text.equals("-inf")) {
      return 0; // The origin of UIKit's null rectangle, which has no area.
    }
    if (!NUMBER.matcher(text).matches()) {
      throw bad(name + (text.isEmpty() ? " is required" : " must be a number"));
    }
    return Double.parseDouble(text);
  }

  private boolean flag(Attributes attributes, String name, boolean fallback) {
    String text = text(attributes, name).strip();
    if (!List.of("true", "1", "false", "0", "").contains(text)) {
      throw bad(name + " must be true or false");
    }
    return text.isEmpty() ? fallback : text.equals("true") || text.equals("1");
  }

  private BadInputException bad(String cause) {
    return new BadInputException(place() + ": " + cause);
  }

  private String place() {
    Locator at = Objects.requireNonNull(locator);
    return place(at.getLineNumber(), at.getColumnNumber());
  }

  private static String place(int line, int column) {
    return "line " + line + ", column " + column;
  }
}
