package io.github.dualjit.cli.common;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;

/** Words a failed read or write. Java's own message is often just the path. */
public final class FileFaults {
  private FileFaults() {}

  /** The bad-input error "cannot read PATH: no such file or folder", for any verb. */
  public static IllegalArgumentException cannot(String verb, Object path, IOException fault) {
    return new IllegalArgumentException(
        "cannot " + verb + " " + path + ": " + reason(fault), fault);
  }

  private static String reason(IOException fault) {
    if (fault instanceof NoSuchFileException) {
      return "no such file or folder";
    }
    if (fault instanceof AccessDeniedException) {
      return "permission denied";
    }
    String reason =
        fault instanceof FileSystemException known ? known.getReason() : fault.getMessage();
    return reason == null ? fault.toString() : reason;
  }
}
