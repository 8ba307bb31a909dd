package dev.truetap.junit.internal;

import static org.junit.platform.commons.support.AnnotationSupport.findAnnotatedMethods;
import static org.junit.platform.commons.support.HierarchyTraversalMode.TOP_DOWN;

import dev.truetap.Device;
import dev.truetap.StubSimulator;
import dev.truetap.internal.contract.Checks;
import dev.truetap.internal.contract.Failure;
import dev.truetap.internal.session.Environment;
import java.lang.reflect.Method;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.ConditionEvaluationResult;
import org.junit.jupiter.api.extension.DynamicTestInvocationContext;
import org.junit.jupiter.api.extension.ExecutionCondition;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.InvocationInterceptor;
import org.junit.jupiter.api.extension.LifecycleMethodExecutionExceptionHandler;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolutionException;
import org.junit.jupiter.api.extension.ParameterResolver;
import org.junit.jupiter.api.extension.TestExecutionExceptionHandler;

/** Ties a {@link TestRun} to JUnit's callbacks. */
public final class TruetapExtension
    implements ExecutionCondition,
        ParameterResolver,
        TestExecutionExceptionHandler,
        LifecycleMethodExecutionExceptionHandler,
        InvocationInterceptor,
        AfterEachCallback {
  private static final ExtensionContext.Namespace NAMESPACE =
      ExtensionContext.Namespace.create(TruetapExtension.class);

  @Override
  public ConditionEvaluationResult evaluateExecutionCondition(ExtensionContext context) {
    return context.getTestMethod().isPresent()
            && most(context, StubSimulator.class) > 0
            && !settings(context).hasStub()
        ? ConditionEvaluationResult.disabled("It takes a StubSimulator, and the target is no stub.")
        : ConditionEvaluationResult.enabled(null);
  }

  @Override
  public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
    Class<?> type = parameter.getParameter().getType();
    return type == Device.class || type == StubSimulator.class;
  }

  @Override
  public Object resolveParameter(ParameterContext parameter, ExtensionContext context) {
    if (context.getTestMethod().isEmpty()
        || !(parameter.getDeclaringExecutable() instanceof Method)) {
      throw new ParameterResolutionException(
          "A device is lent to one test at a time. Take it in the test method, in @BeforeEach or"
              + " in @AfterEach, not in "
              + parameter.getDeclaringExecutable());
    }
    TestRun run = once(context.getStore(NAMESPACE), TestRun.class, () -> begin(context));
    Class<?> type = parameter.getParameter().getType();
    List<Class<?>> types = List.of(parameter.getDeclaringExecutable().getParameterTypes());
    int index = Collections.frequency(types.subList(0, parameter.getIndex()), type);
    TestDevice device = Failure.guard(() -> run.device(index));
    return type == Device.class
        ? device.device()
        : Checks.present("The stub", device.stub().orElse(null));
  }

  private static TestRun begin(ExtensionContext test) {
    Settings settings = settings(test);
    int stubs = most(test, StubSimulator.class);
    int count = Math.max(stubs, most(test, Device.class));
    // A tape holds one simulator, and none of the stub's records. What needs more runs beside it.
    boolean onStub = settings.onStub() || (settings.hasStub() && (stubs > 0 || count > 1));
    TestSimulators all =
        test.getRoot()
            .getStore(NAMESPACE.append(onStub))
            .getOrComputeIfAbsent(
                TestSimulators.class,
                key -> new TestSimulators(settings, onStub),
                TestSimulators.class);
    return new TestRun(test, settings, all, count);
  }

  @Override
  public void handleTestExecutionException(ExtensionContext context, Throwable failure)
      throws Throwable {
    throw witnessed(context, failure);
  }

  @Override
  public void handleBeforeEachMethodExecutionException(ExtensionContext context, Throwable failure)
      throws Throwable {
    throw witnessed(context, failure);
  }

  @Override
  public void handleAfterEachMethodExecutionException(ExtensionContext context, Throwable failure)
      throws Throwable {
    throw witnessed(context, failure);
  }

  @Override
  public void interceptDynamicTest(
      Invocation<Void> invocation, DynamicTestInvocationContext test, ExtensionContext context)
      throws Throwable {
    try {
      invocation.proceed();
    } catch (Throwable failure) {
      throw witnessed(context, failure);
    }
  }

  @Override
  public void afterEach(ExtensionContext context) {
    runOf(context).ifPresent(TestRun::finish);
  }

  /** The context, then each one around it. */
  static Stream<ExtensionContext> outwards(ExtensionContext context) {
    return Stream.concat(
        Stream.of(context), context.getParent().stream().flatMap(TruetapExtension::outwards));
  }

  private static <T> T once(ExtensionContext.Store store, Class<T> type, Supplier<T> make) {
    return store.getOrComputeIfAbsent(type, key -> make.get(), type);
  }

  private static Throwable witnessed(ExtensionContext context, Throwable failure) {
    return runOf(context).map(run -> run.failed(failure)).orElse(failure);
  }

  private static Optional<TestRun> runOf(ExtensionContext context) {
    return Optional.ofNullable(context.getStore(NAMESPACE).get(TestRun.class, TestRun.class));
  }

  /** The most parameters of this type that the test, or a method around it, takes. */
  private static int most(ExtensionContext test, Class<?> type) {
    Stream<Method> around =
        outwards(test)
            .flatMap(context -> context.getTestClass().stream())
            .distinct()
            .flatMap(TruetapExtension::runAroundEachTest);
    return Stream.concat(test.getTestMethod().stream(), around)
        .mapToInt(method -> Collections.frequency(List.of(method.getParameterTypes()), type))
        .max()
        .orElse(0);
  }

  private static Stream<Method> runAroundEachTest(Class<?> type) {
    return Stream.of(BeforeEach.class, AfterEach.class)
        .flatMap(when -> findAnnotatedMethods(type, when, TOP_DOWN).stream());
  }

  private static Settings settings(ExtensionContext context) {
    return new Settings(Environment.system(), context.getRoot()::getConfigurationParameter);
  }
}
