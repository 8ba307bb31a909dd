/** Appium's locator strategies. They only choose elements. */
@NullMarked
package dev.truetap.webdriver.internal.locator;

import org.jspecify.annotations.NullMarked;
