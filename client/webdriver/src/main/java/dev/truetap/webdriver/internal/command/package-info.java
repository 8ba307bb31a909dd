/** WebDriver's commands, each mapped to operations of a device. */
@NullMarked
package dev.truetap.webdriver.internal.command;

import org.jspecify.annotations.NullMarked;
