package io.pagewise.functions.xml;

import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.error.SqlState;
import io.pagewise.types.value.Depth;
import io.pagewise.types.value.XmlText;
import java.io.StringReader;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.stream.Stream;
import javax.xml.XMLConstants;
import javax.xml.parsers.ParserConfigurationException;
import javax.xml.parsers.SAXParserFactory;
import org.dom4j.Attribute;
import org.dom4j.Branch;
import org.dom4j.Document;
import org.dom4j.DocumentException;
import org.dom4j.Element;
import org.dom4j.Namespace;
import org.dom4j.Node;
import org.dom4j.io.SAXReader;
import org.xml.sax.InputSource;
import org.xml.sax.SAXException;
import org.xml.sax.helpers.DefaultHandler;

/// Reads a document into a tree, and writes its nodes as libxml2 does.
final class XmlNodes {
  private final StringBuilder out = new StringBuilder();

  private XmlNodes() {}

  static Document parse(String xml) {
    XmlText.validate(xml, true);
    try {
      SAXParserFactory factory = SAXParserFactory.newDefaultNSInstance();
      factory.setFeature(XMLConstants.FEATURE_SECURE_PROCESSING, true);
      var reader = new SAXReader(factory.newSAXParser().getXMLReader());
      reader.setEntityResolver((_, _) -> new InputSource(new StringReader("")));
      reader.setErrorHandler(new DefaultHandler());
      reader.setMergeAdjacentText(true);
      return reader.read(new StringReader(XmlText.parts(xml).body()));
    } catch (DocumentException | SAXException | ParserConfigurationException e) {
      throw new PagewiseException(SqlState.INVALID_XML_DOCUMENT, "could not parse XML document", e)
          .withDetail(String.valueOf(e.getMessage()));
    }
  }

  /// Text and attributes give only their value.
  static String write(Node node) {
    if (node.getNodeType() == Node.TEXT_NODE || node instanceof Attribute) {
      return XmlValues.escape(node.getText());
    }
    if (node instanceof Namespace) {
      throw PagewiseException.unsupported("writing a node of the namespace axis");
    }
    var writer = new XmlNodes();
    writer.write(node, true, 0);
    return writer.out.toString();
  }

  private void write(Node node, boolean outermost, int depth) {
    switch (node.getNodeType()) {
      case Node.DOCUMENT_NODE -> {
        for (Node child : ((Branch) node).content()) {
          write(child, true, depth);
          out.append('\n');
        }
      }
      case Node.ELEMENT_NODE -> element((Element) node, outermost, Depth.below(depth));
      case Node.TEXT_NODE -> out.append(XmlValues.escapeText(node.getText()));
      case Node.NAMESPACE_NODE -> {}
      default -> out.append(node.asXML());
    }
  }

  /// One that is taken out of its document also declares the namespaces that it inherited.
  private void element(Element element, boolean outermost, int depth) {
    Set<Namespace> declared = new LinkedHashSet<>(element.declaredNamespaces());
    Element parent = element.getParent();
    Namespace own = element.getNamespace();
    if (parent == null || !own.equals(parent.getNamespaceForPrefix(own.getPrefix()))) {
      declared.add(own);
    }
    if (outermost && parent != null) {
      used(element, depth)
          .filter(one -> one.equals(element.getNamespaceForPrefix(one.getPrefix())))
          .forEachOrdered(declared::add);
    }
    out.append('<').append(element.getQualifiedName());
    for (Namespace one : declared) {
      if (!one.equals(Namespace.XML_NAMESPACE) && !(outermost && one.getURI().isEmpty())) {
        out.append(
            XmlValues.attribute(
                one.getPrefix().isEmpty() ? "xmlns" : "xmlns:" + one.getPrefix(), one.getURI()));
      }
    }
    element
        .attributes()
        .forEach(one -> out.append(XmlValues.attribute(one.getQualifiedName(), one.getValue())));
    if (element.content().stream().allMatch(Namespace.class::isInstance)) {
      out.append("/>");
      return;
    }
    out.append('>');
    element.content().forEach(child -> write(child, false, depth));
    out.append("</").append(element.getQualifiedName()).append('>');
  }

  private static Stream<Namespace> used(Element element, int depth) {
    return Stream.of(
            Stream.of(element.getNamespace()),
            element.attributes().stream().map(Attribute::getNamespace),
            element.elements().stream().flatMap(child -> used(child, Depth.below(depth))))
        .flatMap(part -> part);
  }
}
