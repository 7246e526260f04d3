package io.pagewise.routines;

import static java.util.Objects.requireNonNullElse;

import io.pagewise.engine.plan.Expr;
import io.pagewise.engine.runtime.QueryContext;
import io.pagewise.sql.bind.RoutineBinder;
import io.pagewise.sql.bind.context.Notes;
import io.pagewise.sql.bind.context.RoutineArguments;
import io.pagewise.sql.syntax.Instruction;
import io.pagewise.sql.syntax.Namespace;
import io.pagewise.types.codec.Oids;
import io.pagewise.types.codec.PgType;
import io.pagewise.types.codec.RowValue;
import io.pagewise.types.codec.TypeRef;
import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.error.SqlState;
import io.pagewise.types.system.TypeKind;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// The variables of one call, and the SQL that reads them.
final class Locals {
  private final Procedure program;
  private final QueryContext context;
  private final @Nullable Object[] values;

  /// The type of each variable that was declared with none, since it was last set.
  private final @Nullable TypeRef[] taken;

  Locals(Procedure program, QueryContext context) {
    this.program = program;
    this.context = context;
    values = new Object[program.declared.length];
    taken = new TypeRef[values.length];
  }

  Typed get(int slot) {
    TypeRef declared = program.declared[slot];
    return new Typed(
        values[slot],
        declared != null ? declared : requireNonNullElse(taken[slot], TypeRef.of(Oids.RECORD)));
  }

  void set(int slot, Typed value) {
    TypeRef declared = program.declared[slot];
    Object converted = declared == null ? value.value() : convert(value, declared);
    if (converted == null && program.notNull[slot] != null) {
      throw new PagewiseException(
          SqlState.NULL_VALUE_NOT_ALLOWED,
          "null value cannot be assigned to variable \"%s\" declared NOT NULL"
              .formatted(program.notNull[slot]));
    }
    taken[slot] = value.type();
    values[slot] = converted;
  }

  void setFound(boolean found) {
    values[program.foundSlot()] = found;
  }

  @Nullable Object convert(Typed value, TypeRef type) {
    return program.statements.convert(value, type, context);
  }

  PgType describe(TypeRef type) {
    return context.types().get(type.oid());
  }

  boolean isRow(TypeRef type) {
    return type.oid() == Oids.RECORD || describe(type).base().typtype() == TypeKind.COMPOSITE;
  }

  void declare(Instruction.Declaration declaration) {
    int slot = declaration.slot();
    if (program.declared[slot] == null) {
      TypeRef type = resolve(declaration.type());
      if (type.oid() == Oids.RECORD_ARRAY) {
        throw PagewiseException.unsupported("a variable of type record[]");
      }
      program.declared[slot] = type;
      program.notNull[slot] = declaration.notNull() ? declaration.name() : null;
    }
    values[slot] = null;
    if (declaration.initial() != null) {
      set(slot, evaluate(declaration.initial()));
    } else if (describe(get(slot).type()).typtype() == TypeKind.DOMAIN) {
      set(slot, Typed.text(null));
    }
  }

  private TypeRef resolve(Instruction.DeclaredType type) {
    RoutineBinder binder = program.statements.binder();
    if (type.name() != null) {
      return binder.type(type.name());
    }
    List<String> like = type.like();
    int slot =
        type.row() || like.size() > 2
            ? -1
            : slot(type.names(), like.size() == 2 ? like.getFirst() : null, like.getLast());
    TypeRef found =
        slot >= 0 ? get(slot).type() : type.row() ? binder.rowType(like) : binder.columnType(like);
    return type.array() && !describe(found).isArray()
        ? new TypeRef(describe(found).arrayType(), found.modifier(), found.collation())
        : found;
  }

  /// Parameters also go by `$` and their number, unless the body gives them other numbers.
  private int slot(Namespace names, @Nullable String label, String name) {
    int found = names.find(label, name);
    if (found >= 0 || !name.matches("\\$\\d{1,4}")) {
      return found;
    }
    int number = Integer.parseInt(name.substring(1));
    return number <= program.foundSlot() ? number - 1 : -1;
  }

  Typed evaluate(Instruction.Sql sql) {
    return compile(sql).value(values, context);
  }

  @Nullable Object evaluate(Instruction.Sql sql, TypeRef type) {
    return convert(evaluate(sql), type);
  }

  boolean holds(Instruction.Sql condition) {
    return Boolean.TRUE.equals(evaluate(condition, TypeRef.BOOL));
  }

  /// Hands over rows for as long as `out` wants more, and returns a row of NULLs in their shape.
  RowValue read(Instruction.Rows rows, Predicate<RowValue> out) {
    return switch (rows) {
      case Instruction.Written(Instruction.Sql sql) -> read(compile(sql), values, out);
      case Instruction.Bound bound -> {
        bound.arguments().forEach(one -> set(one.target().slot(), evaluate(one.value())));
        yield read(compile(bound.query()), values, out);
      }
      case Instruction.Computed computed -> {
        if (!(evaluate(computed.text(), TypeRef.TEXT) instanceof String text)) {
          throw new PagewiseException(
              SqlState.NULL_VALUE_NOT_ALLOWED, "query string argument of EXECUTE is null");
        }
        List<Typed> arguments = computed.arguments().stream().map(this::evaluate).toList();
        yield read(
            program.statements.compile(text, arguments),
            arguments.stream().map(Typed::value).toArray(),
            out);
      }
    };
  }

  private RowValue read(CompiledSql query, @Nullable Object[] parameters, Predicate<RowValue> out) {
    query.run(parameters, context, out);
    return query.blank();
  }

  private CompiledSql compile(Instruction.Sql sql) {
    CompiledSql known = program.compiled.get(sql);
    if (known != null && fits(known)) {
      return known;
    }
    var variables = new Variables(sql.names());
    CompiledSql fresh = program.statements.compile(sql.text(), variables);
    variables.untyped.forEach(slot -> fresh.shapes.put(slot, shape(slot)));
    program.compiled.put(sql, fresh);
    return fresh;
  }

  private boolean fits(CompiledSql compiled) {
    for (var entry : compiled.shapes.entrySet()) {
      if (!entry.getValue().equals(shape(entry.getKey()))) {
        return false;
      }
    }
    return true;
  }

  /// All that binding learns from the value of a variable.
  private List<?> shape(int slot) {
    return values[slot] instanceof RowValue row
        ? List.of(row.type(), row.fieldTypes(), row.names())
        : List.of(get(slot).type());
  }

  /// A variable is the parameter that has the number of its slot.
  private final class Variables implements RoutineArguments {
    private final Namespace names;
    final Set<Integer> untyped = new HashSet<>();

    Variables(Namespace names) {
      this.names = names;
    }

    @Override
    public @Nullable Argument named(@Nullable String label, String name) {
      int slot = slot(names, label, name);
      if (slot < 0) {
        return null;
      }
      TypeRef type = get(slot).type();
      if (program.declared[slot] == null || type.oid() == Oids.RECORD) {
        untyped.add(slot);
        type = values[slot] instanceof RowValue row ? TypeRef.of(row.type()) : type;
      }
      return new Argument(
          new Expr.Parameter(slot, type),
          type.oid() == Oids.RECORD && values[slot] instanceof RowValue row
              ? IntStream.range(0, row.fields().length)
                  .mapToObj(i -> new Notes.Field(row.names().get(i), row.fieldTypes().get(i)))
                  .toList()
              : null);
    }

    @Override
    public @Nullable Argument numbered(int number) {
      return named(null, "$" + number);
    }

    @Override
    public Instruction.Precedence precedence() {
      return program.body.precedence();
    }
  }
}
