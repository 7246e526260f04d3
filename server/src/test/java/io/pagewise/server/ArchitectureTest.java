package io.pagewise.server;

import static com.tngtech.archunit.base.DescribedPredicate.not;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.core.domain.properties.HasName.Predicates.nameStartingWith;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import io.pagewise.cluster.Coordinator;
import io.pagewise.engine.Engine;
import io.pagewise.extensions.Extension;
import io.pagewise.functions.general.CoreFunctions;
import io.pagewise.optimizer.Planner;
import io.pagewise.pages.page.Page;
import io.pagewise.routines.RoutineCalls;
import io.pagewise.source.file.DirectoryFiles;
import io.pagewise.source.file.LocalFile;
import io.pagewise.source.file.MappedFiles;
import io.pagewise.source.file.SourceFiles;
import io.pagewise.sql.parse.Parser;
import io.pagewise.types.memory.Mem;
import java.lang.foreign.Arena;
import java.lang.ref.Cleaner;
import java.nio.file.Files;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/// The rules of `docs/architecture.md` that Maven's dependencies cannot express. It sits here
/// because this module sees all others.
class ArchitectureTest {
  static final JavaClasses PRODUCT =
      importModulesOf(
          Mem.class,
          SourceFiles.class,
          Page.class,
          Engine.class,
          CoreFunctions.class,
          Coordinator.class,
          Parser.class,
          Planner.class,
          RoutineCalls.class,
          Extension.class,
          Main.class);

  private static JavaClasses importModulesOf(Class<?>... members) {
    return new ClassFileImporter()
        .importUrls(
            Stream.of(members)
                .map(member -> member.getProtectionDomain().getCodeSource().getLocation())
                .toList());
  }

  private static String[] packages(String... names) {
    return Stream.of(names).map(name -> "io.pagewise." + name).toArray(String[]::new);
  }

  @Test
  void packagesFormNoCycle() {
    slices().matching("io.pagewise.(**)").should().beFreeOfCycles().check(PRODUCT);
  }

  @Test
  void onlyTheOptimizerKnowsCalcite() {
    noClasses()
        .that()
        .resideOutsideOfPackages(packages("optimizer.."))
        .should()
        .dependOnClassesThat()
        .resideInAPackage("org.apache.calcite..")
        .check(PRODUCT);
  }

  @Test
  void rawMemoryStaysInTheListedPackages() {
    noClasses()
        .that()
        .resideOutsideOfPackages(
            packages(
                "types.memory",
                "types.varlena",
                "source.file",
                "pages.(page|heap|btree|wal|overlay)",
                "engine.(runtime|vector|bytes|row|arrow|exchange|spill|cache)",
                "engine.(tuple|index|compile|hash|join|aggregate|sort|window)"))
        .should()
        .dependOnClassesThat()
        .belongToAnyOf(Mem.class)
        .check(PRODUCT);
    noClasses()
        .that()
        .resideOutsideOfPackages(packages("types.memory"))
        .should()
        .dependOnClassesThat(
            resideInAnyPackage("jdk.internal..", "sun.misc..")
                .and(not(nameStartingWith("jdk.internal.misc.Signal"))))
        .check(PRODUCT);
  }

  @Test
  void pagesDoNotKnowWhereBytesAreKept() {
    noClasses()
        .that()
        .resideInAnyPackage(packages("pages.."))
        .should()
        .dependOnClassesThat()
        .belongToAnyOf(LocalFile.class, MappedFiles.class, DirectoryFiles.class, Files.class)
        .check(PRODUCT);
  }

  @Test
  void theServerKnowsNoPageLayout() {
    noClasses()
        .that()
        .resideInAnyPackage(packages("server.."))
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(packages("pages.(page|heap|btree|wal|redo)"))
        .check(PRODUCT);
  }

  @Test
  void noMemoryIsLeftToTheCollector() {
    noClasses()
        .should()
        .callMethod(Arena.class, "ofAuto")
        .orShould()
        .callMethod(System.class, "gc")
        .orShould()
        .dependOnClassesThat()
        .belongToAnyOf(Cleaner.class)
        .check(PRODUCT);
  }

  @Test
  void noTwoClassesShareAName() {
    var byName =
        PRODUCT.stream()
            .filter(type -> type.isTopLevelClass() && !type.getName().endsWith("package-info"))
            .collect(groupingBy(JavaClass::getSimpleName));
    assertThat(byName.values()).isNotEmpty().filteredOn(types -> types.size() > 1).isEmpty();
  }
}
