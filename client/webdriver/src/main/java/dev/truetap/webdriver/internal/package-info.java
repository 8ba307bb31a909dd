/** The WebDriver server. */
@NullMarked
package dev.truetap.webdriver.internal;

import org.jspecify.annotations.NullMarked;
