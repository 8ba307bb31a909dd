package dev.truetap.webdriver.internal.source;

import java.io.StringWriter;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import javax.xml.transform.OutputKeys;
import javax.xml.transform.Transformer;
import javax.xml.transform.TransformerException;
import javax.xml.transform.TransformerFactory;
import javax.xml.transform.dom.DOMSource;
import javax.xml.transform.stream.StreamResult;
import org.w3c.dom.Document;
import org.w3c.dom.Element;
import org.w3c.dom.Node;

/** A page, or a part of it, as the XML document that clients read and XPath searches. */
public final class PageSource {
  public static final String APPIUM_ROOT = "AppiumAUT";

  /** The characters that XML 1.0 cannot hold, even as references. */
  private static final Pattern NOT_XML =
      Pattern.compile("[^\\t\\n\\r\\x20-\\x{D7FF}\\x{E000}-\\x{FFFD}\\x{10000}-\\x{10FFFF}]");

  private final Document document;
  private final int firstPosition;
  private final List<Element> tags = new ArrayList<>();
  private final IdentityHashMap<Node, PageElement> elements = new IdentityHashMap<>();

  /**
   * The document of an element and all inside it.
   *
   * @param wrapped whether it stands in Appium's own root element
   * @param wanted the attributes to write, since some take time to work out
   */
  public PageSource(PageElement top, boolean wrapped, Predicate<Attribute> wanted) {
    try {
      document = DocumentBuilderFactory.newDefaultInstance().newDocumentBuilder().newDocument();
    } catch (ParserConfigurationException e) {
      throw new IllegalStateException("Every JDK can build a document", e);
    }
    // The check walks up from each new element, to see that it is not its own ancestor.
    document.setStrictErrorChecking(false);
    firstPosition = top.position();
    Node root = wrapped ? document.appendChild(document.createElement(APPIUM_ROOT)) : document;
    List<Attribute> attributes =
        Stream.of(Attribute.values()).filter(Attribute::inSource).filter(wanted).toList();
    for (PageElement element : top.subtree()) {
      Element tag = document.createElement(element.type());
      for (Attribute attribute : attributes) {
        String text = attribute.text(element);
        if (text != null) {
          tag.setAttribute(attribute.title(), NOT_XML.matcher(text).replaceAll(""));
        }
      }
      PageElement parent = element.parent();
      (tags.isEmpty() || parent == null ? root : tagOf(parent)).appendChild(tag);
      tags.add(tag);
      elements.put(tag, element);
    }
  }

  /** The whole page source, as Appium sends it. */
  public static String xml(Page page) {
    StringWriter xml = new StringWriter().append("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
    try {
      Transformer writer = TransformerFactory.newDefaultInstance().newTransformer();
      writer.setOutputProperty(OutputKeys.OMIT_XML_DECLARATION, "yes");
      writer.setOutputProperty(OutputKeys.INDENT, "yes");
      writer.setOutputProperty("{http://xml.apache.org/xslt}indent-amount", "2");
      Document document = new PageSource(page.root(), true, attribute -> true).document;
      writer.transform(new DOMSource(document), new StreamResult(xml));
    } catch (TransformerException e) {
      throw new IllegalStateException("A document in memory can always be written", e);
    }
    return xml.toString();
  }

  public Element tagOf(PageElement element) {
    return tags.get(element.position() - firstPosition);
  }

  /** The element of a tag. An attribute and Appium's root have none. */
  public Optional<PageElement> elementOf(Node tag) {
    return Optional.ofNullable(elements.get(tag));
  }
}
