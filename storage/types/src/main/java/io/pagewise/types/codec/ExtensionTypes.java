package io.pagewise.types.codec;

import io.pagewise.types.system.EntryPoint;
import io.pagewise.types.system.FunctionRow;
import io.pagewise.types.system.OperatorClassRow;
import io.pagewise.types.system.SupportFunctionRow;
import io.pagewise.types.system.TypeKind;
import io.pagewise.types.system.TypeRow;
import java.util.List;
import java.util.Optional;
import java.util.ServiceLoader;
import org.jspecify.annotations.Nullable;

/// Finds the codec of a type that was added to a database, by the code of its functions.
final class ExtensionTypes {
  private static final int BTREE = 403;
  private static final int HASH = 405;
  private static final int MAIN_SUPPORT = 1;
  private static final List<TypeProvider> PROVIDERS =
      ServiceLoader.load(TypeProvider.class, ExtensionTypes.class.getClassLoader()).stream()
          .map(ServiceLoader.Provider::get)
          .toList();

  private ExtensionTypes() {}

  static @Nullable Codec codec(Types types, PgType type) {
    if (type.model() == type.oid()) {
      return provided(code(types, type.inputFunction()), type, types).orElse(null);
    }
    PgType model = types.get(type.model());
    Optional<EntryPoint> order = support(types, type, BTREE);
    Optional<Codec> own = order.flatMap(code -> provided(code, type, types));
    if (own.isPresent() || !model.decodable()) {
      return own.orElse(null);
    }
    int method = order.isPresent() ? BTREE : HASH;
    Optional<EntryPoint> comparison = support(types, type, method);
    return new BorrowedCodec(
        type,
        model.codec(),
        comparison.isEmpty() || comparison.equals(support(types, model, method)),
        code(types, type.row().sendFunction()).equals(code(types, model.row().sendFunction())));
  }

  /// See [PgType#model].
  static int model(Types types, PgType type) {
    if (isBuiltIn(type.oid()) || type.typtype() != TypeKind.BASE || type.isArray()) {
      return type.oid();
    }
    EntryPoint input = code(types, type.inputFunction());
    if (!input.library().equals(EntryPoint.SERVER)) {
      return type.oid();
    }
    EntryPoint output = code(types, type.row().outputFunction());
    // A built-in input function has the name of its symbol.
    return FunctionRow.named(types.system(), input.symbol()).stream()
        .flatMap(function -> TypeRow.withInput(types.system(), function.oid()).stream())
        .filter(row -> isBuiltIn(row.oid()) && row.kind() == TypeKind.BASE)
        .filter(row -> row.length() == type.length() && row.isByValue() == type.byValue())
        .filter(row -> row.elementType() == 0 || row.length() > 0)
        .filter(row -> code(types, row.outputFunction()).equals(output))
        .map(TypeRow::oid)
        .findFirst()
        .orElse(type.oid());
  }

  private static boolean isBuiltIn(int oid) {
    return Integer.compareUnsigned(oid, Codecs.FIRST_GENERATED_OID) < 0;
  }

  private static Optional<Codec> provided(EntryPoint code, PgType type, Types types) {
    return PROVIDERS.stream()
        .filter(provider -> provider.library().equals(code.library()))
        .flatMap(provider -> provider.codec(code.symbol(), type, types).stream())
        .findFirst();
  }

  /// The comparison or hash of the type's own default operator class.
  private static Optional<EntryPoint> support(Types types, PgType type, int method) {
    return OperatorClassRow.ofAccessMethod(types.system(), method).stream()
        .filter(row -> row.isDefault() && row.inputType() == type.oid())
        .flatMap(row -> SupportFunctionRow.ofFamily(types.system(), row.family()).stream())
        .filter(row -> row.purpose() == MAIN_SUPPORT)
        .filter(row -> row.leftType() == type.oid() && row.rightType() == type.oid())
        .map(row -> code(types, row.function()))
        .findFirst();
  }

  private static EntryPoint code(Types types, int function) {
    return FunctionRow.find(types.system(), function)
        .map(FunctionRow::entryPoint)
        .orElse(EntryPoint.NONE);
  }
}
