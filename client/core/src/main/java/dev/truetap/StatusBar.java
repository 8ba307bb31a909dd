package dev.truetap;

import org.jspecify.annotations.Nullable;

/**
 * What the status bar is to show in place of the truth. A part that is null is left as it is.
 *
 * <pre>{@code
 * StatusBar.empty().withTime("9:41").withBattery(100, StatusBar.Battery.CHARGED)
 * }</pre>
 *
 * @since 0.2.0
 */
public record StatusBar(
    @Nullable String time,
    @Nullable String network,
    @Nullable Integer wifiBars,
    @Nullable Integer cellularBars,
    @Nullable String carrier,
    @Nullable Integer batteryLevel,
    @Nullable Battery battery) {
  /** The states of the battery. */
  public enum Battery {
    CHARGING,
    CHARGED,
    DISCHARGING
  }

  /** Overrides nothing yet. */
  public static StatusBar empty() {
    return new StatusBar(null, null, null, null, null, null, null);
  }

  /** A time such as {@code 9:41}, or an ISO date, which also sets the date on an iPad. */
  public StatusBar withTime(String text) {
    return new StatusBar(text, network, wifiBars, cellularBars, carrier, batteryLevel, battery);
  }

  /** One of hide, wifi, 3g, 4g, lte, lte-a, lte+, 5g, 5g+, 5g-uwb and 5g-uc. */
  public StatusBar withNetwork(String type) {
    return new StatusBar(time, type, wifiBars, cellularBars, carrier, batteryLevel, battery);
  }

  /** Wi-Fi with 0 to 3 bars. */
  public StatusBar withWifiBars(int bars) {
    return new StatusBar(time, network, bars, cellularBars, carrier, batteryLevel, battery);
  }

  /** A cellular signal of 0 to 4 bars. */
  public StatusBar withCellularBars(int bars) {
    return new StatusBar(time, network, wifiBars, bars, carrier, batteryLevel, battery);
  }

  /** The carrier's name, which may be empty. */
  public StatusBar withCarrier(String name) {
    return new StatusBar(time, network, wifiBars, cellularBars, name, batteryLevel, battery);
  }

  /** A charge from 0 to 100 percent. */
  public StatusBar withBattery(int percent, Battery state) {
    return new StatusBar(time, network, wifiBars, cellularBars, carrier, percent, state);
  }
}
