package dev.truetap.webdriver.internal.command;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.truetap.Control;
import dev.truetap.Rect;
import dev.truetap.SnapshotOptions;
import dev.truetap.internal.contract.Failure;
import dev.truetap.internal.contract.Row;
import dev.truetap.internal.device.ExecutorDevice;
import dev.truetap.internal.element.ElementTree;
import dev.truetap.internal.io.Json;
import dev.truetap.internal.operation.AppOperations;
import dev.truetap.internal.operation.InputOperations;
import dev.truetap.internal.operation.Operation;
import dev.truetap.webdriver.internal.http.JsonFields;
import dev.truetap.webdriver.internal.session.AppSetup;
import dev.truetap.webdriver.internal.source.PageSource;
import java.awt.Rectangle;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Base64;
import javax.imageio.ImageIO;

/** The commands about the screen as a whole. */
public final class ScreenCommands {
  static {
    // On a Mac, the image classes would otherwise put an icon in the Dock and take the focus.
    System.getProperties().putIfAbsent("java.awt.headless", "true");
  }

  private ScreenCommands() {}

  public static void addTo(CommandRoutes routes) {
    routes.read("GET", "/source", command -> PageSource.xml(command.page()));
    routes.read("GET", "/screenshot", command -> base64(command.device().screenshot()));
    routes.read("GET", "/element/:element/screenshot", ScreenCommands::elementScreenshot);
    routes.read("GET", "/window/rect", command -> rect(screen(command)));
    routes.read("GET", "/window/:window/size", command -> rect(screen(command)));
    routes.read("GET", "/orientation", ScreenCommands::orientation);
    routes.change(
        "POST", "/orientation", command -> command.perform(AppSetup.rotation(command.body())));
    routes.change(
        "POST",
        "/back",
        command -> command.interact(new InputOperations.Press(Control.BACK_IN_APP)));
    routes.change("POST", "/url", command -> command.perform(openUrl(command.body())));
  }

  /**
   * The app's frame. The runner's viewport ends at the keyboard, so it serves only for a prompt.
   */
  static Rect screen(DriverCommand command) {
    ExecutorDevice device = command.device();
    return new ElementTree(device.snapshot(SnapshotOptions.ALL.withRaw().withDepth(1)))
        .screen()
        .orElseGet(device::viewport);
  }

  static ObjectNode rect(Rect rect) {
    return Json.object()
        .put("x", Math.round(rect.x()))
        .put("y", Math.round(rect.y()))
        .put("width", Math.round(rect.width()))
        .put("height", Math.round(rect.height()));
  }

  /** Safari in a simulator would show any file of the Mac, and the page source would tell it. */
  static Operation.Mutation openUrl(JsonFields fields) {
    if (fields.text("url").regionMatches(true, 0, "file:", 0, 5)) {
      throw Failure.badInput("A client may not open a file of the server's Mac.");
    }
    return new AppOperations.OpenUrl(fields.text("url"));
  }

  private static Object orientation(DriverCommand command) {
    Rect screen = screen(command);
    return screen.width() > screen.height() ? "LANDSCAPE" : "PORTRAIT";
  }

  private static Object elementScreenshot(DriverCommand command) throws IOException {
    Rect frame = command.element(command.elementId()).node().rect();
    double screenWidth = screen(command).width();
    BufferedImage whole = ImageIO.read(new ByteArrayInputStream(command.device().screenshot()));
    double scale = whole.getWidth() / screenWidth;
    Rectangle part =
        new Rectangle(
                (int) Math.round(frame.x() * scale),
                (int) Math.round(frame.y() * scale),
                (int) Math.round(frame.width() * scale),
                (int) Math.round(frame.height() * scale))
            .intersection(new Rectangle(whole.getWidth(), whole.getHeight()));
    if (part.isEmpty()) {
      throw Failure.of(Row.ELEMENT_OFFSCREEN, "The element is not on the screen.");
    }
    ByteArrayOutputStream png = new ByteArrayOutputStream();
    ImageIO.write(whole.getSubimage(part.x, part.y, part.width, part.height), "png", png);
    return base64(png.toByteArray());
  }

  private static String base64(byte[] bytes) {
    return Base64.getEncoder().encodeToString(bytes);
  }
}
