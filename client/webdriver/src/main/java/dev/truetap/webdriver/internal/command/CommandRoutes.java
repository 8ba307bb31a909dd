package dev.truetap.webdriver.internal.command;

import dev.truetap.webdriver.internal.http.DriverRequest;
import dev.truetap.webdriver.internal.http.Router;
import dev.truetap.webdriver.internal.session.DriverSession;
import dev.truetap.webdriver.internal.session.DriverSessions;
import java.io.IOException;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The routes below {@code /session/ID}. */
public record CommandRoutes(Router router, DriverSessions sessions) {
  /** Gives the {@code value} of the reply. */
  public interface Query {
    @Nullable Object answer(DriverCommand command) throws IOException, InterruptedException;
  }

  /** Does something, for a reply whose value is null. */
  public interface Change {
    void apply(DriverCommand command) throws IOException, InterruptedException;

    default Query answeringNull() {
      return command -> {
        apply(command);
        return null;
      };
    }
  }

  /** A command that is not meant to change the app. */
  public void read(String method, String path, Query query) {
    add(method, path, request -> false, query);
  }

  /** A command that is meant to change the app, and that a retry must not repeat. */
  public void change(String method, String path, Change change) {
    add(method, path, request -> true, change.answeringNull());
  }

  /** A command that changes the app if its request says so. */
  public void add(String method, String path, Predicate<DriverRequest> mutating, Query query) {
    router.add(
        method,
        "/session/:session" + path,
        request -> {
          boolean mutates = mutating.test(request);
          DriverSession session = sessions.of(request, mutates);
          return session.handle(
              request, mutates, first -> new DriverCommand(session, first).run(query, mutates));
        });
  }
}
