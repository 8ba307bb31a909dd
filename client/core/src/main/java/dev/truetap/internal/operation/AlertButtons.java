package dev.truetap.internal.operation;

import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * Tells which button the runner presses to accept or dismiss an alert, since its reply does not. It
 * takes the first of these wordings that a button has. It also knows iOS's translations of them,
 * and such a button goes unnamed here.
 */
public final class AlertButtons {
  private static final String ACCEPTING =
      "allow while using (the )?app;while using the app;allow all;always allow;allow all the time;"
          + "allow notifications;allow;ok;yes;continue;save;confirm.*;turn on;open settings;done;"
          + "open;allow once;only this time";
  private static final String DISMISSING =
      "cancel;deny;don.?t allow;not now;no;dismiss;close;close app;later;skip;"
          + "ask app not to track;keep browsing";

  private AlertButtons() {}

  public static Optional<String> chosen(List<String> buttons, boolean accept) {
    return Pattern.compile(";")
        .splitAsStream(accept ? ACCEPTING : DISMISSING)
        .map(wording -> Pattern.compile(wording, Pattern.CASE_INSENSITIVE | Pattern.DOTALL))
        .flatMap(wording -> buttons.stream().filter(wording.asMatchPredicate()))
        .findFirst();
  }
}
