package io.github.dualjit;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noFields;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
  private static final String ROOT = "io.github.dualjit";

  /** From the bottom up. A package may use only those before it. */
  private static final List<String> ORDER =
      Stream.of(
              "rounding",
              "math",
              "op",
              "tree",
              "graph",
              "program",
              "routine",
              "binding",
              "syntax",
              "expr",
              "text",
              "kernel",
              "derive",
              "loop",
              "layout",
              "schedule",
              "runtime",
              "sparse",
              "bytecode",
              "interpreter",
              "compile",
              "reader",
              "",
              "code",
              "solver",
              "cli")
          .map(name -> name.isEmpty() ? ROOT : ROOT + "." + name + "..")
          .toList();

  private static final JavaClasses LIBRARY =
      new ClassFileImporter()
          .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
          .importPackages(ROOT);

  @Test
  void packagesDependOnlyDownward() {
    classes().should().resideInAnyPackage(ORDER.toArray(String[]::new)).check(LIBRARY);
    for (int i = 0; i < ORDER.size() - 1; i++) {
      noClasses()
          .that()
          .resideInAPackage(ORDER.get(i))
          .should()
          .dependOnClassesThat()
          .resideInAnyPackage(ORDER.subList(i + 1, ORDER.size()).toArray(String[]::new))
          .allowEmptyShould(true)
          .check(LIBRARY);
    }
  }

  @Test
  void onlyTheBytecodeBackEndTheReaderAndTheDisassemblerUseAsm() {
    noClasses()
        .that()
        .resideOutsideOfPackages(ROOT + ".bytecode", ROOT + ".reader..", ROOT + ".cli..")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("org.objectweb.asm..")
        .check(LIBRARY);
  }

  @Test
  void noThreadLocalPinsAClass() {
    noFields().should().haveRawType(ThreadLocal.class).check(LIBRARY);
  }
}
