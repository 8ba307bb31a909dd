/** The MCP server and its tools. */
@NullMarked
package dev.truetap.mcp.internal;

import org.jspecify.annotations.NullMarked;
