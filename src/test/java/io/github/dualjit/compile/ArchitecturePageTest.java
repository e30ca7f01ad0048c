package io.github.dualjit.compile;

import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.dualjit.binding.Binding;
import io.github.dualjit.binding.Models;
import io.github.dualjit.bytecode.Emission;
import io.github.dualjit.derive.BlockSlopes;
import io.github.dualjit.derive.RoutineReverse;
import io.github.dualjit.expr.Model;
import io.github.dualjit.graph.Arithmetic;
import io.github.dualjit.graph.Budget;
import io.github.dualjit.graph.Builder;
import io.github.dualjit.graph.Graph;
import io.github.dualjit.graph.Port;
import io.github.dualjit.program.Program;
import io.github.dualjit.program.ProgramPrinter;
import io.github.dualjit.routine.Loading;
import io.github.dualjit.routine.Routine;
import io.github.dualjit.routine.ScriptLoader;
import io.github.dualjit.text.Formula;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The listings on the architecture page are what the compiler's printers give. */
class ArchitecturePageTest {
  private static final String TEXT = "var a; param t[n]; sum(i = 0..n-1, (a*t[i] - 1)^2)";

  static Map<String, String> listings() {
    Model model = Formula.parse(TEXT);
    Binding binding = Models.binding(model);
    Builder builder = new Builder(new Graph(Budget.unlimited(), 0), Arithmetic.of(false, null));
    Routine routine =
        ScriptLoader.load(
            binding.script(),
            builder,
            null,
            new Loading(Program.SCALARS, false, 1, new BlockSlopes(false)));
    Backends backends =
        new Backends(
            Settings.STANDARD, Tuning.STANDARD, new Emission(Emission.LONGEST_METHOD, false, null));
    RoutineCompilation code =
        new RoutineCompilation(backends, binding, Sweep.GRADIENT, false, Budget.unlimited());
    String both = RoutineReverse.of(routine, false, Port.FIRST_OUTPUT, false).routine().toString();
    String program = ProgramPrinter.print(code.sections.layout.sections);
    return Map.of(
        "script", model.toString(),
        "routine", routine.toString(),
        "adjoint", both.substring(routine.toString().length()),
        "fused", code.derived.toString(),
        "program",
            Stream.of(program.split("called step \\d+\n", -1))
                .filter(step -> step.contains("independent") && step.contains("square"))
                .findFirst()
                .orElseThrow()
                .stripIndent());
  }

  @Test
  void eachFormIsListedAsItIs() throws IOException {
    String page = Files.readString(Path.of("docs/architecture.md")).replace("\r\n", "\n");
    listings()
        .forEach(
            (form, listing) -> {
              String expected =
                  "<!-- form: "
                      + form
                      + " -->\n```\n"
                      + listing.stripTrailing().stripIndent()
                      + "\n```";
              assertTrue(page.contains(expected), expected);
            });
  }
}
