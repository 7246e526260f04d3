package io.pagewise.routines;

import io.pagewise.engine.function.Builtin;
import io.pagewise.engine.function.CallContext;
import io.pagewise.functions.xml.TableXml;
import io.pagewise.types.codec.Oids;
import java.util.List;

/// The built-in functions that run a query which they are given.
public final class QueryFunctions {
  private QueryFunctions() {}

  @Builtin("query_to_xml")
  public static String queryToXml(
      CallContext call, String sql, boolean nulls, boolean forest, String namespace) {
    return toXml(call, sql, new TableXml(call, null, nulls, forest, namespace));
  }

  @Builtin("table_to_xml")
  public static String tableToXml(
      CallContext call, long table, boolean nulls, boolean forest, String namespace) {
    String name = call.catalog().relation((int) table).name();
    return toXml(
        call,
        "TABLE " + call.codec(Oids.REGCLASS).toText(table, call.settings()),
        new TableXml(call, name, nulls, forest, namespace));
  }

  private static String toXml(CallContext call, String sql, TableXml xml) {
    new Statements(call.query(), call.routine().scope())
        .compile(sql, List.of())
        .run(new Object[0], call.query(), xml::add);
    return xml.finish();
  }
}
