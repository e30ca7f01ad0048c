package io.github.dualjit.cli.fit;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.CREATE_NEW;

import io.github.dualjit.cli.common.FileFaults;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.UUID;

/**
 * Where a plot or a table goes. It is checked before the fit, and then written whole or not at all.
 */
final class OutputFile {
  /** Writes what the file is to hold. */
  interface Contents {
    void writeTo(Writer out) throws IOException;
  }

  private final String option;
  private final String name;
  private final Path target;

  OutputFile(String option, String name, String extension, List<String> inputs) {
    this.option = option;
    this.name = name;
    Path path = Path.of(name).toAbsolutePath();
    try {
      target = Files.exists(path) ? path.toRealPath() : path;
      for (String input : inputs) {
        if (Files.exists(target)
            && Files.exists(Path.of(input))
            && Files.isSameFile(target, Path.of(input))) {
          throw refusal("is an input of this fit, and would be overwritten");
        }
      }
    } catch (IOException e) {
      throw FileFaults.cannot("write", name, e);
    }
    // This also saves a data file that comes on standard input, or that follows --plot by mistake.
    if (!name.toLowerCase(Locale.ROOT).endsWith("." + extension)) {
      throw refusal("does not end in ." + extension + ", which is what it would hold");
    }
    if (Files.exists(target) && !Files.isRegularFile(target)) {
      throw refusal("is not an ordinary file");
    }
    Path folder = target.resolveSibling("");
    if (!Files.isDirectory(folder)) {
      throw refusal("is in a folder that does not exist");
    }
    if (!Files.isWritable(Files.exists(target) ? target : folder)) {
      throw refusal("cannot be written: permission denied");
    }
  }

  private IllegalArgumentException refusal(String cause) {
    return new IllegalArgumentException(option + ": '" + name + "' " + cause);
  }

  void write(Contents contents) {
    // Not Files.createTempFile, whose file only its owner could read.
    Path draft = target.resolveSibling(".dualjit-" + UUID.randomUUID() + ".tmp");
    try {
      try {
        try (Writer out = Files.newBufferedWriter(draft, CREATE_NEW)) {
          contents.writeTo(out);
        }
        Files.move(draft, target, ATOMIC_MOVE);
      } finally {
        Files.deleteIfExists(draft);
      }
    } catch (IOException e) {
      throw FileFaults.cannot("write", name, e);
    }
  }
}
