package io.pagewise.types.codec;

/// The OIDs that are the same in every PostgreSQL database.
public final class Oids {
  // Base types.
  public static final int BOOL = 16;
  public static final int BYTEA = 17;
  public static final int CHAR = 18;
  public static final int NAME = 19;
  public static final int INT8 = 20;
  public static final int INT2 = 21;
  public static final int INT2VECTOR = 22;
  public static final int INT4 = 23;
  public static final int REGPROC = 24;
  public static final int TEXT = 25;
  public static final int OID = 26;
  public static final int TID = 27;
  public static final int XID = 28;
  public static final int CID = 29;
  public static final int OIDVECTOR = 30;
  public static final int JSON = 114;
  public static final int XML = 142;
  public static final int PG_NODE_TREE = 194;
  public static final int POINT = 600;
  public static final int LSEG = 601;
  public static final int PATH = 602;
  public static final int BOX = 603;
  public static final int POLYGON = 604;
  public static final int LINE = 628;
  public static final int CIDR = 650;
  public static final int FLOAT4 = 700;
  public static final int FLOAT8 = 701;
  public static final int UNKNOWN = 705;
  public static final int CIRCLE = 718;
  public static final int MACADDR8 = 774;
  public static final int MONEY = 790;
  public static final int MACADDR = 829;
  public static final int INET = 869;
  public static final int ACLITEM = 1033;
  public static final int BPCHAR = 1042;
  public static final int VARCHAR = 1043;
  public static final int DATE = 1082;
  public static final int TIME = 1083;
  public static final int TIMESTAMP = 1114;
  public static final int TIMESTAMPTZ = 1184;
  public static final int INTERVAL = 1186;
  public static final int TIMETZ = 1266;
  public static final int BIT = 1560;
  public static final int VARBIT = 1562;
  public static final int NUMERIC = 1700;
  public static final int REFCURSOR = 1790;
  public static final int REGPROCEDURE = 2202;
  public static final int REGOPER = 2203;
  public static final int REGOPERATOR = 2204;
  public static final int REGCLASS = 2205;
  public static final int REGTYPE = 2206;
  public static final int UUID = 2950;
  public static final int TXID_SNAPSHOT = 2970;
  public static final int PG_LSN = 3220;
  public static final int PG_NDISTINCT = 3361;
  public static final int PG_DEPENDENCIES = 3402;
  public static final int TSVECTOR = 3614;
  public static final int TSQUERY = 3615;
  public static final int REGCONFIG = 3734;
  public static final int REGDICTIONARY = 3769;
  public static final int JSONB = 3802;
  public static final int INT4RANGE = 3904;
  public static final int NUMRANGE = 3906;
  public static final int TSRANGE = 3908;
  public static final int TSTZRANGE = 3910;
  public static final int DATERANGE = 3912;
  public static final int INT8RANGE = 3926;
  public static final int JSONPATH = 4072;
  public static final int REGNAMESPACE = 4089;
  public static final int REGROLE = 4096;
  public static final int REGCOLLATION = 4191;
  public static final int PG_MCV_LIST = 5017;
  public static final int PG_SNAPSHOT = 5038;
  public static final int XID8 = 5069;

  // Pseudo-types.
  public static final int RECORD = 2249;
  public static final int CSTRING = 2275;
  public static final int ANY = 2276;
  public static final int ANYARRAY = 2277;
  public static final int VOID = 2278;
  public static final int TRIGGER = 2279;
  public static final int INTERNAL = 2281;
  public static final int ANYELEMENT = 2283;
  public static final int ANYNONARRAY = 2776;
  public static final int ANYENUM = 3500;
  public static final int ANYRANGE = 3831;
  public static final int ANYMULTIRANGE = 4537;
  public static final int ANYCOMPATIBLEMULTIRANGE = 4538;
  public static final int ANYCOMPATIBLE = 5077;
  public static final int ANYCOMPATIBLEARRAY = 5078;
  public static final int ANYCOMPATIBLENONARRAY = 5079;
  public static final int ANYCOMPATIBLERANGE = 5080;

  // Array types.
  public static final int JSON_ARRAY = 199;
  public static final int BOOL_ARRAY = 1000;
  public static final int BYTEA_ARRAY = 1001;
  public static final int CHAR_ARRAY = 1002;
  public static final int NAME_ARRAY = 1003;
  public static final int INT2_ARRAY = 1005;
  public static final int INT4_ARRAY = 1007;
  public static final int TEXT_ARRAY = 1009;
  public static final int VARCHAR_ARRAY = 1015;
  public static final int INT8_ARRAY = 1016;
  public static final int FLOAT4_ARRAY = 1021;
  public static final int FLOAT8_ARRAY = 1022;
  public static final int OID_ARRAY = 1028;
  public static final int ACLITEM_ARRAY = 1034;
  public static final int NUMERIC_ARRAY = 1231;
  public static final int CSTRING_ARRAY = 1263;
  public static final int RECORD_ARRAY = 2287;
  public static final int JSONB_ARRAY = 3807;

  // Collations and schemas.
  public static final int DEFAULT_COLLATION = 100;
  public static final int C_COLLATION = 950;
  public static final int POSIX_COLLATION = 951;
  public static final int PG_CATALOG = 11;

  private Oids() {}

  /// Whether a type is `regclass` or one of its kin, whose text is the name of a catalog's object.
  public static boolean namesObjects(int type) {
    return switch (type) {
      case REGCLASS,
          REGTYPE,
          REGPROC,
          REGPROCEDURE,
          REGOPER,
          REGOPERATOR,
          REGCOLLATION,
          REGCONFIG,
          REGDICTIONARY,
          REGNAMESPACE,
          REGROLE ->
          true;
      default -> false;
    };
  }
}
