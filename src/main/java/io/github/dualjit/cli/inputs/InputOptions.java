package io.github.dualjit.cli.inputs;

import io.github.dualjit.cli.common.Assignments;
import io.github.dualjit.cli.common.FormulaSource;
import io.github.dualjit.cli.data.TableOptions;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** A mixin for the inputs that are not variables. */
public final class InputOptions {
  @Option(
      names = "--param",
      paramLabel = "NAME=VALUE,...",
      description = "Inputs that are held fixed, and get no derivative; sizes too.")
  private List<String> parameters = new ArrayList<>();

  @Option(
      names = "--data",
      paramLabel = "[NAME=]FILE",
      description =
          "A table or JSON with the data that the model declares; - is standard input. With"
              + " NAME=, the whole file is that array.")
  List<String> files = new ArrayList<>();

  @Mixin TableOptions tables = new TableOptions();

  Assignments parameters() {
    return Assignments.parse("--param", parameters);
  }

  void check(FormulaSource formula) {
    long piped = files.stream().filter(file -> file.equals("-") || file.endsWith("=-")).count();
    if (piped + (formula.readsStandardInput() ? 1 : 0) > 1) {
      throw new IllegalArgumentException("only one --data or --file can be standard input");
    }
    if (files.isEmpty() && tables.areGiven()) {
      throw new IllegalArgumentException(
          "--column, --separator, --decimal and --skip say how to read --data, but there is none");
    }
  }
}
