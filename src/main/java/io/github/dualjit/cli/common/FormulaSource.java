package io.github.dualjit.cli.common;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.dualjit.expr.Limits;
import io.github.dualjit.expr.Model;
import io.github.dualjit.text.Formula;
import io.github.dualjit.text.FormulaException;
import io.github.dualjit.text.FormulaParser;
import io.github.dualjit.tree.Names;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** A mixin for the formula: the last positional argument, or {@code --file}. */
public final class FormulaSource {
  private static final int MOST_BYTES = 4 * Limits.standard().textLength();

  @Parameters(
      index = "0+",
      arity = "0..1",
      paramLabel = "FORMULA",
      description = "The formula, in quotes.")
  private @Nullable String text;

  @Option(
      names = "--file",
      paramLabel = "PATH",
      description = "Read the formula from a file; - is standard input.")
  private @Nullable String file;

  private @Nullable String contents;

  public boolean readsStandardInput() {
    return "-".equals(file);
  }

  /** The formula's text. A file is read only once. */
  public String text(Terminal terminal) {
    if (file == null) {
      if (text == null) {
        throw new IllegalArgumentException("expected a formula, in quotes or with --file PATH");
      }
      return text;
    }
    if (text != null) {
      throw new IllegalArgumentException(
          "expected a formula or --file, but got both --file and " + Names.quote(text));
    }
    if (contents == null) {
      contents = decode(read(file, terminal));
    }
    return contents;
  }

  /** Runs a parse of the text, with warnings shown and the file named in an error. */
  public Model parse(Terminal terminal, Function<FormulaParser, Model> parse) {
    try {
      return parse.apply(Formula.parser().withWarnings(terminal::warn));
    } catch (FormulaException e) {
      if (file == null) {
        throw e;
      }
      String read = text(terminal);
      boolean garbled = read.indexOf('\uFFFD') >= 0 || read.indexOf('\0') >= 0;
      throw new IllegalArgumentException(
          ((readsStandardInput() ? "standard input" : file) + ": " + e.getMessage())
              + (garbled
                  ? "\nThe file is not UTF-8, nor UTF-16 with a byte-order mark; save it as UTF-8."
                  : ""),
          e);
    }
  }

  private byte[] read(String path, Terminal terminal) {
    try (InputStream in =
        readsStandardInput() ? terminal.in() : Files.newInputStream(Path.of(path))) {
      byte[] bytes = in.readNBytes(MOST_BYTES + 1);
      if (bytes.length > MOST_BYTES) {
        throw new IllegalArgumentException(
            path + " is too long: the textLength limit is " + Limits.standard().textLength());
      }
      return bytes;
    } catch (IOException e) {
      throw FileFaults.cannot("read", path, e);
    }
  }

  /** Bytes that are not UTF-8 do no harm in a comment, and the parser points to them elsewhere. */
  private static String decode(byte[] bytes) {
    int mark = bytes.length < 2 ? 0 : (bytes[0] & 0xFF) << 8 | (bytes[1] & 0xFF);
    return new String(bytes, mark == 0xFEFF || mark == 0xFFFE ? UTF_16 : UTF_8);
  }
}
