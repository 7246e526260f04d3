package io.pagewise.sql.catalog;

import io.pagewise.engine.function.Builtin;
import io.pagewise.engine.function.CallContext;
import io.pagewise.pages.catalog.Catalog;
import io.pagewise.pages.catalog.Relation;
import io.pagewise.pages.heap.SequenceState;
import io.pagewise.sql.access.Privilege;
import io.pagewise.sql.access.Privileges;
import io.pagewise.sql.access.Securable;
import io.pagewise.types.codec.RowValue;
import io.pagewise.types.codec.TypeRef;
import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.error.SqlState;
import io.pagewise.types.system.ClassRow;
import io.pagewise.types.system.IndexRow;
import io.pagewise.types.system.OidRanges;
import io.pagewise.types.system.RelationKind;
import io.pagewise.types.value.ArrayValue;
import java.util.Iterator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Facts about tables and sequences that take more than a look at one catalog row.
public final class RelationFunctions {
  private static final int PG_CLASS = 1259;
  private static final RecordShape OPTION =
      new RecordShape("option_name option_value", TypeRef.TEXT, TypeRef.TEXT);
  private static final RecordShape SEQUENCE_STATE =
      new RecordShape("last_value is_called", TypeRef.INT8, TypeRef.BOOL);

  private RelationFunctions() {}

  @Builtin("pg_options_to_table")
  public static Iterator<RowValue> options(ArrayValue options) {
    return Stream.of(options.elements())
        .map(option -> String.valueOf(option).split("=", 2))
        .map(parts -> OPTION.row(parts[0], parts.length > 1 ? parts[1] : null))
        .iterator();
  }

  @Builtin("pg_get_serial_sequence")
  public static @Nullable String ownedSequence(CallContext context, String table, String column) {
    int relation = NamedObjects.relation(context, table);
    int number = NamedObjects.column(context, relation, column).number();
    return context.catalog().system().where("pg_depend", "refobjid", relation).stream()
        .filter(
            link ->
                link.oid("refclassid") == PG_CLASS
                    && link.integer("refobjsubid") == number
                    && link.oid("classid") == PG_CLASS
                    && link.letter("deptype") != 'n')
        .map(link -> link.oid("objid"))
        .filter(oid -> context.catalog().relation(oid).kind() == RelationKind.SEQUENCE)
        .findFirst()
        .map(oid -> NamedObjects.naming(context).relation(oid, true))
        .orElse(null);
  }

  @Builtin("pg_get_replica_identity_index")
  public static @Nullable Long replicaIdentity(CallContext context, long table) {
    ClassRow relation = context.catalog().relation((int) table).row();
    return IndexRow.ofTable(context.catalog().system(), (int) table).stream()
        .filter(index -> index.isValid() && index.isImmediate())
        .filter(
            index ->
                relation.isIdentifiedByPrimaryKey()
                    ? index.isPrimaryKey()
                    : relation.isIdentifiedByChosenIndex() && index.isReplicaIdentity())
        .findFirst()
        .map(index -> Integer.toUnsignedLong(index.oid()))
        .orElse(null);
  }

  @Builtin("pg_relation_is_publishable")
  public static @Nullable Boolean isPublishable(CallContext context, long relation) {
    return ClassRow.find(context.catalog().system(), (int) relation)
        .map(row -> row.kind().isTable() && row.isPermanent() && OidRanges.isUsers((int) relation))
        .orElse(null);
  }

  @Builtin("pg_relation_filenode")
  public static @Nullable Long fileNumber(CallContext context, long relation) {
    return hasFiles(context, relation)
        ? Integer.toUnsignedLong(context.catalog().location((int) relation).number())
        : null;
  }

  @Builtin("pg_filenode_relation")
  public static @Nullable Long relationOfFile(CallContext context, long tablespace, long number) {
    Catalog catalog = context.catalog();
    int folder = tablespace == 0 ? catalog.database().tablespace() : (int) tablespace;
    // The files of some catalogs are named in a map, and not in pg_class.
    return IntStream.of((int) number, 0)
        .boxed()
        .flatMap(file -> catalog.system().where("pg_class", "relfilenode", file).stream())
        .map(ClassRow::new)
        .filter(row -> row.kind().hasStorage() && !row.isTemporary())
        .filter(
            row ->
                catalog.location(row).number() == (int) number
                    && catalog.location(row).tablespace() == folder)
        .findFirst()
        .map(row -> Integer.toUnsignedLong(row.oid()))
        .orElse(null);
  }

  @Builtin("pg_relation_filepath")
  public static @Nullable String filePath(CallContext context, long relation) {
    return hasFiles(context, relation) ? context.catalog().path((int) relation) : null;
  }

  private static boolean hasFiles(CallContext context, long relation) {
    return ClassRow.find(context.catalog().system(), (int) relation).isPresent()
        && context.catalog().relation((int) relation).hasStorage();
  }

  @Builtin("pg_tablespace_location")
  public static String tablespaceLocation(CallContext context, long tablespace) {
    return !OidRanges.isUsers((int) tablespace)
        ? ""
        : context.catalog().tablespaceLocation((int) tablespace);
  }

  @Builtin("pg_sequence_last_value")
  public static @Nullable Object lastValue(CallContext context, long sequence) {
    Relation relation = context.catalog().relation((int) sequence);
    if (relation.kind() != RelationKind.SEQUENCE) {
      throw new PagewiseException(
          SqlState.WRONG_OBJECT_TYPE, "\"" + relation.name() + "\" is not a sequence");
    }
    boolean allowed =
        may(context, sequence, Privilege.SELECT) || may(context, sequence, Privilege.USAGE);
    if (!allowed && context.types().majorVersion() < 18) {
      throw Privileges.denied("sequence", relation.name());
    }
    @Nullable Object[] state = state(context, relation).fields();
    return allowed && Boolean.TRUE.equals(state[1]) ? state[0] : null;
  }

  @Builtin("pg_get_sequence_data")
  public static RowValue sequenceData(CallContext context, long sequence) {
    return ClassRow.find(context.catalog().system(), (int) sequence)
        .filter(
            row -> row.kind() == RelationKind.SEQUENCE && may(context, sequence, Privilege.SELECT))
        .map(_ -> state(context, context.catalog().relation((int) sequence)))
        .orElse(SEQUENCE_STATE.row(null, null));
  }

  private static boolean may(CallContext context, long sequence, Privilege privilege) {
    return new Privileges(context.catalog().system())
        .has(NamedObjects.currentRole(context), Securable.SEQUENCE, (int) sequence, privilege);
  }

  private static RowValue state(CallContext context, Relation sequence) {
    SequenceState state = SequenceState.read(context.catalog().heap(sequence.oid()));
    return SEQUENCE_STATE.row(state.lastValue(), state.called());
  }
}
