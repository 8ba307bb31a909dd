package dev.truetap.report.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.truetap.internal.contract.Failure;
import dev.truetap.internal.io.Printable;
import java.io.StringWriter;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;

/** Writes XML or HTML in which text can only ever be text, whatever characters it holds. */
final class Markup {
  private final StringWriter written = new StringWriter();
  private final XMLStreamWriter xml;

  @FunctionalInterface
  private interface Write {
    void run() throws XMLStreamException;
  }

  Markup(String prologue) {
    written.write(prologue + "\n");
    xml = Failure.guard(() -> XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(written));
  }

  /** Opens an element; {@code attributes} are names and values in turn. */
  Markup open(String name, String... attributes) {
    return write(() -> xml.writeStartElement(name)).attributes(attributes);
  }

  /** An element that has no end tag. */
  Markup empty(String name, String... attributes) {
    return write(() -> xml.writeEmptyElement(name)).attributes(attributes);
  }

  /** An element that holds only text. */
  Markup element(String name, String text, String... attributes) {
    return open(name, attributes).text(text).close();
  }

  Markup text(String text) {
    String lines =
        Stream.of(text.split("\n", -1)).map(Markup::legal).collect(Collectors.joining("\n"));
    return write(() -> xml.writeCharacters(lines));
  }

  Markup close() {
    return write(xml::writeEndElement);
  }

  byte[] bytes() {
    write(xml::writeEndDocument).write(xml::flush);
    return (written + "\n").getBytes(UTF_8);
  }

  /** Adds an attribute to the element that was just opened. */
  Markup attribute(String name, Object value) {
    return write(() -> xml.writeAttribute(name, legal(value.toString())));
  }

  Markup details(boolean unfolded, String style) {
    open("details", "class", style);
    return unfolded ? attribute("open", "open") : this;
  }

  private Markup attributes(String... pairs) {
    IntStream.range(0, pairs.length / 2).forEach(i -> attribute(pairs[2 * i], pairs[2 * i + 1]));
    return this;
  }

  /** XML has no way to write some characters, not even as references. */
  private static String legal(String text) {
    return Printable.of(text).replace("\ufffe", "\\ufffe").replace("\uffff", "\\uffff");
  }

  private Markup write(Write write) {
    try {
      write.run();
      return this;
    } catch (XMLStreamException e) {
      throw new IllegalStateException(e);
    }
  }
}
