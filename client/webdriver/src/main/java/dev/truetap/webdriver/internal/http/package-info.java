/** The HTTP side of WebDriver: routes, errors, access, and requests that arrive again. */
@NullMarked
package dev.truetap.webdriver.internal.http;

import org.jspecify.annotations.NullMarked;
