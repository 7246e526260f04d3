package io.pagewise.sql.bind.value;

import static java.util.Objects.requireNonNull;

import io.pagewise.engine.plan.Expr;
import io.pagewise.engine.plan.Exprs;
import io.pagewise.engine.runtime.SessionState;
import io.pagewise.sql.bind.context.Diagnostics;
import io.pagewise.sql.bind.context.Notes;
import io.pagewise.sql.bind.context.Parameters;
import io.pagewise.sql.bind.context.Place;
import io.pagewise.sql.resolve.Casts;
import io.pagewise.sql.resolve.CatalogFunction;
import io.pagewise.sql.resolve.FunctionLookup;
import io.pagewise.sql.resolve.Polymorphism;
import io.pagewise.types.codec.Oids;
import io.pagewise.types.codec.PgType;
import io.pagewise.types.codec.TypeRef;
import io.pagewise.types.codec.Types;
import io.pagewise.types.error.PagewiseException;
import io.pagewise.types.error.SqlState;
import io.pagewise.types.system.CastContext;
import io.pagewise.types.system.TypeKind;
import io.pagewise.types.value.Numeric;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// Converts expressions between types.
public final class Coercion {
  /// Dates and times that read the same under every setting.
  private static final Pattern PLAIN_TIME = Pattern.compile("\\d{4}-\\d\\d-\\d\\d([ T][\\d:.]+)?");

  private final SessionState session;
  private final Types types;
  private final Casts casts;
  private final FunctionLookup functionLookup;
  private final Place place;
  private final Notes notes;
  private final Parameters parameters;
  private final Diagnostics diagnostics;
  private final ValueSlots slots;
  private final RowFields rowFields;
  private final CollationRules collations;
  private final Calls calls;
  private final DomainChecks domains;
  private boolean settingsDependent;

  public Coercion(
      SessionState session,
      Types types,
      Casts casts,
      FunctionLookup functionLookup,
      Place place,
      Notes notes,
      Parameters parameters,
      Diagnostics diagnostics,
      ValueSlots slots,
      RowFields rowFields,
      CollationRules collations,
      Calls calls,
      DomainChecks domains) {
    this.session = session;
    this.types = types;
    this.casts = casts;
    this.functionLookup = functionLookup;
    this.place = place;
    this.notes = notes;
    this.parameters = parameters;
    this.diagnostics = diagnostics;
    this.slots = slots;
    this.rowFields = rowFields;
    this.collations = collations;
    this.calls = calls;
    this.domains = domains;
  }

  /// Whether a literal was read that other settings, or another day, could read differently.
  public boolean settingsDependent() {
    return settingsDependent;
  }

  /// Converts to a type and its modifier, or gives null if there is no such cast.
  public @Nullable Expr tryCast(Expr input, TypeRef target, CastContext context) {
    int source = input.type().oid();
    if (Polymorphism.isPolymorphic(target.oid()) || target.oid() == Oids.ANY) {
      var actual = new Polymorphism(types, casts, List.of(source), List.of(target.oid()));
      return actual.consistent() ? input : null;
    }
    if (!casts.converts(source, target.oid(), context)) {
      return null;
    }
    Expr converted = convert(input, target.oid(), target.modifier(), context);
    return converted.type().oid() == target.oid()
        ? resize(converted, target.modifier(), context)
        : converted;
  }

  public Expr cast(Expr input, TypeRef target, CastContext context, int position) {
    Expr cast = tryCast(input, target, context);
    if (cast == null) {
      throw cannotCast(input, target.oid()).at(position);
    }
    return cast;
  }

  /// Converts as PL/pgSQL assigns: through text where there is no cast.
  public Expr assign(Expr input, TypeRef target) {
    Expr cast = tryCast(input, target, CastContext.ASSIGNMENT);
    if (cast == null) {
      Expr read = domains.apply(throughText(input, types.get(target.oid()).base().ref()));
      cast = cast(read, target, CastContext.ASSIGNMENT, 0);
    }
    return cast.type().equals(target) ? cast : new Expr.Relabel(cast, target);
  }

  private PagewiseException cannotCast(Expr input, int target) {
    return new PagewiseException(
        SqlState.CANNOT_COERCE,
        "cannot cast type " + diagnostics.typeName(input) + " to " + diagnostics.typeName(target));
  }

  /// Converts the argument of a construct that takes one type and no set.
  public Expr require(Expr input, int type, String construct) {
    if (!casts.converts(input.type().oid(), type, CastContext.ASSIGNMENT)) {
      throw diagnostics.fault(
          input,
          SqlState.DATATYPE_MISMATCH,
          "argument of %s must be type %s, not type %s"
              .formatted(construct, diagnostics.typeName(type), diagnostics.typeName(input)));
    }
    if (place.scope().lastSet() != null && Exprs.contains(input, Calls::returnsSet)) {
      throw diagnostics.fault(
          input, SqlState.DATATYPE_MISMATCH, "argument of " + construct + " must not return a set");
    }
    return convert(input, type, CastContext.ASSIGNMENT);
  }

  /// Converts a condition, which must be boolean.
  public Expr condition(Expr input, String construct) {
    return require(input, Oids.BOOL, construct);
  }

  /// An untyped literal as text, and anything else as it is.
  public Expr typed(Expr input) {
    return input.type().oid() == Oids.UNKNOWN ? convert(input, Oids.TEXT) : input;
  }

  /// Values that were brought to one type, and the modifier that all share.
  public record Unified(List<Expr> values, int type, int modifier) {}

  public Unified unify(List<Expr> inputs, String construct) {
    Casts.Common common = casts.commonType(BoundValues.typesOf(inputs));
    if (common.clash() >= 0) {
      Expr odd = inputs.get(common.clash());
      throw diagnostics.fault(
          odd,
          SqlState.DATATYPE_MISMATCH,
          "%s types %s and %s cannot be matched"
              .formatted(
                  construct,
                  diagnostics.typeName(common.type()),
                  diagnostics.typeName(types.get(odd.type().oid()).base().oid())));
    }
    var values = new ArrayList<Expr>(inputs.size());
    for (Expr input : inputs) {
      if (!casts.converts(input.type().oid(), common.type(), CastContext.IMPLICIT)) {
        throw diagnostics.fault(
            input,
            SqlState.CANNOT_COERCE,
            "%s could not convert type %s to %s"
                .formatted(
                    construct, diagnostics.typeName(input), diagnostics.typeName(common.type())));
      }
      values.add(convert(input, common.type()));
    }
    return new Unified(values, common.type(), sharedModifier(values));
  }

  /// The type of a column that gathers values from many places.
  public TypeRef columnType(Unified unified) {
    return collations
        .build(
            unified.values(),
            unified.type(),
            unified.modifier(),
            type -> new Expr.Constant(null, type))
        .type();
  }

  static int sharedModifier(List<Expr> values) {
    int first = values.isEmpty() ? -1 : values.getFirst().type().modifier();
    return values.stream().allMatch(value -> value.type().modifier() == first) ? first : -1;
  }

  public Expr convert(Expr input, int target) {
    return convert(input, target, CastContext.IMPLICIT);
  }

  /// Applies a conversion that is known to exist. A value that has the type keeps its modifier.
  public Expr convert(Expr input, int target, CastContext context) {
    return convert(input, target, -1, context);
  }

  /// @param modifier is applied only by the conversions whose result depends on it
  private Expr convert(Expr input, int target, int modifier, CastContext context) {
    int source = input.type().oid();
    if (source == target || target == Oids.ANY || casts.passesAsRecord(source, target)) {
      return input;
    }
    if (source == Oids.UNKNOWN && input instanceof Expr.Parameter parameter) {
      return notes.copy(input, domains.apply(parameters.infer(parameter, target)));
    }
    if (source == Oids.UNKNOWN && input instanceof Expr.Relabel(Expr inner, TypeRef collated)) {
      Expr converted = convert(inner, target, context);
      return notes.copy(
          input,
          converted.type().collation() == 0 ? converted : collate(converted, collated.collation()));
    }
    PgType type = types.get(target);
    if (type.typtype() == TypeKind.DOMAIN) {
      var base = new TypeRef(type.base().oid(), type.baseModifier(), 0);
      Expr value = cast(input, base, context, 0);
      int own = type.collation();
      TypeRef domain =
          new TypeRef(target, -1, own == Oids.DEFAULT_COLLATION ? value.type().collation() : own);
      return notes.copy(input, domains.cast(value, domain));
    }
    return notes.copy(input, convertToBase(input, type, modifier, context));
  }

  public Expr collate(Expr input, int collation) {
    TypeRef type = input.type();
    return notes.collateExplicitly(
        new Expr.Relabel(input, new TypeRef(type.oid(), type.modifier(), collation)));
  }

  private Expr convertToBase(Expr input, PgType target, int modifier, CastContext context) {
    int source = input.type().oid();
    if (isUntypedLiteral(input)) {
      // An interval's fields decide how its text is read: '1' may be a day or a year.
      return domains.apply(
          literal(
              (Expr.Constant) input, target.oid(), target.oid() == Oids.INTERVAL ? modifier : -1));
    }
    if (source == Oids.INT4 && input instanceof Expr.Constant(Long value, _)) {
      // Long lists of integers are common, and these two casts cannot fail.
      if (target.oid() == Oids.INT8 || target.oid() == Oids.NUMERIC) {
        return new Expr.Constant(
            target.oid() == Oids.INT8 ? value : Numeric.of(value), target.ref());
      }
    }
    Casts.Route route = casts.route(source, target.oid());
    if (target.typtype() == TypeKind.COMPOSITE
        && !route.allowedIn(context)
        && source != Oids.UNKNOWN) {
      return convertRow(input, target, context);
    }
    boolean sizes =
        route.method() == Casts.Method.ELEMENTS
            || (route.method() == Casts.Method.FUNCTION
                && functionLookup.get(route.function()).parameterTypes().size() > 1);
    var element = new TypeRef(target.elementType(), modifier, 0);
    return collations.build(
        List.of(input),
        target.oid(),
        sizes ? modifier : -1,
        type ->
            switch (route.method()) {
              case RELABEL -> new Expr.Relabel(input, type);
              case FUNCTION -> castCall(route.function(), input, type, context);
              case ELEMENTS ->
                  slots.mapElements(input, type, value -> cast(value, element, context, 0));
              case TEXT, NONE -> domains.apply(throughText(input, type));
            });
  }

  private Expr convertRow(Expr input, PgType target, CastContext context) {
    List<PgType.Field> wanted = target.fields();
    List<String> names = wanted.stream().map(PgType.Field::name).toList();
    if (input instanceof Expr.MakeRow row && row.type().oid() == Oids.RECORD) {
      if (row.fields().size() != wanted.size()) {
        throw cannotCast(input, target.oid())
            .withDetail(
                "Input has too "
                    + (row.fields().size() < wanted.size() ? "few" : "many")
                    + " columns.")
            .at(notes.position(input));
      }
      List<Expr> fields =
          IntStream.range(0, wanted.size())
              .mapToObj(
                  i ->
                      cast(
                          row.fields().get(i),
                          wanted.get(i).type(),
                          context,
                          notes.position(input)))
              .toList();
      return new Expr.MakeRow(fields, names, target.ref());
    }
    if (input.type().oid() == Oids.RECORD) {
      throw cannotCast(input, target.oid()).at(notes.position(input));
    }
    // A child's row as its parent's: the columns match by name.
    return slots.share(
        input,
        child -> {
          List<Expr> fields =
              names.stream().map(name -> requireNonNull(rowFields.find(child, name))).toList();
          return BoundValues.unless(
              new Expr.IsNull(child, false, false), new Expr.MakeRow(fields, names, target.ref()));
        });
  }

  private Expr resize(Expr input, int modifier, CastContext context) {
    TypeRef from = input.type();
    if (from.modifier() == modifier) {
      return input;
    }
    var type = new TypeRef(from.oid(), modifier, from.collation());
    PgType described = types.get(from.oid());
    int function = casts.sizingFunction(described.isArray() ? described.elementType() : from.oid());
    Expr resized;
    if (modifier < 0 || function == 0) {
      resized = new Expr.Relabel(input, type);
    } else if (described.isArray()) {
      resized = slots.mapElements(input, type, element -> resize(element, modifier, context));
    } else {
      resized = castCall(function, input, type, context);
    }
    return notes.copy(input, resized);
  }

  /// A cast's function may also take the modifier, and whether the cast was written out.
  private Expr castCall(int oid, Expr input, TypeRef type, CastContext context) {
    CatalogFunction function = functionLookup.get(oid);
    int wanted = function.parameterTypes().getFirst();
    PgType base = types.get(input.type().oid()).base();
    Expr value = input;
    if (input.type().oid() != wanted && !Polymorphism.isPolymorphic(wanted)) {
      value =
          new Expr.Relabel(
              input, new TypeRef(wanted, -1, base.collation() == 0 ? 0 : input.type().collation()));
    }
    List<Expr> arguments =
        List.of(
            value,
            new Expr.Constant((long) type.modifier(), TypeRef.INT4),
            new Expr.Constant(context == CastContext.EXPLICIT, TypeRef.BOOL));
    return calls.call(
        function,
        0,
        arguments.subList(0, function.parameterTypes().size()),
        input.type().collation(),
        false,
        type);
  }

  public Expr throughText(Expr input, TypeRef type) {
    return ScopedCasts.of(input, type, place.environment().scope(), types);
  }

  static boolean isUntypedLiteral(Expr input) {
    return input instanceof Expr.Constant && input.type().oid() == Oids.UNKNOWN;
  }

  private Expr literal(Expr.Constant input, int oid, int modifier) {
    PgType type = types.get(oid);
    var result = new TypeRef(oid, modifier, type.collation());
    if (!(input.value() instanceof String text)) {
      return new Expr.Constant(null, result);
    }
    if (!type.decodable()) {
      return new Expr.TextCast(new Expr.Constant(text, TypeRef.TEXT), result);
    }
    settingsDependent |= dependsOnSettings(type, text);
    try {
      return new Expr.Constant(
          type.codec()
              .fromText(
                  text,
                  modifier,
                  session.typeSettings().withSearchPath(place.environment().searchPath())),
          result);
    } catch (PagewiseException e) {
      throw e.at(notes.position(input));
    }
  }

  private boolean dependsOnSettings(PgType type, String text) {
    return switch (type.oid()) {
      case Oids.DATE, Oids.TIMESTAMP -> !PLAIN_TIME.matcher(text).matches();
      case Oids.INTERVAL -> text.contains("-");
      case Oids.TIME, Oids.TIMETZ, Oids.TIMESTAMPTZ, Oids.MONEY -> true;
      default ->
          type.isArray()
              ? dependsOnSettings(types.get(type.elementType()).base(), text)
              : type.typtype() == TypeKind.COMPOSITE
                  || type.typtype() == TypeKind.RANGE
                  || type.typtype() == TypeKind.MULTIRANGE;
    };
  }
}
