package dev.truetap.conformance;

import static com.tngtech.archunit.base.DescribedPredicate.not;
import static com.tngtech.archunit.core.domain.JavaCall.Predicates.target;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.assignableTo;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.belongToAnyOf;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.type;
import static com.tngtech.archunit.core.domain.properties.HasName.Predicates.name;
import static com.tngtech.archunit.core.domain.properties.HasOwner.Predicates.With.owner;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaMember;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import dev.truetap.internal.contract.Failure;
import dev.truetap.internal.contract.Row;
import dev.truetap.internal.operation.LocalExecutor;
import dev.truetap.internal.process.Simctl;
import dev.truetap.internal.time.Clock;
import dev.truetap.internal.time.Deadline;
import dev.truetap.internal.transport.Transport;
import java.nio.file.Path;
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
  private static final String[] SCRIPT = {"dev.truetap.script.."};
  private static final String[] TAPE = {"dev.truetap.tape.."};
  private static final String[] REPORT = {"dev.truetap.report.."};
  private static final String[] MCP = {"dev.truetap.mcp.."};
  private static final String[] WEBDRIVER = {"dev.truetap.webdriver.."};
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
    usesOnly(REPORT, CORE);
    usesOnly(FLOW, TAPE, REPORT, CORE);
    usesOnly(SCRIPT, FLOW, CORE);
    usesOnly(JUNIT, TAPE, REPORT, CORE);
    usesOnly(MCP, FLOW, REPORT, CORE);
    usesOnly(WEBDRIVER, CORE);
    usesOnly(CLI, WEBDRIVER, FLOW, REPORT, TAPE, MCP, CORE);
  }

  @Test
  void onlyTheScriptModuleKnowsTheEngine() {
    noClasses()
        .that()
        .resideOutsideOfPackages(SCRIPT)
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("org.graalvm..", "net.datafaker..")
        .check(ALL);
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
  void thePolicyPackageTouchesNothing() {
    noClasses()
        .that()
        .resideInAPackage("dev.truetap.internal.policy..")
        .should()
        .dependOnClassesThat(
            resideInAnyPackage(
                    "java.io..",
                    "java.nio..",
                    "java.net..",
                    "okhttp3..",
                    "org.slf4j..",
                    "..internal.process..",
                    "..internal.transport..",
                    "..internal.session..",
                    "..internal.ledger..",
                    "..internal.dispatch..")
                .and(not(type(Path.class)))
                .or(belongToAnyOf(System.class, Thread.class, Clock.class, Deadline.class)))
        .check(ALL);
  }

  @Test
  void theCoresPackagesHaveNoCycles() {
    slices().matching("dev.truetap.internal.(*)..").should().beFreeOfCycles().check(ALL);
  }

  @Test
  void onlyAFewClassesCallATransportOrSimctl() {
    noClasses()
        .that()
        .resideOutsideOfPackages("..conformance..", "..internal.transport..")
        .and()
        .haveNameNotMatching(
            ".*\\.(Simctl|Attempts|Dispatcher|Launcher|Readiness|Doctor|LiveRunner|BareCommands|Probes)(\\$.*)?")
        .should()
        .callMethodWhere(
            target(owner(assignableTo(Transport.class)))
                .and(target(name("attempt")))
                .or(target(owner(type(Simctl.class))).and(target(name("run")))))
        .check(ALL);
  }

  @Test
  void frontEndsKnowOnlyOperations() {
    noClasses()
        .that()
        .resideInAnyPackage(
            "dev.truetap.flow..",
            "dev.truetap.junit..",
            "dev.truetap.mcp..",
            "dev.truetap.webdriver..")
        .should()
        .dependOnClassesThat(
            resideInAnyPackage(
                    "dev.truetap.internal.dispatch..",
                    "dev.truetap.internal.policy..",
                    "dev.truetap.internal.wire..",
                    "dev.truetap.internal.transport..",
                    "dev.truetap.internal.ledger..")
                .or(type(LocalExecutor.class)))
        .check(ALL);
  }

  @Test
  void onlyTheCoreChangesTheVerdictOfAnError() {
    noClasses()
        .that()
        .resideOutsideOfPackages(CORE)
        .should()
        .callMethod(Failure.class, "under", Row.class)
        .check(ALL);
  }

  @Test
  void noTwoClassesOfTheClientShareAName() {
    assertThat(
            ALL.stream()
                .filter(
                    type ->
                        type.isTopLevelClass()
                            && !type.getName()
                                .matches("dev.truetap.(conformance|stub)\\..*|.*package-info"))
                .map(JavaClass::getSimpleName))
        .isNotEmpty()
        .doesNotHaveDuplicates();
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
