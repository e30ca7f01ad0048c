package io.github.dualjit.cli.data;

import io.github.dualjit.cli.common.FileFaults;
import io.github.dualjit.cli.common.Terminal;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Locale;
import java.util.regex.Pattern;

/** A data file that has been read, and not yet understood. */
public final class DataBytes {
  private static final int MOST_BYTES = 1_000_000_000;
  private static final int BYTES_SNIFFED = 4096;
  private static final Pattern JSON_START = Pattern.compile("\\s*+(\\{\\s*+[\"}]|\\[\\s*+[\\[{])");

  /** What messages call the file. */
  public final String name;

  final byte[] bytes;

  private DataBytes(String name, byte[] bytes) {
    this.name = name;
    this.bytes = bytes;
  }

  /** The path {@code -} is standard input. */
  public static DataBytes read(String path, Terminal terminal) {
    boolean isPiped = path.equals("-");
    String name = isPiped ? "standard input" : path;
    try (InputStream in = isPiped ? terminal.in() : Files.newInputStream(Path.of(path))) {
      byte[] bytes = in.readNBytes(MOST_BYTES + 1);
      if (bytes.length > MOST_BYTES) {
        throw new IllegalArgumentException(name + " is too long: the limit is 1 GB");
      }
      return new DataBytes(name, bytes);
    } catch (IOException e) {
      throw FileFaults.cannot("read", name, e);
    }
  }

  /** By its name or, since a pipe has none, by how it starts. */
  public boolean isJson() {
    byte[] start = Arrays.copyOf(bytes, Math.min(bytes.length, BYTES_SNIFFED));
    return name.toLowerCase(Locale.ROOT).endsWith(".json")
        || JSON_START.matcher(DataText.decode(name, start).text()).lookingAt();
  }
}
