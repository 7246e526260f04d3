package io.pagewise.functions.xml;

import io.pagewise.engine.function.Builtin;
import io.pagewise.engine.function.CallContext;
import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.error.SqlState;
import io.pagewise.types.value.XmlText;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/// Makes `xml` values. Those of the `sql_xml` symbols get the names that were written as constants.
public final class XmlConstructors {
  private XmlConstructors() {}

  /// @param rest so many pairs of an attribute's name and value, and then the content
  @Builtin("sql_xmlelement")
  public static String element(
      CallContext call, String name, int attributes, @Nullable Object[] rest) {
    var out = new StringBuilder("<" + name);
    var content = new StringJoiner("", ">", "</" + name + ">").setEmptyValue("/>");
    for (int i = 0; i < rest.length; i++) {
      Object value = rest[i];
      int type = call.argumentType(2 + i).oid();
      if (value != null && i >= 2 * attributes) {
        content.add(XmlValues.content(call, value, type));
      } else if (value != null && i % 2 == 1) {
        out.append(
            XmlValues.attribute(String.valueOf(rest[i - 1]), XmlValues.text(call, value, type)));
      }
    }
    return out.append(content).toString();
  }

  @Builtin("sql_xmlforest")
  public static @Nullable String forest(CallContext call, @Nullable Object[] pairs) {
    var out = new StringBuilder();
    for (int i = 0; i < pairs.length; i += 2) {
      Object value = pairs[i + 1];
      if (value != null) {
        String content = XmlValues.content(call, value, call.argumentType(i + 1).oid());
        out.append("<%s>%s</%1$s>".formatted(pairs[i], content));
      }
    }
    return out.isEmpty() ? null : out.toString();
  }

  /// The result declares a version that all parts declare, and stands alone if all do.
  @Builtin({"sql_xmlconcat", "xmlconcat2"})
  public static @Nullable String concatenate(@Nullable Object[] values) {
    List<XmlText.Parts> parts =
        Arrays.stream(values)
            .filter(Objects::nonNull)
            .map(one -> XmlText.parts((String) one))
            .toList();
    if (parts.isEmpty()) {
      return null;
    }
    Set<String> versions = parts.stream().map(XmlText.Parts::version).collect(Collectors.toSet());
    return new XmlText.Parts(
            versions.size() == 1 ? parts.getFirst().version() : "",
            parts.stream()
                .map(XmlText.Parts::standalone)
                .min(Comparator.naturalOrder())
                .orElseThrow(),
            parts.stream().map(XmlText.Parts::body).collect(Collectors.joining()))
        .join();
  }

  /// @param standalone null to keep it
  @Builtin("sql_xmlroot")
  public static @Nullable String root(
      @Nullable String xml, @Nullable String version, @Nullable String standalone) {
    if (xml == null) {
      return null;
    }
    XmlText.Parts parts = XmlText.parts(xml);
    return new XmlText.Parts(
            Objects.toString(version, ""),
            Objects.toString(standalone, parts.standalone()),
            parts.body())
        .join();
  }

  @Builtin("sql_xmlpi")
  public static String instruction(String target) {
    return "<?" + target + "?>";
  }

  @Builtin("sql_xmlpi")
  public static String instruction(String target, String text) {
    if (text.contains("?>")) {
      throw new PagewiseException(
          SqlState.INVALID_XML_PROCESSING_INSTRUCTION,
          "an XML processing instruction cannot contain \"?>\"");
    }
    return instruction(target + " " + text.replaceFirst("^ +", ""));
  }

  @Builtin("xmlcomment")
  public static String comment(String text) {
    if (text.contains("--") || text.endsWith("-")) {
      throw new PagewiseException(SqlState.INVALID_XML_COMMENT, "invalid XML comment");
    }
    return "<!--" + text + "-->";
  }

  @Builtin("xmltext")
  public static String text(String text) {
    return XmlValues.escapeText(text).replace("\"", "&quot;");
  }

  @Builtin("sql_xmlparse")
  public static String parse(String text, boolean document) {
    XmlText.validate(text, document);
    return text;
  }

  @Builtin("sql_xmlserialize")
  public static String serialize(String xml, boolean document) {
    if (document && !isDocument(xml)) {
      throw new PagewiseException(SqlState.NOT_AN_XML_DOCUMENT, "not an XML document");
    }
    return xml;
  }

  @Builtin({"sql_is_document", "xml_is_well_formed_document"})
  public static boolean isDocument(String text) {
    return XmlText.fault(text, true).isEmpty();
  }

  @Builtin("xml_is_well_formed_content")
  public static boolean isContent(String text) {
    return XmlText.fault(text, false).isEmpty();
  }

  @Builtin("xml_is_well_formed")
  public static boolean isWellFormed(CallContext call, String text) {
    return call.session().setting("xmloption").filter("document"::equals).isPresent()
        ? isDocument(text)
        : isContent(text);
  }
}
