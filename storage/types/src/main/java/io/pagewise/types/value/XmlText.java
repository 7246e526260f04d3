package io.pagewise.types.value;

import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.error.SqlState;
import java.io.IOException;
import java.io.StringReader;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.xml.XMLConstants;
import javax.xml.parsers.ParserConfigurationException;
import javax.xml.parsers.SAXParserFactory;
import org.xml.sax.InputSource;
import org.xml.sax.SAXException;
import org.xml.sax.XMLReader;
import org.xml.sax.helpers.DefaultHandler;

/// The text of `xml`.
public final class XmlText {
  private static final Pattern DECLARATION =
      Pattern.compile(
          "<\\?xml\\s+version\\s*=\\s*['\"]([^'\"]*)['\"](?:\\s+encoding\\s*=\\s*['\"][^'\"]*['\"])?(?:\\s+standalone\\s*=\\s*['\"](yes|no)['\"])?\\s*\\?>");
  private static final Pattern TYPED =
      Pattern.compile("(?s)(?:\\s|<!--.*?-->|<\\?.*?\\?>)*+<!DOCTYPE");

  /// What a value's declaration says, if anything, and the rest.
  public record Parts(String version, String standalone, String body) {
    /// With a declaration only if that says something.
    public String join() {
      if ((version.isEmpty() || version.equals("1.0")) && standalone.isEmpty()) {
        return body;
      }
      return "<?xml version=\"%s\"%s?>%s"
          .formatted(
              version.isEmpty() ? "1.0" : version,
              standalone.isEmpty() ? "" : " standalone=\"" + standalone + "\"",
              body);
    }
  }

  private XmlText() {}

  public static Parts parts(String text) {
    Matcher declaration = DECLARATION.matcher(text);
    return declaration.lookingAt()
        ? new Parts(
            declaration.group(1),
            Objects.toString(declaration.group(2), ""),
            text.substring(declaration.end()))
        : new Parts("", "", text);
  }

  /// Output drops the declared encoding, and a declaration that then says nothing.
  public static String format(String stored) {
    String text = parts(stored).join();
    return text.startsWith("\n") ? text.substring(1) : text;
  }

  /// Checks that text is a well-formed document, or else content.
  public static void validate(String text, boolean document) {
    Optional<String> fault = fault(text, document);
    if (fault.isPresent()) {
      throw (document
              ? new PagewiseException(SqlState.INVALID_XML_DOCUMENT, "invalid XML document")
              : new PagewiseException(SqlState.INVALID_XML_CONTENT, "invalid XML content"))
          .withDetail(fault.get());
    }
  }

  /// Every external DTD and entity reads as empty.
  public static Optional<String> fault(String text, boolean document) {
    String body = parts(text).body();
    boolean whole = document || TYPED.matcher(body).lookingAt();
    try {
      SAXParserFactory factory = SAXParserFactory.newDefaultInstance();
      factory.setFeature(XMLConstants.FEATURE_SECURE_PROCESSING, true);
      XMLReader reader = factory.newSAXParser().getXMLReader();
      reader.setEntityResolver((_, _) -> new InputSource(new StringReader("")));
      reader.setErrorHandler(new DefaultHandler());
      reader.parse(
          new InputSource(new StringReader(whole ? body : "<content>" + body + "</content>")));
      return Optional.empty();
    } catch (SAXException | IOException e) {
      return Optional.of(String.valueOf(e.getMessage()));
    } catch (ParserConfigurationException e) {
      throw new IllegalStateException(e);
    }
  }
}
