package io.github.dualjit.cli.common;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.dualjit.cli.Run;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.junit.jupiter.api.Test;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

class RunnerTest {
  @Command(name = "echo")
  static final class Echo implements Subcommand {
    @Parameters(index = "0")
    String data;

    @Mixin FormulaSource formula = new FormulaSource();

    @Option(names = "--json")
    boolean json;

    @Override
    public int run(Terminal terminal) {
      if (data.equals("huge")) {
        throw new OutOfMemoryError();
      }
      terminal.out().print(data + "|" + formula.text(terminal) + "|" + json);
      return SUCCESS;
    }
  }

  private static Run echo(String... arguments) {
    return Run.capture(
        new byte[0], false, terminal -> Runner.run(new Echo(), List.of(arguments), terminal));
  }

  @Test
  void aFormulaMayLookLikeAnOptionOrAnArgumentFile() {
    for (String formula :
        List.of("-x^2", "-h", "-h*2", "--x", "-1", "@pom.xml", "-θ", "${user.home}", "%s")) {
      assertEquals(new Run(0, "-|" + formula + "|true", ""), echo("-", formula, "--json"));
      assertEquals(new Run(0, "a|" + formula + "|true", ""), echo("--json", "a", formula));
    }
  }

  @Test
  void usageFaultsNameTheirCause() {
    echo("a", "--jsno", "x").assertRefused("unknown option '--jsno'", "did you mean --json?");
    echo("a", "x", "+", "y").assertRefused("unexpected argument '+'", "dualjit echo --help");
    echo("a").assertRefused("expected a formula");
    echo("a", "x", "--file", "f").assertRefused("both");
    echo("a", "--file", "no-such-file").assertRefused("cannot read no-such-file: no such file");
    echo("a", "x\uFFFD").assertRefused("UTF-8 locale");
    echo("huge").assertRefused("out of memory", "-Xmx");
  }

  @Test
  void helpGoesToStandardOutput() {
    assertTrue(echo("--help").out().startsWith("Usage: dualjit echo"));
    assertEquals(echo("--help"), echo("-h"));
  }

  @Test
  void aFailedWriteIsNotASuccess() {
    OutputStream full =
        new OutputStream() {
          @Override
          public void write(int oneByte) throws IOException {
            throw new IOException("No space left on device");
          }
        };
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    Terminal terminal = Terminal.of(InputStream.nullInputStream(), full, err, false);
    assertEquals(2, Runner.run(new Echo(), List.of("a", "x"), terminal));
    assertTrue(err.toString(StandardCharsets.UTF_8).contains("No space left"));
  }
}
