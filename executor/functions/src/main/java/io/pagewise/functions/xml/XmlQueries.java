package io.pagewise.functions.xml;

import io.pagewise.engine.function.Arguments;
import io.pagewise.engine.function.Builtin;
import io.pagewise.engine.function.CallContext;
import io.pagewise.types.codec.Oids;
import io.pagewise.types.codec.PgType;
import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.error.SqlState;
import io.pagewise.types.error.Stoppable;
import io.pagewise.types.value.ArrayValue;
import io.pagewise.types.value.FloatText;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.dom4j.Node;
import org.jaxen.JaxenException;
import org.jaxen.SimpleNamespaceContext;
import org.jaxen.XPathFunctionContext;
import org.jaxen.dom4j.Dom4jXPath;
import org.jspecify.annotations.Nullable;

/// XPath 1.0, with none of the functions that other standards add.
public final class XmlQueries {
  private static final XPathFunctionContext FUNCTIONS = new XPathFunctionContext(false);

  private XmlQueries() {}

  private static Function<Object, List<?>> compile(String path, Map<String, String> namespaces) {
    if (path.isEmpty()) {
      throw new PagewiseException(SqlState.INVALID_ARGUMENT_FOR_XQUERY, "empty XPath expression");
    }
    try {
      var compiled = new Dom4jXPath(path);
      compiled.setFunctionContext(FUNCTIONS);
      compiled.setNamespaceContext(new SimpleNamespaceContext(namespaces));
      return node -> {
        Stoppable.check();
        try {
          return compiled.selectNodes(node);
        } catch (JaxenException e) {
          throw invalid(path, e);
        }
      };
    } catch (JaxenException e) {
      throw invalid(path, e);
    }
  }

  private static PagewiseException invalid(String path, JaxenException cause) {
    return new PagewiseException(
            SqlState.INVALID_ARGUMENT_FOR_XQUERY,
            "invalid XPath expression \"" + path + "\"",
            cause)
        .withDetail(String.valueOf(cause.getMessage()));
  }

  private static Map<String, String> namespaces(ArrayValue pairs) {
    Map<String, String> namespaces = new HashMap<>();
    List<Object> parts = Arguments.withoutNulls(pairs).toList();
    for (int i = 0; i < parts.size(); i += 2) {
      namespaces.put((String) parts.get(i), (String) parts.get(i + 1));
    }
    return namespaces;
  }

  private static List<?> select(String path, String xml, ArrayValue pairs) {
    int[] shape = pairs.dimensions();
    if (shape.length != 0 && (shape.length != 2 || shape[1] != 2)) {
      throw new PagewiseException(
              SqlState.DATA_EXCEPTION, "invalid array for XML namespace mapping")
          .withDetail("It must have a row of two values for each namespace.");
    }
    return compile(path, namespaces(pairs)).apply(XmlNodes.parse(xml));
  }

  @Builtin(value = "xpath", cost = 2000)
  public static ArrayValue all(String path, String xml, ArrayValue namespaces) {
    return ArrayValue.of(
        Oids.XML,
        select(path, xml, namespaces).stream()
            .map(
                found ->
                    found instanceof Double number
                        ? FloatText.formatDouble(number, 1)
                        : asXml(found))
            .toList());
  }

  private static String asXml(Object found) {
    return found instanceof Node node ? XmlNodes.write(node) : XmlValues.escape(asText(found));
  }

  private static String asText(Object found) {
    return switch (found) {
      case Node node -> node.getStringValue();
      case Double number -> FloatText.formatDouble(number + 0.0, 0);
      default -> found.toString();
    };
  }

  @Builtin(value = "xpath_exists", cost = 2000)
  public static boolean any(String path, String xml, ArrayValue namespaces) {
    return !select(path, xml, namespaces).isEmpty();
  }

  @Builtin(value = "xmlexists", cost = 2000)
  public static boolean exists(String path, String xml) {
    return any(path, xml, ArrayValue.empty(Oids.TEXT));
  }

  /// The rows of XMLTABLE, each as an array of the text of its columns.
  ///
  /// @param columns for each column its path, and a NULL of its type
  @Builtin("sql_xmltable")
  public static Iterator<ArrayValue> table(
      CallContext call,
      @Nullable String rows,
      @Nullable String xml,
      ArrayValue pairs,
      @Nullable Object[] columns) {
    if (xml == null) {
      return Collections.emptyIterator();
    }
    Map<String, String> namespaces = namespaces(pairs);
    List<Function<Object, @Nullable String>> cells = new ArrayList<>();
    for (int i = 0; i < columns.length; i += 2) {
      Function<Object, List<?>> path = compile(filter(columns[i]), namespaces);
      PgType type = call.types().get(call.argumentType(4 + i).oid());
      cells.add(row -> cell(path.apply(row), type));
    }
    return compile(filter(rows), namespaces).apply(XmlNodes.parse(xml)).stream()
        .filter(Node.class::isInstance)
        .map(row -> ArrayValue.of(Oids.TEXT, cells.stream().map(cell -> cell.apply(row)).toList()))
        .iterator();
  }

  private static String filter(@Nullable Object path) {
    if (path == null) {
      throw new PagewiseException(
          SqlState.NULL_VALUE_NOT_ALLOWED, "a path of XMLTABLE must not be null");
    }
    return (String) path;
  }

  private static @Nullable String cell(List<?> found, PgType type) {
    if (found.isEmpty()) {
      return null;
    }
    if (type.oid() == Oids.XML) {
      return found.stream().map(XmlQueries::asXml).collect(Collectors.joining());
    }
    if (found.size() > 1) {
      throw new PagewiseException(
          SqlState.CARDINALITY_VIOLATION,
          "more than one value returned by column XPath expression");
    }
    return found.getFirst() instanceof Boolean truth && type.category() == 'N'
        ? (truth ? "1" : "0")
        : asText(found.getFirst());
  }

  @Builtin("sql_xml_required")
  public static Object required(@Nullable Object value, String column) {
    if (value == null) {
      throw new PagewiseException(
          SqlState.NULL_VALUE_NOT_ALLOWED, "null is not allowed in column \"" + column + "\"");
    }
    return value;
  }
}
