package dev.truetap.internal.grid;

import com.fasterxml.jackson.databind.JsonNode;
import dev.truetap.internal.contract.Failure;
import dev.truetap.internal.dispatch.Call;
import dev.truetap.internal.io.Printable;
import dev.truetap.internal.io.PrivateFiles;
import dev.truetap.internal.operation.AppOperations;
import dev.truetap.internal.operation.DiagnosticOperations;
import dev.truetap.internal.operation.Operation;
import dev.truetap.internal.operation.SimulatorOperations;
import dev.truetap.internal.time.Deadline;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** The client's side of files: apps and media go to the Mac once, and a video comes back. */
final class FileTransfer {
  /** How long one piece may keep failing. */
  private static final Duration PIECE_TIME = Duration.ofSeconds(30);

  private final GridLease lease;

  /** Where the video that is being recorded belongs. */
  private volatile @Nullable Path video;

  FileTransfer(GridLease lease) {
    this.lease = lease;
  }

  /** The operation with the digest of an upload in place of each of its files. */
  Operation.Mutation uploadFor(Operation.Mutation operation, Duration allowance)
      throws InterruptedException {
    if (operation instanceof AppOperations.Install install) {
      return new AppOperations.Install(upload(install.bundle(), allowance));
    }
    if (operation instanceof SimulatorOperations.AddMedia media) {
      List<Path> digests = new ArrayList<>();
      for (Path file : media.files()) {
        digests.add(upload(file, allowance));
      }
      return new SimulatorOperations.AddMedia(digests);
    }
    if (operation instanceof DiagnosticOperations.StartVideo start) {
      Path file = start.file().toAbsolutePath();
      if (Files.exists(file) || !Files.isWritable(PrivateFiles.parent(file))) {
        throw Failure.badInput(
            "The video needs a new file in a writable folder, not "
                + Printable.of(file.toString())
                + ".");
      }
    }
    return operation;
  }

  /** Notes a video that has begun, and fetches one that has ended. */
  void after(Operation.Mutation operation, Call call, Duration allowance)
      throws InterruptedException {
    if (operation instanceof DiagnosticOperations.StartVideo start) {
      video = start.file().toAbsolutePath();
    } else if (operation instanceof DiagnosticOperations.StopVideo) {
      fetchVideo(allowance).ifPresent(call::warn);
    }
  }

  /** Fetches a video that is still being recorded, which the Mac stops for that. */
  void finish(Duration allowance) {
    try {
      fetchVideo(allowance).ifPresent(LoggerFactory.getLogger(FileTransfer.class)::warn);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  /** Returns why it could not. */
  private Optional<String> fetchVideo(Duration allowance) throws InterruptedException {
    Path file = video;
    video = null;
    if (file == null) {
      return Optional.empty();
    }
    try (OutputStream out = Files.newOutputStream(file, StandardOpenOption.CREATE_NEW)) {
      long offset = 0;
      byte[] bytes;
      do {
        bytes = ask("video", new Hop.Piece("", offset, new byte[0]), allowance).binaryValue();
        out.write(bytes);
        offset += bytes.length;
      } while (bytes.length > 0);
      return Optional.empty();
    } catch (IOException | Failure e) {
      return Optional.of("The video did not come back whole to " + file + ": " + e.getMessage());
    }
  }

  private Path upload(Path file, Duration allowance) throws InterruptedException {
    try {
      Path archive = Files.createTempFile("truetap-upload", ".zip");
      try (InputStream in = Files.newInputStream(UploadStore.pack(file, archive))) {
        String digest = UploadStore.digest(archive);
        long offset = 0;
        // The first piece is empty, and only asks whether the Mac has the file already.
        byte[] bytes = new byte[0];
        while (!ask("upload", new Hop.Piece(digest, offset, bytes), allowance).asBoolean()) {
          if (bytes.length == 0 && offset > 0) {
            throw new IOException("the Mac did not keep it");
          }
          offset += bytes.length;
          bytes = in.readNBytes(Hop.PIECE_BYTES);
        }
        return Path.of("/", digest);
      } finally {
        Files.delete(archive);
      }
    } catch (IOException | UncheckedIOException e) {
      throw Failure.badInput(
          Printable.of(file + " cannot be uploaded: " + e.getMessage(), 500) + ".");
    }
  }

  private JsonNode ask(String route, Hop.Piece piece, Duration allowance)
      throws InterruptedException {
    return lease.insist(route, piece, Deadline.after(PIECE_TIME), allowance);
  }
}
