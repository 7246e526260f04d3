package io.pagewise.server;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideOutsideOfPackages;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noMethods;
import static io.pagewise.server.ArchitectureTest.PRODUCT;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import io.pagewise.engine.function.Builtin;
import io.pagewise.engine.function.Intrinsic;
import io.pagewise.engine.plan.Routine;
import io.pagewise.types.system.EntryPoint;
import io.pagewise.types.system.FunctionRow;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/// A function has one descriptor, and nothing else asks which function it is.
class FunctionArchitectureTest {
  @Test
  void onlyTheRegistriesReadSymbols() {
    assertThat(usersOf(Routine.class, "entryPoint")).containsOnly("Descriptor");
    assertThat(usersOf(EntryPoint.class, "symbol")).containsOnly("Registry", "ExtensionTypes");
    assertThat(usersOf(EntryPoint.class, "library")).containsOnly("Registry", "ExtensionTypes");
  }

  @Test
  void theSourceOfAFunctionIsOnlyParsedOrPrinted() {
    assertThat(
            PRODUCT.stream()
                .filter(FunctionArchitectureTest::namesTheSourceColumn)
                .map(JavaClass::getSimpleName))
        .containsOnly("FunctionRow");
    assertThat(usersOf(FunctionRow.class, "source"))
        .containsOnly("SqlFunctions", "RoutineDefinitions", "Procedures", "RoutineBinder");
  }

  @Test
  void onceBoundAFunctionsNameIsOnlyPrinted() {
    assertThat(
            users(Routine.class, "name")
                .filter(resideOutsideOfPackages("io.pagewise.sql.."))
                .map(JavaClass::getSimpleName))
        .containsOnly("Descriptor", "ExpressionText", "Procedures", "LargeObjects");
  }

  @Test
  void theEngineDeclaresNoFunction() {
    noMethods()
        .that()
        .areDeclaredInClassesThat()
        .resideInAnyPackage(
            "io.pagewise.engine..", "io.pagewise.cluster..", "io.pagewise.optimizer..")
        .should()
        .beAnnotatedWith(Builtin.class)
        .orShould()
        .beAnnotatedWith(Intrinsic.class)
        .check(PRODUCT);
  }

  @Test
  void functionsKnowNoPlanOrOperator() {
    noClasses()
        .that()
        .resideInAPackage("io.pagewise.functions..")
        .should()
        .dependOnClassesThat(
            resideInAPackage("io.pagewise.engine..")
                .and(
                    resideOutsideOfPackages(
                        "..engine.function",
                        "..engine.bytes",
                        "..engine.vector",
                        "..engine.runtime")))
        .check(PRODUCT);
  }

  private static List<String> usersOf(Class<?> owner, String accessor) {
    return users(owner, accessor).map(JavaClass::getSimpleName).toList();
  }

  /// The other classes that call an accessor, or refer to it.
  private static Stream<JavaClass> users(Class<?> owner, String accessor) {
    return PRODUCT.get(owner).getMethod(accessor).getAccessesToSelf().stream()
        .map(access -> access.getOriginOwner())
        .filter(user -> !user.isEquivalentTo(owner));
  }

  private static boolean namesTheSourceColumn(JavaClass type) {
    try (InputStream file = type.getSource().orElseThrow().getUri().toURL().openStream()) {
      return new String(file.readAllBytes(), ISO_8859_1).contains("prosrc");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
