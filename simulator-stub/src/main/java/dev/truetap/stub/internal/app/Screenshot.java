package dev.truetap.stub.internal.app;

import java.awt.Color;
import java.awt.Font;
import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.awt.Shape;
import java.awt.geom.Rectangle2D;
import java.awt.geom.RoundRectangle2D;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Comparator;
import java.util.Set;
import javax.imageio.ImageIO;
import javax.imageio.stream.ImageOutputStream;
import javax.imageio.stream.MemoryCacheImageOutputStream;

/** Paints a screen as a PNG. It needs no display; on a machine with no fonts, text is bars. */
public final class Screenshot {
  private static final int FAINT = 0x8e8e93;
  private static final int TINT = 0x0a66d8;
  private static final int ON = 0x34c759;
  private static final int WHITE = 0xffffff;
  private static final int MAX_CHARS = 200;

  /** Inside these, a button is tinted text with no background. */
  private static final Set<String> PLAIN_BUTTON_HOSTS =
      Set.of("NavigationBar", "TabBar", "Toolbar", "Alert", "Sheet", "Cell", "Keyboard");

  private final Graphics2D canvas;
  private boolean hasFonts = true;

  private final int ink;
  private final int line;
  private final int panel;
  private final int paper;

  private Screenshot(Graphics2D canvas, boolean dark) {
    this.canvas = canvas;
    this.ink = dark ? WHITE : 0x1c1c1e;
    this.line = dark ? 0x48484a : 0xd1d1d6;
    this.panel = dark ? 0x1c1c1e : 0xf2f2f7;
    this.paper = dark ? 0 : WHITE;
  }

  /** Paints the screen, and over it the texts of a status bar that has been overridden. */
  public static byte[] png(Screen screen, boolean dark, String statusBar) {
    Rect display = screen.root().rect;
    BufferedImage image =
        new BufferedImage(
            (int) (display.width() * screen.scale()),
            (int) (display.height() * screen.scale()),
            BufferedImage.TYPE_3BYTE_BGR);
    Graphics2D canvas = image.createGraphics();
    canvas.scale(screen.scale(), screen.scale());
    canvas.setRenderingHint(RenderingHints.KEY_ANTIALIASING, RenderingHints.VALUE_ANTIALIAS_ON);
    Screenshot picture = new Screenshot(canvas, dark);
    picture.paint(screen.root());
    Node prompt = screen.prompt();
    if (prompt != null) {
      picture.paint(prompt);
    }
    if (!statusBar.isEmpty()) {
      canvas.setClip(null);
      picture.write(statusBar, new Rect(20, 10, display.width() - 40, 24), picture.ink, false);
    }
    canvas.dispose();
    ByteArrayOutputStream png = new ByteArrayOutputStream();
    try (ImageOutputStream out = new MemoryCacheImageOutputStream(png)) {
      ImageIO.write(image, "png", out);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return png.toByteArray();
  }

  private void paint(Node node) {
    if (node.shows()) {
      canvas.setClip(shape(node.clip));
      draw(node);
    }
    // A bar is listed before the content that runs under it, so it is painted last.
    node.children.stream()
        .sorted(Comparator.comparing(child -> ElementTypes.isBar(child.type)))
        .forEach(this::paint);
  }

  private void draw(Node node) {
    Rect rect = node.rect;
    boolean plain = node.closest(up -> PLAIN_BUTTON_HOSTS.contains(up.type)) != null;
    switch (node.type) {
      case "Application" -> fill(rect, paper, 0);
      case "NavigationBar" -> fill(new Rect(0, 0, rect.width(), rect.bottom()), panel, 0);
      case "TabBar", "Toolbar" -> fill(rect, panel, 0);
      case "Button" -> {
        if (!plain) {
          fill(rect, node.enabled ? TINT : line, 12);
        }
        if (!isInRow(node)) {
          write(node.label, rect, plain ? tint(node) : WHITE, true);
        }
      }
      case "Cell" -> fill(new Rect(rect.x() + 8, rect.bottom() - 1, rect.width() - 8, 1), line, 0);
      case "Switch" -> drawSwitch(node);
      case "Icon" -> {
        fill(new Rect(rect.x() + 3, rect.y(), rect.width() - 6, rect.width() - 6), TINT, 26);
        write(node.label, new Rect(rect.x(), rect.bottom() - 22, rect.width(), 22), ink, true);
      }
      case "Keyboard" -> fill(new Rect(0, rect.y(), rect.width(), node.clip.height()), line, 0);
      case "Key" -> {
        fill(new Rect(rect.x() + 3, rect.y() + 5, rect.width() - 6, rect.height() - 10), paper, 8);
        write(node.label, rect, ink, true);
      }
      case "Image" -> fill(rect, line, 8);
      case "Alert", "Sheet" -> {
        canvas.setColor(new Color(0, 0, 0, 90));
        canvas.fill(shape(node.clip));
        fill(rect, panel, 24);
      }
      default -> {
        Adjustable control = node.adjustable;
        if (control != null && control.isSlider()) {
          drawSlider(rect, control.thumbX());
        } else if (control != null && control.isWheel()) {
          drawWheel(rect, control);
        } else if (node.isField()) {
          drawField(node);
        } else if (Keyboard.isAssistant(node)) {
          fill(rect, line, 0);
        } else if (node.backdrop && node.press == null) {
          // A presented screen hides the one beneath it; an alert's backdrop only dims it.
          fill(rect, paper, 0);
        } else if (node.children.isEmpty() && !isButtonCaption(node)) {
          write(node.label.isEmpty() ? node.value : node.label, rect, ink, plain && !isInRow(node));
        }
      }
    }
  }

  /** A tab that is not the chosen one is grey. */
  private static int tint(Node button) {
    Node bar = button.parent;
    boolean passedOver =
        bar != null
            && bar.type.equals("TabBar")
            && !button.selected
            && bar.children.stream().anyMatch(tab -> tab.selected);
    return passedOver ? FAINT : TINT;
  }

  private void drawSlider(Rect rect, double thumbX) {
    double thumb = Adjustable.THUMB;
    fill(new Rect(rect.x(), rect.midY() - 2, rect.width(), 4), line, 4);
    fill(new Rect(rect.x(), rect.midY() - 2, thumbX - rect.x(), 4), TINT, 4);
    fill(new Rect(thumbX - thumb / 2, rect.midY() - thumb / 2, thumb, thumb), FAINT, thumb);
  }

  private void drawWheel(Rect rect, Adjustable wheel) {
    double height = Adjustable.WHEEL_ROW;
    Rect middle = new Rect(rect.x(), rect.midY() - height / 2, rect.width(), height);
    fill(middle, panel, 12);
    int reach = (int) ((rect.height() - height) / 2 / height);
    for (int row = -reach; row <= reach; row++) {
      write(wheel.row(row), middle.moved(0, row * height), row == 0 ? ink : FAINT, true);
    }
  }

  private static boolean isInRow(Node node) {
    return node.closest(up -> up.type.equals("Cell")) != null;
  }

  /** A button outside a row writes its own label. */
  private static boolean isButtonCaption(Node node) {
    return node.parent != null && node.parent.type.equals("Button") && !isInRow(node);
  }

  private void drawField(Node field) {
    Rect rect = field.rect;
    fill(rect, field.focused ? TINT : line, 10);
    fill(new Rect(rect.x() + 1, rect.y() + 1, rect.width() - 2, rect.height() - 2), paper, 9);
    boolean empty = field.value.isEmpty();
    write(empty ? field.placeholder : field.value, rect, empty ? FAINT : ink, false);
  }

  private void drawSwitch(Node toggle) {
    if (toggle.children.stream().anyMatch(child -> child.type.equals("Switch"))) {
      return;
    }
    boolean on = toggle.value.equals("1");
    Rect track = new Rect(toggle.rect.right() - 51, toggle.rect.midY() - 15, 51, 31);
    fill(track, on ? ON : line, 31);
    fill(new Rect(track.x() + (on ? 22 : 2), track.y() + 2, 27, 27), WHITE, 27);
    if (!isInRow(toggle)) {
      write(toggle.label, toggle.rect, ink, false);
    }
  }

  private void fill(Rect rect, int colour, double arc) {
    canvas.setColor(new Color(colour));
    canvas.fill(
        new RoundRectangle2D.Double(rect.x(), rect.y(), rect.width(), rect.height(), arc, arc));
  }

  private void write(String whole, Rect box, int colour, boolean centred) {
    String text = whole.substring(0, Math.min(MAX_CHARS, whole.length()));
    Shape outer = canvas.getClip();
    canvas.clip(shape(box));
    canvas.setColor(new Color(colour));
    if (hasFonts) {
      try {
        canvas.setFont(new Font(Font.SANS_SERIF, Font.PLAIN, 15));
        double left = left(box, canvas.getFontMetrics().stringWidth(text), centred);
        canvas.drawString(text, (float) left, (float) box.midY() + 5);
      } catch (RuntimeException | LinkageError | InternalError e) {
        // These are the ways in which a JDK says that it has no fonts or no font library.
        hasFonts = false;
      }
    }
    if (!hasFonts) {
      double width = text.length() * 8.0;
      fill(new Rect(left(box, width, centred), box.midY() - 4, width, 8), colour, 4);
    }
    canvas.setClip(outer);
  }

  private static double left(Rect box, double width, boolean centred) {
    return centred
        ? Math.max(box.x(), box.midX() - width / 2)
        : box.x() + (box.height() > 24 ? 8 : 0);
  }

  private static Rectangle2D shape(Rect rect) {
    return new Rectangle2D.Double(rect.x(), rect.y(), rect.width(), rect.height());
  }
}
