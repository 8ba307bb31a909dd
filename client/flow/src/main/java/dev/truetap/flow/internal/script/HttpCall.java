package dev.truetap.flow.internal.script;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.SocketException;
import java.net.UnknownHostException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import javax.net.ssl.SSLException;
import okhttp3.ConnectionPool;
import okhttp3.Headers;
import okhttp3.HttpUrl;
import okhttp3.MediaType;
import okhttp3.MultipartBody;
import okhttp3.OkHttpClient;
import okhttp3.Protocol;
import okhttp3.Request;
import okhttp3.RequestBody;
import okhttp3.Response;
import okio.BufferedSink;
import org.jspecify.annotations.Nullable;

/**
 * One request of a script. Its messages name the method and the server, but never the path, a
 * header's value or a body, any of which may be secret.
 *
 * @param form the parts of {@code multipartForm}, which wins over {@code body}
 */
record HttpCall(
    String method,
    String url,
    Map<String, String> headers,
    @Nullable String body,
    @Nullable List<Part> form) {
  private static final Duration TIMEOUT = Duration.ofMinutes(5);
  private static final int MAX_UPLOAD = 100 << 20;

  /** A field of a form: text, or else a file. */
  record Part(
      String name, @Nullable String value, @Nullable String filePath, @Nullable String mediaType) {}

  /** The request may have arrived, and there is no whole reply. */
  static final class ReplyLost extends Exception {
    private static final long serialVersionUID = 1L;

    ReplyLost(String message) {
      super(message, null, false, false);
    }
  }

  /** The client is made by the first request. It keeps no connection, so none is ever stale. */
  private static final class Client {
    static final OkHttpClient SHARED =
        new OkHttpClient.Builder()
            .protocols(List.of(Protocol.HTTP_1_1))
            .connectionPool(new ConnectionPool(0, 1, TimeUnit.SECONDS))
            .readTimeout(TIMEOUT)
            .writeTimeout(TIMEOUT)
            .callTimeout(TIMEOUT)
            .build();
  }

  boolean mutates() {
    return !method.equals("GET") && !method.equals("HEAD");
  }

  /**
   * Makes the request. One that mutates leaves at most once.
   *
   * @param beforeSending runs if it mutates, once there is a connection and before the first byte
   */
  HttpResult send(@Nullable Path folder, Runnable beforeSending) throws ReplyLost {
    Request request;
    try {
      request = request(folder);
    } catch (IllegalArgumentException e) {
      return new HttpResult.Failed("The request was not sent: " + e.getMessage() + ".");
    }
    String name = method + " to " + request.url().host() + ":" + request.url().port();
    AtomicBoolean left = new AtomicBoolean();
    OkHttpClient client = mutates() ? sendingOnce(left, beforeSending) : Client.SHARED;
    try (Response response = client.newCall(request).execute()) {
      return reply(response);
    } catch (IOException e) {
      if (left.get()) {
        throw new ReplyLost("The " + name + " has no reply: " + cause(e) + ".");
      }
      return new HttpResult.Failed(
          "The " + name + (mutates() ? " was not sent: " : " failed: ") + cause(e) + ".");
    }
  }

  /** OkHttp's own messages may quote the reply. */
  private static String cause(IOException e) {
    if (e instanceof UnknownHostException) {
      return "the host is not known";
    }
    if (e instanceof InterruptedIOException) {
      return "the time ran out";
    }
    if (e instanceof SocketException || e instanceof SSLException || e instanceof TooLarge) {
      return String.valueOf(e.getMessage());
    }
    return "the reply was cut short, or is not valid HTTP";
  }

  private static final class TooLarge extends IOException {
    private static final long serialVersionUID = 1L;

    TooLarge() {
      super("the reply is larger than " + (ScriptRecord.MAX_REPLY >> 20) + " MiB");
    }
  }

  private static OkHttpClient sendingOnce(AtomicBoolean left, Runnable beforeSending) {
    return Client.SHARED
        .newBuilder()
        .retryOnConnectionFailure(false)
        .followRedirects(false)
        .addNetworkInterceptor(
            chain -> {
              if (left.getAndSet(true)) {
                throw new IOException("The request must not be sent again");
              }
              beforeSending.run();
              return chain.proceed(chain.request());
            })
        .build();
  }

  private static HttpResult reply(Response response) throws IOException {
    if (response.body().source().request(ScriptRecord.MAX_REPLY + 1L)) {
      throw new TooLarge();
    }
    Map<String, String> headers = new TreeMap<>();
    response
        .headers()
        .toMultimap()
        .forEach((name, all) -> headers.put(name, String.join(",", all)));
    return new HttpResult.Reply(response.code(), headers, response.body().string());
  }

  /** The GET that a reply to a mutation redirects to. A 307 or 308 would repeat it, so has none. */
  Optional<HttpCall> redirect(HttpResult result) {
    if (!mutates()
        || !(result instanceof HttpResult.Reply reply)
        || reply.status() < 300
        || reply.status() > 303) {
      return Optional.empty();
    }
    HttpUrl from = HttpUrl.get(url);
    HttpUrl to =
        Optional.ofNullable(reply.headers().get("location")).map(from::resolve).orElse(null);
    if (to == null) {
      return Optional.empty();
    }
    Map<String, String> kept = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    kept.putAll(headers);
    Stream.of("Content-Type", "Content-Length", "Transfer-Encoding").forEach(kept::remove);
    if (!Objects.equals(from.resolve("/"), to.resolve("/"))) {
      Stream.of("Authorization", "Cookie", "Host").forEach(kept::remove);
    }
    return Optional.of(new HttpCall("GET", to.toString(), kept, null, null));
  }

  private Request request(@Nullable Path folder) {
    HttpUrl parsed = HttpUrl.parse(url);
    if (parsed == null) {
      throw new IllegalArgumentException(
          url.startsWith("undefined")
              ? "its URL begins with 'undefined'; is a variable not set?"
              : "its URL is not a valid http or https URL");
    }
    if (!method.matches("[A-Z-]{1,40}")) {
      throw new IllegalArgumentException("its method is not a word");
    }
    if (!mutates() && (body != null || form != null)) {
      throw new IllegalArgumentException("a " + method + " cannot have a body");
    }
    Headers.Builder lines = new Headers.Builder();
    headers.forEach(
        (name, value) -> {
          try {
            lines.add(name, value);
          } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException(
                "the header '" + name + "' holds a character that HTTP does not allow", e);
          }
        });
    return new Request.Builder()
        .url(parsed)
        .headers(lines.build())
        .method(method, mutates() ? new OneShot(content(folder)) : null)
        .build();
  }

  private RequestBody content(@Nullable Path folder) {
    if (form == null) {
      return RequestBody.create(body == null ? new byte[0] : body.getBytes(UTF_8), null);
    }
    if (form.isEmpty()) {
      throw new IllegalArgumentException("its multipartForm is empty");
    }
    MultipartBody.Builder parts = new MultipartBody.Builder().setType(MultipartBody.FORM);
    long room = MAX_UPLOAD;
    for (Part part : form) {
      if (part.filePath() == null) {
        parts.addFormDataPart(part.name(), String.valueOf(part.value()));
      } else {
        Path file = locate(part.filePath(), folder);
        byte[] bytes = read(file, room);
        room -= bytes.length;
        MediaType type = part.mediaType() == null ? null : MediaType.parse(part.mediaType());
        parts.addFormDataPart(
            part.name(), String.valueOf(file.getFileName()), RequestBody.create(bytes, type));
      }
    }
    return parts.build();
  }

  /** Beside the script if it is there, and else from the working folder. */
  private static Path locate(String name, @Nullable Path folder) {
    return Stream.concat(Stream.ofNullable(folder), Stream.of(Path.of("")))
        .map(base -> base.resolve(name))
        .filter(Files::isRegularFile)
        .findFirst()
        .orElseThrow(() -> new IllegalArgumentException("there is no file " + name + " to upload"));
  }

  /** A file is read first, since a failure while it is being sent would leave the outcome open. */
  private static byte[] read(Path file, long room) {
    try {
      if (Files.size(file) > room) {
        throw new IllegalArgumentException("its files are over " + (MAX_UPLOAD >> 20) + " MiB");
      }
      return Files.readAllBytes(file);
    } catch (IOException e) {
      throw new IllegalArgumentException(file + " cannot be read", e);
    }
  }

  /** OkHttp repeats a request after some replies, such as a 503, unless its body is one-shot. */
  private static final class OneShot extends RequestBody {
    private final RequestBody content;

    OneShot(RequestBody content) {
      this.content = content;
    }

    @Override
    public @Nullable MediaType contentType() {
      return content.contentType();
    }

    @Override
    public long contentLength() throws IOException {
      return content.contentLength();
    }

    @Override
    public void writeTo(BufferedSink sink) throws IOException {
      content.writeTo(sink);
    }

    @Override
    public boolean isOneShot() {
      return true;
    }
  }
}
