package dev.truetap.webdriver.internal.session;

import dev.truetap.Secret;
import dev.truetap.internal.contract.Failure;
import dev.truetap.internal.io.Printable;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The settings of a server.
 *
 * @param token what every request must bear; needed on any address but loopback
 * @param hostNames the names under which clients reach it, besides localhost and its address
 * @param idleLimit how long a session may be idle, unless its capabilities say otherwise
 * @param sessionWait how long a request for a session waits for a free simulator
 */
public record ServerOptions(
    List<ServedSimulator> simulators,
    InetSocketAddress address,
    @Nullable Secret token,
    List<String> hostNames,
    AppFolders appFolders,
    Duration idleLimit,
    Duration sessionWait) {

  public static final String TOKEN_VARIABLE = "TRUETAP_SERVE_TOKEN";

  /** Appium's default of newCommandTimeout. */
  public static final Duration IDLE_LIMIT = Duration.ofSeconds(60);

  /** Below the two minutes after which WebdriverIO gives up and asks for another session. */
  public static final Duration SESSION_WAIT = Duration.ofSeconds(60);

  public ServerOptions {
    if (address.isUnresolved()) {
      throw Failure.badInput("There is no host " + Printable.of(address.getHostString()) + ".");
    }
    if (token == null && !address.getAddress().isLoopbackAddress()) {
      throw Failure.badInput(
          "On any address but loopback the server needs a token. Set " + TOKEN_VARIABLE + ".");
    }
    if (token != null && !token.reveal().matches("[!-~]{32,}")) {
      throw Failure.badInput(
          TOKEN_VARIABLE + " must be 32 or more printable ASCII characters, without spaces.");
    }
    Set<String> ids = new HashSet<>();
    for (ServedSimulator simulator : simulators) {
      if (!ids.add(simulator.id())) {
        throw Failure.badInput("The simulator " + simulator + " is named twice.");
      }
    }
  }

  /** The defaults, on a free port of loopback. */
  public static ServerOptions onLoopback(List<ServedSimulator> simulators, List<Path> appFolders) {
    return new ServerOptions(
        simulators,
        new InetSocketAddress(InetAddress.getLoopbackAddress(), 0),
        null,
        List.of(),
        new AppFolders(appFolders),
        IDLE_LIMIT,
        SESSION_WAIT);
  }
}
