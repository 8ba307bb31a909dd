package dev.truetap.cli.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.truetap.Secret;
import dev.truetap.internal.contract.Failure;
import dev.truetap.internal.io.Printable;
import dev.truetap.internal.process.Child;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The ways to give text without putting it among the arguments, which other users can see. */
public final class TextSource {
  /** Well above what the runner takes, so that the request's own limit is what refuses. */
  private static final int MAX_BYTES = 8 * 1024 * 1024;

  @Option(names = "--stdin", description = "Read the text from stdin, less one final line break.")
  private boolean stdin;

  @Option(
      names = "--from-env",
      paramLabel = "NAME",
      description = "Read the text from this environment variable.")
  private @Nullable String variable;

  public TextSource() {}

  /** The text, from the argument or else from where the options say. */
  public Secret read(@Nullable String argument, Invocation in) {
    if ((argument != null ? 1 : 0) + (stdin ? 1 : 0) + (variable != null ? 1 : 0) != 1) {
      throw Failure.badInput("Give the text in one way: as an argument, --stdin or --from-env.");
    }
    if (argument != null) {
      return Secret.of(argument);
    }
    in.typesSecret(variable != null ? variable : "STDIN_TEXT");
    return Secret.of(variable != null ? fromVariable(variable, in) : fromStdin(in));
  }

  /** The value of one of our own variables, which must be set. */
  public static String fromVariable(String name, Invocation in) {
    String place = "The variable " + Printable.of(name, 80);
    String text = in.environment().variables().get(name);
    if (text == null) {
      throw Failure.badInput(place + " is not set.");
    }
    if (Locales.mangled(text)) {
      throw Locales.refusal(place);
    }
    Child.withhold(name); // A runner outlives this command, and so would its environment.
    return text;
  }

  private static String fromStdin(Invocation in) {
    try {
      byte[] bytes = in.terminal().in().readNBytes(MAX_BYTES + 1);
      if (bytes.length > MAX_BYTES) {
        throw Failure.badInput("The text on stdin is too long: a request holds at most 2 MiB.");
      }
      String text = UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
      int end = text.endsWith("\r\n") ? 2 : text.endsWith("\n") ? 1 : 0;
      return text.substring(text.startsWith("\uFEFF") ? 1 : 0, text.length() - end);
    } catch (CharacterCodingException e) {
      throw Failure.badInput("The text on stdin is not UTF-8.");
    } catch (IOException e) {
      throw Failure.badInput("Stdin cannot be read: " + e.getMessage() + ".");
    }
  }
}
