package io.pagewise.sql.bind;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.library.dependencies.SliceAssignment;
import com.tngtech.archunit.library.dependencies.SliceIdentifier;
import io.pagewise.sql.bind.context.RangeItem;
import io.pagewise.sql.bind.context.Scope;
import io.pagewise.sql.bind.context.WithTable;
import io.pagewise.sql.bind.expression.ExpressionBinder;
import io.pagewise.sql.bind.query.QueryBinder;
import java.util.Set;
import org.junit.jupiter.api.Test;

/// Keeps the parts of the binder a one-way graph, in which recursion goes through interfaces.
final class BinderStructureTest {
  private static final String ROOT = Binder.class.getPackageName();
  private static final JavaClasses BINDER =
      new ClassFileImporter()
          .withImportOption(location -> location.contains("/" + ROOT.replace('.', '/') + "/"))
          .importUrl(Binder.class.getProtectionDomain().getCodeSource().getLocation());

  @Test
  void noPartKnowsWhatWiresIt() {
    noClasses()
        .that()
        .doNotBelongToAnyOf(Binder.class, RoutineBinder.class, Binding.class)
        .should()
        .dependOnClassesThat()
        .belongToAnyOf(Binder.class, RoutineBinder.class, Binding.class)
        .check(BINDER);
  }

  @Test
  void partsFormNoCycle() {
    slices().assignedFrom(new ByFile()).should().beFreeOfCycles().check(BINDER);
  }

  @Test
  void partsReachTheTopsOfTheGrammarOnlyThroughInterfaces() {
    noClasses()
        .that()
        .doNotBelongToAnyOf(Binding.class, ExpressionBinder.class, QueryBinder.class)
        .should()
        .dependOnClassesThat()
        .belongToAnyOf(ExpressionBinder.class, QueryBinder.class)
        .check(BINDER);
  }

  /// A slice for each top-level class. A scope and its entries are one linked structure.
  private static final class ByFile implements SliceAssignment {
    private static final Set<String> LINKED =
        Set.of(Scope.class.getName(), RangeItem.class.getName(), WithTable.class.getName());

    @Override
    public SliceIdentifier getIdentifierOf(JavaClass type) {
      String file = type.getName().replaceFirst("[$].*", "");
      return file.startsWith(ROOT)
          ? SliceIdentifier.of(LINKED.contains(file) ? "scope" : file)
          : SliceIdentifier.ignore();
    }

    @Override
    public String getDescription() {
      return "the binder's files";
    }
  }
}
