package io.pagewise.functions.xml;

import io.pagewise.engine.function.Arguments;
import io.pagewise.engine.function.CallContext;
import io.pagewise.types.codec.RowValue;
import javax.xml.XMLConstants;
import org.jspecify.annotations.Nullable;

/// Writes a query's rows as `query_to_xml` does.
public final class TableXml {
  private final CallContext call;
  private final boolean nulls;
  private final boolean forest;
  private final String name;
  private final String opening;
  private final StringBuilder rows = new StringBuilder();

  /// @param forest whether each row stands by itself, with no element around them
  public TableXml(
      CallContext call, @Nullable String table, boolean nulls, boolean forest, String namespace) {
    this.call = call;
    this.nulls = nulls;
    this.forest = forest;
    name = table != null ? XmlValues.name(table, true) : forest ? "row" : "table";
    opening =
        "<%s xmlns:xsi=\"%s\"%s>\n"
            .formatted(
                name,
                XMLConstants.W3C_XML_SCHEMA_INSTANCE_NS_URI,
                namespace.isEmpty() ? "" : " xmlns=\"" + namespace + "\"");
  }

  public boolean add(RowValue row) {
    rows.append(forest ? opening : "<row>\n");
    for (int i = 0; i < row.fields().length; i++) {
      String column = XmlValues.name(row.names().get(i), true);
      Object value = row.fields()[i];
      if (value != null) {
        String content = XmlValues.content(call, value, row.fieldTypes().get(i).oid());
        rows.append("  <%s>%s</%1$s>\n".formatted(column, content));
      } else if (nulls) {
        rows.append("  <").append(column).append(" xsi:nil=\"true\"/>\n");
      }
    }
    Arguments.checkedLength(
        rows.append("</").append(forest ? name : "row").append(">\n\n").length());
    return true;
  }

  public String finish() {
    return forest ? rows.toString() : opening + "\n" + rows + "</" + name + ">\n";
  }
}
