package dev.truetap.webdriver;

import static org.assertj.core.api.Assertions.assertThat;

import io.appium.java_client.AppiumBy;
import io.appium.java_client.ios.IOSDriver;
import io.appium.java_client.ios.options.XCUITestOptions;
import io.appium.java_client.pagefactory.AppiumFieldDecorator;
import io.appium.java_client.pagefactory.iOSXCUITFindBy;
import java.net.MalformedURLException;
import java.net.URI;
import java.time.Duration;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.support.PageFactory;

/** A purchase in the stub's shop, as a suite on Appium's java-client would write it. */
public final class Purchase implements AutoCloseable {
  private final IOSDriver driver;

  @iOSXCUITFindBy(accessibility = "email")
  private WebElement email;

  @iOSXCUITFindBy(className = "XCUIElementTypeSecureTextField")
  private WebElement password;

  @iOSXCUITFindBy(iOSNsPredicate = "type == 'XCUIElementTypeButton' AND label == 'Sign in'")
  private WebElement signIn;

  @iOSXCUITFindBy(iOSClassChain = "**/XCUIElementTypeCell[`label == 'Latte'`]")
  private WebElement latte;

  @iOSXCUITFindBy(id = "cart")
  private WebElement cart;

  @iOSXCUITFindBy(xpath = "//XCUIElementTypeButton[@label='Pay']")
  private WebElement pay;

  /** Starts a session at the URL of a server or of a Grid, with the client's default settings. */
  public Purchase(URI url) throws MalformedURLException {
    this(new IOSDriver(url.toURL(), options()));
  }

  public Purchase(IOSDriver driver) {
    this.driver = driver;
    PageFactory.initElements(new AppiumFieldDecorator(driver, Duration.ofSeconds(20)), this);
  }

  public static XCUITestOptions options() {
    return new XCUITestOptions().setBundleId("dev.truetap.shop");
  }

  public IOSDriver driver() {
    return driver;
  }

  public void fillTheCart() {
    email.sendKeys("ada@example.com");
    password.sendKeys("correct horse");
    signIn.click();
    latte.click();
    cart.click();
  }

  public void pay() {
    pay.click();
  }

  public void assertReceipt() {
    driver.manage().timeouts().implicitlyWait(Duration.ofSeconds(20));
    assertThat(driver.findElement(AppiumBy.accessibilityId("receipt")).getText())
        .isEqualTo("Payment received");
  }

  @Override
  public void close() {
    driver.quit();
  }
}
