package io.github.dualjit.cli;

import io.github.dualjit.expr.Model;

/** What the commands call outputs and their derivatives. */
final class Labels {
  private Labels() {}

  /** Either f, or f1, f2 and so on. */
  static String output(Model model, int output) {
    return model.outputCount() == 1 ? "f" : "f" + (output + 1);
  }

  static String variable(Model model, int variable) {
    return model.variables().get(variable).name();
  }

  static String first(Model model, int output, int variable) {
    return "d" + output(model, output) + "/d" + variable(model, variable);
  }

  static String second(Model model, int output, int row, int column) {
    return "d2"
        + output(model, output)
        + "/d"
        + variable(model, column)
        + " d"
        + variable(model, row);
  }
}
