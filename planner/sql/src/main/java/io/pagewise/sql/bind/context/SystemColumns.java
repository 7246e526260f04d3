package io.pagewise.sql.bind.context;

import io.pagewise.types.codec.Oids;
import io.pagewise.types.codec.TypeRef;
import java.util.List;

/// The columns that every table has beside its own.
public final class SystemColumns {
  public static final int CTID = -1;
  public static final int TABLEOID = -6;
  public static final List<String> NAMES =
      List.of("ctid", "xmin", "cmin", "xmax", "cmax", "tableoid");

  private static final List<Integer> TYPES =
      List.of(Oids.TID, Oids.XID, Oids.CID, Oids.XID, Oids.CID, Oids.OID);

  private SystemColumns() {}

  /// Negative, or 0 for any other name.
  public static int number(String name) {
    return -1 - NAMES.indexOf(name);
  }

  public static String name(int number) {
    return NAMES.get(-1 - number);
  }

  public static TypeRef type(int number) {
    return TypeRef.of(TYPES.get(-1 - number));
  }
}
