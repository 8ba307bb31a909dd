package dev.truetap.conformance.grid;

import dev.truetap.StubSimulator;
import dev.truetap.conformance.Check;
import dev.truetap.conformance.Context;
import dev.truetap.conformance.Grid;
import dev.truetap.conformance.Harness;
import dev.truetap.conformance.Result;
import dev.truetap.conformance.oracle.Claim;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.UUID;
import java.util.stream.Collectors;

/** Truetap's own client against a real hub that speaks HTTPS and wants basic authentication. */
public final class GridLoginCheck implements Check {
  private static final String STORE_PASSWORD = "throwaway";

  /**
   * One try to tap.
   *
   * @param cause what its error must name, or empty if it must tap
   */
  private record Trial(String name, boolean trusting, String password, String cause) {}

  record Outcome(String trial, Claim said, int effects, boolean passed) {}

  @Override
  public String name() {
    return "grid-login";
  }

  @Override
  public String summary() {
    return "Taps through a real hub with HTTPS and a password, and without either.";
  }

  @Override
  public Result run(Context context) throws Exception {
    Path folder = context.folder();
    String password = UUID.randomUUID().toString();
    Path store = makeCertificate(folder);
    Path config =
        Files.writeString(
            folder.resolve("hub.toml"),
            """
            [server]
            https-certificate = '%s'
            https-private-key = '%s'

            [router]
            username = "ci"
            password = "%s"
            """
                .formatted(folder.resolve("hub.crt"), folder.resolve("hub.key"), password));
    // A hub with HTTPS turns away the nodes that do not share a secret with it.
    Path secret =
        Files.writeString(
            folder.resolve("secret.toml"),
            "[server]\nregistration-secret = \"" + UUID.randomUUID() + "\"\n");
    List<Outcome> outcomes = new ArrayList<>();
    Grid table = new Grid("Client", "Effects", "Result", "It said");
    try (LoopbackFarm farm =
        new LoopbackFarm(folder, Harness.file("fixtures/apps/counter.json"), 1, 1)) {
      farm.startHub("--config", config.toString(), "--config", secret.toString());
      farm.startMacs("--config", secret.toString());
      farm.awaitListening();
      for (Trial trial :
          List.of(
              new Trial("right", true, password, ""),
              new Trial("wrong-password", true, "wrong", "TRUETAP_GRID_PASSWORD"),
              new Trial("untrusted-certificate", false, password, "SSLHandshakeException"))) {
        Outcome outcome = tap(farm, store, trial);
        outcomes.add(outcome);
        table.row(
            trial.name(),
            outcome.effects(),
            outcome.passed() ? "passed" : "FAILED",
            outcome.said().toString().lines().findFirst().orElse(""));
      }
    }
    return new Result(outcomes.stream().allMatch(Outcome::passed), table.toString(), outcomes);
  }

  private static Outcome tap(LoopbackFarm farm, Path store, Trial trial)
      throws IOException, InterruptedException {
    StubSimulator stub = farm.simulators().get(0);
    CallerProcess.Seat seat = new CallerProcess.Seat(GridCallers.Kind.LIBRARY, stub);
    Path folder = store.resolveSibling(trial.name());
    String[] trust = {
      "-Djavax.net.ssl.trustStore=" + store, "-Djavax.net.ssl.trustStorePassword=" + STORE_PASSWORD
    };
    ProcessBuilder client =
        CallerProcess.prepare(
            folder,
            "https://" + farm.url().getAuthority(),
            trial.name(),
            List.of(seat),
            trial.trusting() ? trust : new String[0]);
    client.environment().put("TRUETAP_GRID_USER", "ci");
    client.environment().put("TRUETAP_GRID_PASSWORD", trial.password());
    int before = stub.count("increment");
    try (CallerProcess caller = new CallerProcess(folder, client.start())) {
      caller.signal(GridCallers.GO);
      caller.awaitEnd();
      Claim said = caller.claim(seat).orElseThrow();
      int effects = stub.count("increment") - before;
      boolean passed =
          trial.cause().isEmpty()
              ? said.verdict() == Claim.Verdict.SUCCESS && effects == 1
              : said.verdict() == Claim.Verdict.NO
                  && effects == 0
                  && said.detail().contains(trial.cause());
      return new Outcome(trial.name(), said, effects, passed);
    }
  }

  /** Writes hub.crt and hub.key for 127.0.0.1, and returns a store that trusts the certificate. */
  private static Path makeCertificate(Path folder)
      throws IOException, InterruptedException, GeneralSecurityException {
    Path file = folder.resolve("hub.p12");
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "keytool").toString());
    command.addAll(List.of("-genkeypair", "-alias", "hub", "-keyalg", "RSA", "-validity", "1"));
    command.addAll(List.of("-dname", "CN=hub", "-ext", "SAN=ip:127.0.0.1"));
    command.addAll(List.of("-keystore", file.toString(), "-storepass", STORE_PASSWORD));
    Process keytool = new ProcessBuilder(command).redirectErrorStream(true).start();
    String output = keytool.inputReader().lines().collect(Collectors.joining("\n"));
    if (keytool.waitFor() != 0) {
      throw new IOException("keytool failed: " + output);
    }
    KeyStore store = KeyStore.getInstance(file.toFile(), STORE_PASSWORD.toCharArray());
    writePem(folder.resolve("hub.crt"), "CERTIFICATE", store.getCertificate("hub").getEncoded());
    writePem(
        folder.resolve("hub.key"),
        "PRIVATE KEY",
        store.getKey("hub", STORE_PASSWORD.toCharArray()).getEncoded());
    return file;
  }

  private static void writePem(Path file, String label, byte[] content) throws IOException {
    String text = Base64.getMimeEncoder().encodeToString(content);
    Files.writeString(
        file, "-----BEGIN " + label + "-----\n" + text + "\n-----END " + label + "-----\n");
  }
}
