/** The commands for Appium clients and Selenium Grid. */
@NullMarked
package dev.truetap.cli.internal.webdriver;

import org.jspecify.annotations.NullMarked;
