package io.github.dualjit.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertFalse;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Any options, formula and data give results or a clear refusal. */
public final class CommandFuzzer {
  /** None of these names a file, so that no mutation reads or writes one. */
  private static final Pattern OPTION =
      Pattern.compile(
          "--(json|errors|hessian|bytecode|(start|at|param|bounds|sigma|sigma-of|column|loss"
              + "|loss-scale|confidence|precision|strategy|nan-mode|backend|separator|decimal"
              + "|date-order|skip)=.*)");

  private static final Pattern UNCLEAR =
      Pattern.compile("internal error|out of memory|For input string|dualjit: null|\\bjava\\.");

  private static final String TAKES_JSON =
      "var w[d]; param X[n, d], T[m, 1, 2], k; index to[n]"
          + "; k*sum(i = 0..n-1, X[i, 0]*w[to[i]]) + sum(i = 0..m-1, T[i, 0, 1])";

  private CommandFuzzer() {}

  /** Takes a line for the command, each option and the formula, then {@code <} and the data. */
  public static void check(byte[] input) {
    String[] parts = new String(input, UTF_8).split("\n<\n", 2);
    List<String> lines = parts[0].lines().toList();
    if (lines.size() < 2 || !lines.get(0).matches("fit|minimize|eval|explain")) {
      return;
    }
    String command = lines.get(0);
    List<String> arguments = new ArrayList<>(List.of(command));
    lines.stream().filter(OPTION.asMatchPredicate()).forEach(arguments::add);
    if (command.equals("fit") || command.equals("minimize")) {
      arguments.add("--max-iterations=30");
    }
    if (command.equals("fit")) {
      arguments.addAll(List.of("--", "-"));
    } else {
      arguments.addAll(parts.length == 2 ? List.of("--data=-", "--") : List.of("--"));
    }
    arguments.add(lines.get(lines.size() - 1));
    run(arguments, parts.length == 2 ? parts[1].getBytes(UTF_8) : new byte[0]);
  }

  public static void checkJson(byte[] input) {
    run(List.of("eval", TAKES_JSON, "--at=w=1", "--data=-", "--json"), input);
  }

  private static void run(List<String> arguments, byte[] data) {
    Run run = Run.withInput(data, arguments.toArray(new String[0]));
    assertFalse(UNCLEAR.matcher(run.err()).find(), run.err());
    if (run.status() == 2) {
      run.assertRefused("dualjit: ");
    } else if (arguments.contains("--json")) {
      run.json();
    }
  }
}
