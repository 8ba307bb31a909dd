package dev.truetap.cli.internal;

/**
 * The name of a command, of one or two words, and its class. Only the class of the command that is
 * run gets parsed and linked, which keeps each start short.
 */
public record Verb(String name, Class<? extends CommandAction> type) {}
