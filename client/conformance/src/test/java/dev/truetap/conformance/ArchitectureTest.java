package dev.truetap.conformance;

import static com.tngtech.archunit.base.DescribedPredicate.not;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaMember;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
  private static final JavaClasses ALL =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages("dev.truetap");

  private static final String[] CORE = {"dev.truetap", "dev.truetap.internal.."};
  private static final String[] FLOW = {"dev.truetap.flow.."};
  private static final String[] TAPE = {"dev.truetap.tape.."};
  private static final String[] MCP = {"dev.truetap.mcp.."};
  private static final String[] JUNIT = {"dev.truetap.junit.."};
  private static final String[] CLI = {"dev.truetap.cli.."};
  private static final String[] STUB = {"dev.truetap.stub.."};

  private static void usesOnly(String[] module, String[]... below) {
    String[] allowed =
        Stream.concat(Stream.of(module), Stream.of(below).flatMap(Stream::of))
            .toArray(String[]::new);
    noClasses()
        .that()
        .resideInAnyPackage(module)
        .should()
        .dependOnClassesThat(
            resideInAPackage("dev.truetap..").and(not(resideInAnyPackage(allowed))))
        .check(ALL);
  }

  @Test
  void modulesDependOnlyOnThoseBelow() {
    usesOnly(STUB);
    usesOnly(CORE);
    usesOnly(TAPE, CORE);
    usesOnly(FLOW, CORE);
    usesOnly(JUNIT, CORE);
    usesOnly(MCP, CORE);
    usesOnly(CLI, FLOW, TAPE, MCP, CORE);
  }

  @Test
  void theStubIsReachedOnlyAsAProcess() {
    classes()
        .that()
        .resideInAnyPackage(STUB)
        .should()
        .onlyHaveDependentClassesThat()
        .resideInAnyPackage(STUB)
        .check(ALL);
  }

  @Test
  void thePolicyTouchesNothing() {
    noClasses()
        .that()
        .haveFullyQualifiedName("dev.truetap.internal.policy.Policy")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(
            "java.io..", "java.nio..", "java.net..", "okhttp3..", "dev.truetap.internal.process..")
        .check(ALL);
  }

  @Test
  void theCoreHasNoRetryLibraryToWrapASendIn() {
    noClasses()
        .that()
        .resideInAnyPackage(CORE)
        .should()
        .dependOnClassesThat()
        .resideInAPackage("io.github.resilience4j.retry..")
        .check(ALL);
  }

  @Test
  void noInternalTypeShowsInThePublicApi() {
    List<JavaMember> api =
        ALL.stream()
            .filter(type -> !type.getName().matches(".*\\.(internal|conformance)\\..*"))
            .filter(type -> type.getModifiers().contains(JavaModifier.PUBLIC))
            .flatMap(type -> type.getMembers().stream())
            .filter(member -> member.getModifiers().contains(JavaModifier.PUBLIC))
            .toList();
    assertThat(api)
        .isNotEmpty()
        .allSatisfy(
            member ->
                assertThat(member.getAllInvolvedRawTypes())
                    .as(member.getFullName())
                    .extracting(JavaClass::getName)
                    .noneMatch(name -> name.contains(".internal.")));
  }
}
