package io.github.dualjit.cli.inputs;

import io.github.dualjit.binding.DataArray;
import io.github.dualjit.binding.Models;
import io.github.dualjit.cli.common.Assignments;
import io.github.dualjit.cli.common.FormulaSource;
import io.github.dualjit.cli.common.Terminal;
import io.github.dualjit.expr.Model;
import io.github.dualjit.tree.Names;
import io.github.dualjit.tree.Statement.Declare;
import io.github.dualjit.tree.Statement.Role;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A formula, and what the command line gives its inputs. */
public final class Inputs {
  /** Its declared data is bound, as far as it was given. */
  public final Model model;

  /** Empty if no point was asked for. */
  public final double[] x;

  /** For {@code withParameters}. A model with declarations holds its own. */
  public final double[] parameters;

  private Inputs(Model model, double[] x, double[] parameters) {
    this.model = model;
    this.x = x;
    this.parameters = parameters;
  }

  /** Requires a value for every input. The variables' come from {@code option}. */
  public static Inputs atPoint(
      FormulaSource formula,
      String option,
      List<String> point,
      InputOptions options,
      Terminal terminal) {
    options.check(formula);
    Reading reading = new Reading(formula, terminal);
    Assignments given = Assignments.parse(option, point);
    Assignments fixed = options.parameters();
    Model model;
    try {
      model = reading.closed(given.names(), fixed.names());
    } catch (IllegalArgumentException notAsListed) {
      // The text may declare its own inputs, or one name may stand for a whole array.
      model = reading.survey(given, fixed);
      if (!Models.binding(model).isDeclared()) {
        List<String> used = Models.binding(model).variableNames();
        given = given.spreadOver(used);
        fixed = fixed.spreadOver(used);
        model = closeFree(reading, used, given, fixed);
      }
    }
    reading.showWarnings();
    if (!Models.binding(model).isDeclared()) {
      refuseFiles(options);
      return new Inputs(model, given.values(), fixed.values());
    }
    Model bound = DeclaredData.bind(model, options, true, terminal);
    return new Inputs(bound, variables(bound, given), new double[0]);
  }

  /** Binds what is given, and lets the rest be. */
  public static Inputs withoutPoint(
      FormulaSource formula, InputOptions options, Terminal terminal) {
    options.check(formula);
    String text = formula.text(terminal);
    Assignments fixed = options.parameters();
    Model model = formula.parse(terminal, parser -> parser.parse(text, fixed.names()));
    if (Models.binding(model).isDeclared()) {
      model = DeclaredData.bind(model, options, false, terminal);
    } else {
      refuseFiles(options);
      List<String> used = Models.binding(model).variableNames();
      List<String> held = new ArrayList<>(fixed.spreadOver(used).names());
      held.retainAll(new HashSet<>(used));
      model = model.parameterize(held.toArray(String[]::new));
    }
    return new Inputs(model, new double[0], new double[0]);
  }

  private static Model closeFree(
      Reading reading, List<String> used, Assignments given, Assignments fixed) {
    try {
      return reading.closed(given.names(), fixed.names());
    } catch (IllegalArgumentException fault) {
      Set<String> missing = new LinkedHashSet<>(used);
      given.names().forEach(missing::remove);
      fixed.names().forEach(missing::remove);
      if (missing.isEmpty()) {
        throw fault;
      }
      throw new IllegalArgumentException(
          fault.getMessage() + "\nThere is " + given.lacks(missing), fault);
    }
  }

  private static void refuseFiles(InputOptions options) {
    if (!options.files.isEmpty()) {
      throw new IllegalArgumentException(
          "--data needs a formula that declares its inputs, as in 'var m; param y[n]; sum(i ="
              + " 0..n-1, (y[i] - m)^2)'; to fit an equation to each row, use dualjit fit");
    }
  }

  private static double[] variables(Model model, Assignments given) {
    Map<String, Declare> declared = Models.binding(model).declarations();
    List<String> variables =
        declared.values().stream().filter(d -> d.role() == Role.VAR).map(Declare::name).toList();
    Set<String> missing = new LinkedHashSet<>(variables);
    for (String name : given.stems()) {
      if (!missing.remove(name)) {
        throw given.fault(
            Names.quote(name)
                + (declared.containsKey(name)
                    ? " is held fixed, so it belongs in --param or --data"
                    : " is not declared" + Names.suggestion(name, variables))
                + ("; the variables are " + Names.list(variables)));
      }
    }
    missing.removeIf(name -> DataArray.entries(model.dimensionsOf(name)) == 0);
    if (!missing.isEmpty()) {
      throw new IllegalArgumentException("there is " + given.lacks(missing));
    }
    double[] x = new double[model.variableCount()];
    for (String name : given.stems()) {
      double[] entries = given.entries(name, model.dimensionsOf(name));
      System.arraycopy(entries, 0, x, model.offsetOf(name), entries.length);
    }
    return x;
  }
}
