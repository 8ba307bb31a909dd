package dev.truetap.junit;

import dev.truetap.junit.internal.TruetapExtension;
import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Inherited;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.api.extension.ExtendWith;

/**
 * Gives each test a {@link dev.truetap.Device} of its own, with the app freshly started.
 *
 * <pre>
 * &#64;UseTruetap
 * class ShopTest {
 *   &#64;Test
 *   void guestsSeeTheProducts(Device device) {
 *     device.find("id=guest").tap();
 *     device.find("label=Espresso").expect().toBeVisible();
 *   }
 * }
 * </pre>
 *
 * <p>Run it with {@code -Dtruetap.device=stub}, or with a simulator's name or UDID, or {@code
 * booted}. Tests share the runners, and those that run in parallel never share a simulator. A test
 * that fails leaves its trace, screenshot, log and tape in {@code target/truetap}. A test with two
 * {@code Device} parameters gets two simulators.
 *
 * <p>A test that also takes a {@link dev.truetap.StubSimulator} can script faults and count what
 * the app did. It is skipped on any target but the stub.
 *
 * @since 0.1.0
 */
@Documented
@Inherited
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.TYPE, ElementType.METHOD})
@ExtendWith(TruetapExtension.class)
public @interface UseTruetap {
  /** The app's bundle id. The default is the setting {@code truetap.app}, or the stub's own app. */
  String app() default "";

  /**
   * Whether the app is started afresh before the test. A simulator keeps the app's stored data; the
   * stub erases it.
   */
  boolean launch() default true;

  /**
   * Whether the app's data and permissions, and the simulator's keychain, are erased before the
   * test.
   *
   * @since 0.2.0
   */
  boolean reset() default false;

  /**
   * Labels of buttons, such as {@code "Allow"}. When a system prompt hides the element that a
   * locator waits for, the first of them that the prompt has is pressed, and the call goes on. By
   * default no prompt is answered, and the app's own alerts never are.
   *
   * @since 0.2.0
   */
  String[] answerPrompts() default {};
}
