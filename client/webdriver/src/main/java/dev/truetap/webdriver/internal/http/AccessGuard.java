package dev.truetap.webdriver.internal.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import dev.truetap.Secret;
import dev.truetap.internal.contract.Failure;
import dev.truetap.internal.io.Printable;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.security.MessageDigest;
import java.util.Base64;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Refuses web pages, and callers without the token. A page can reach loopback from the user's own
 * browser, and under its own host name too if that is made to resolve there.
 *
 * @param hostNames the names that the server is known by, besides localhost and its own address
 */
public record AccessGuard(@Nullable Secret token, List<String> hostNames) {
  void check(HttpExchange exchange) {
    Headers headers = exchange.getRequestHeaders();
    if (headers.containsKey("Origin") || headers.containsKey("Sec-Fetch-Site")) {
      throw refusal(403, "Requests from a browser are refused.");
    }
    List<String> hosts = headers.getOrDefault("Host", List.of());
    String host = hosts.size() == 1 ? hosts.get(0).replaceFirst(":[0-9]*$", "") : "";
    if (!isOwn(host, exchange.getLocalAddress().getAddress())) {
      throw refusal(
          403,
          "The Host \""
              + Printable.of(host, 100)
              + "\" is not this server. If it is, start the server with --allow-host.");
    }
    if (token != null && !MessageDigest.isEqual(token.reveal().getBytes(UTF_8), given(headers))) {
      // Java's HTTP client sends the password of a URL only when it is asked for one.
      exchange.getResponseHeaders().set("WWW-Authenticate", "Basic realm=\"Truetap\"");
      throw refusal(401, "This server needs its token, as a bearer token or as a password.");
    }
  }

  private boolean isOwn(String host, InetAddress local) {
    if (host.equalsIgnoreCase("localhost")
        || host.equals("127.0.0.1")
        || host.equals(local.getHostAddress())
        || hostNames.stream().anyMatch(host::equalsIgnoreCase)) {
      return true;
    }
    try {
      // In brackets it can only be an address, so no name is looked up.
      return host.startsWith("[") && InetAddress.getByName(host).equals(local);
    } catch (UnknownHostException e) {
      return false;
    }
  }

  /** The bearer token, or the password of basic authentication under any user name. */
  private static byte[] given(Headers headers) {
    String[] words =
        Objects.requireNonNullElse(headers.getFirst("Authorization"), "").strip().split(" +", 2);
    if (words.length == 2 && words[0].equalsIgnoreCase("Bearer")) {
      return words[1].getBytes(UTF_8);
    }
    try {
      String pair =
          words.length == 2 && words[0].equalsIgnoreCase("Basic")
              ? new String(Base64.getDecoder().decode(words[1]), UTF_8)
              : "";
      return pair.substring(pair.indexOf(':') + 1).getBytes(UTF_8);
    } catch (IllegalArgumentException e) {
      return new byte[0];
    }
  }

  private static WebDriverException refusal(int status, String what) {
    return new WebDriverException(ErrorName.UNKNOWN_ERROR, status, Failure.badInput(what));
  }
}
