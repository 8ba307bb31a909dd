/** The command that starts the MCP server. */
@NullMarked
package dev.truetap.cli.internal.mcp;

import org.jspecify.annotations.NullMarked;
