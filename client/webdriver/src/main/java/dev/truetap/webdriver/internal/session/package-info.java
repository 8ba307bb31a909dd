/** Sessions: their capabilities, their simulators and their end. */
@NullMarked
package dev.truetap.webdriver.internal.session;

import org.jspecify.annotations.NullMarked;
