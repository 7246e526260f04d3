package io.pagewise.sql.bind.context;

import io.pagewise.engine.plan.FunctionScope;
import io.pagewise.engine.runtime.SessionState;
import io.pagewise.pages.catalog.Catalog;
import io.pagewise.pages.catalog.Relation;
import io.pagewise.sql.syntax.TypeName;
import io.pagewise.types.codec.Identifiers;
import io.pagewise.types.codec.ObjectNames;
import io.pagewise.types.codec.TypeModifiers;
import io.pagewise.types.codec.TypeRef;
import io.pagewise.types.codec.Types;
import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.error.SqlState;
import io.pagewise.types.system.ObjectKind;
import io.pagewise.types.system.ObjectRow;
import io.pagewise.types.system.SystemTables;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/// Looks up the names of schemas, relations, types and collations.
public final class Names {
  private final Catalog catalog;
  private final SystemTables system;
  private final SessionState session;
  private final Types types;
  private final Place place;
  private final Access access;
  private Consumer<String> onTemporary = _ -> {};

  public Names(
      Catalog catalog,
      SystemTables system,
      SessionState session,
      Types types,
      Place place,
      Access access) {
    this.catalog = catalog;
    this.system = system;
    this.session = session;
    this.types = types;
    this.place = place;
    this.access = access;
  }

  /// The schemas that a name is looked for in.
  public List<Integer> schemas(List<String> name, int position) {
    if (name.size() == 1) {
      return place.environment().searchPath();
    }
    checkQualifiers(name, 3, position);
    return Faults.placed(
        position,
        () -> {
          int schema = objects(List.of()).schema(name.get(name.size() - 2));
          access.schema(schema);
          return List.of(schema);
        });
  }

  /// @param full how many parts the name has when it starts with the database
  public void checkQualifiers(List<String> name, int full, int position) {
    if (name.size() > full) {
      throw Faults.at(
          position,
          SqlState.SYNTAX_ERROR,
          "improper qualified name (too many dotted names): " + String.join(".", name));
    }
    if (name.size() == full && !isThisDatabase(name.getFirst())) {
      throw otherDatabase(String.join(".", name), position);
    }
  }

  private boolean isThisDatabase(String name) {
    return name.equals(system.database().name());
  }

  private static PagewiseException otherDatabase(String name, int position) {
    return Faults.at(
        position,
        SqlState.FEATURE_NOT_SUPPORTED,
        "cross-database references are not implemented: " + name);
  }

  /// Whether a name is in the schema `pagewise`, and the source has none that is so called.
  public boolean isInOwnSchema(List<String> name) {
    return name.size() == 2 && name.getFirst().equals("pagewise") && !schemaExists("pagewise");
  }

  boolean schemaExists(String name) {
    return !ObjectKind.SCHEMA.named(system, name).isEmpty();
  }

  /// The session's own table or view of a name. It comes before the search path, unless that lists
  /// `pg_temp` later or the place is inside a `SECURITY DEFINER` function.
  public Optional<TemporaryRelations.Definition> temporary(List<String> name) {
    Environment here = place.environment();
    boolean qualified = name.size() == 2 && name.getFirst().equals("pg_temp");
    if (!(session instanceof TemporaryRelations own)
        || here.storedText()
        || (name.size() > 1 && !qualified)) {
      return Optional.empty();
    }
    onTemporary.accept(name.getLast());
    return own.temporary(name.getLast())
        .filter(_ -> qualified || !isShadowed(name.getLast(), here.scope()));
  }

  private boolean isShadowed(String name, @Nullable FunctionScope scope) {
    String path = scope == null ? session.setting("search_path").orElse("") : scope.pathSetting();
    return ((scope != null && scope.definer())
            || Identifiers.split(path, ',').indexOf("pg_temp") > 0)
        && place.environment().searchPath().stream()
            .anyMatch(schema -> catalog.findRelation(schema, name).isPresent());
  }

  /// Has a listener told of each name that is looked for among the temporary tables.
  public void watchTemporary(Consumer<String> listener) {
    onTemporary = listener;
  }

  public Relation relation(List<String> name, int position) {
    if (name.size() == 3 && !isThisDatabase(name.getFirst())) {
      throw otherDatabase(Faults.quoted(String.join(".", name)), position);
    }
    checkQualifiers(name, 3, position);
    if (name.size() == 1 || schemaExists(name.get(name.size() - 2))) {
      for (int schema : schemas(name, position)) {
        Optional<Relation> found = catalog.findRelation(schema, name.getLast());
        if (found.isPresent()) {
          return found.get();
        }
      }
    }
    String shown = String.join(".", name.subList(Math.max(0, name.size() - 2), name.size()));
    throw Faults.at(
        position, SqlState.UNDEFINED_TABLE, "relation \"" + shown + "\" does not exist");
  }

  /// A type's OID, or 0.
  public int findType(List<String> name, int position) {
    return find(ObjectKind.TYPE, name, position);
  }

  public TypeRef type(TypeName name) {
    int element = findType(name.name(), name.position());
    int oid = element != 0 && name.array() ? types.get(element).arrayType() : element;
    if (oid == 0) {
      throw Faults.at(
          name.position(), SqlState.UNDEFINED_OBJECT, "type \"" + name + "\" does not exist");
    }
    int modifier =
        name.modifiers().isEmpty()
            ? -1
            : Faults.placed(name.position(), () -> modifier(element, name));
    return new TypeRef(oid, modifier, types.get(oid).collation());
  }

  private int modifier(int type, TypeName name) {
    if (types.get(type).row().modifierInputFunction() == 0) {
      throw new PagewiseException(
          SqlState.SYNTAX_ERROR, "type modifier is not allowed for type \"" + name + "\"");
    }
    return TypeModifiers.parse(types, type, name.modifiers());
  }

  public int collation(List<String> name, int position) {
    int oid = find(ObjectKind.COLLATION, name, position);
    if (oid == 0) {
      throw Faults.at(
          position,
          SqlState.UNDEFINED_OBJECT,
          "collation \"%s\" for encoding \"%s\" does not exist"
              .formatted(String.join(".", name), types.encoding().name()));
    }
    return oid;
  }

  private int find(ObjectKind kind, List<String> name, int position) {
    List<ObjectRow> rows = objects(schemas(name, position)).find(kind, List.of(name.getLast()));
    return rows.isEmpty() ? 0 : rows.getFirst().oid();
  }

  private ObjectNames objects(List<Integer> schemas) {
    return new ObjectNames(system, schemas);
  }
}
