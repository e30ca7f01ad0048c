package io.github.dualjit.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.gson.GsonBuilder;
import com.google.gson.JsonObject;
import com.google.gson.Strictness;
import io.github.dualjit.cli.common.Terminal;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.util.List;
import java.util.function.ToIntFunction;

/** What one run of the program, in this process, came to. */
public record Run(int status, String out, String err) {
  public static Run of(String... arguments) {
    return withInput(new byte[0], arguments);
  }

  public static Run withInput(byte[] input, String... arguments) {
    return capture(input, false, terminal -> Main.run(List.of(arguments), terminal));
  }

  public static Run capture(byte[] input, boolean interactive, ToIntFunction<Terminal> program) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    int status =
        program.applyAsInt(Terminal.of(new ByteArrayInputStream(input), out, err, interactive));
    return new Run(status, text(out), text(err));
  }

  private static String text(ByteArrayOutputStream stream) {
    return stream.toString(UTF_8).replace(System.lineSeparator(), "\n");
  }

  /** The output, which must be strict JSON. */
  public JsonObject json() {
    assertFalse(out.isEmpty(), err);
    return new GsonBuilder()
        .setStrictness(Strictness.STRICT)
        .create()
        .fromJson(out, JsonObject.class);
  }

  /** Asserts exit status 2, no results, no stack trace, and a message with each fragment. */
  public void assertRefused(String... fragments) {
    assertEquals(2, status, toString());
    assertEquals("", out);
    assertFalse(err.contains("Exception") || err.contains("\tat "), err);
    for (String fragment : fragments) {
      assertTrue(err.contains(fragment), err);
    }
  }
}
