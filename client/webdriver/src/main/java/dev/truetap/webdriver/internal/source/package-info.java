/** The screen as WebDriverAgent describes it: its elements, their attributes and the XML. */
@NullMarked
package dev.truetap.webdriver.internal.source;

import org.jspecify.annotations.NullMarked;
