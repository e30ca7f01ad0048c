package io.github.dualjit.expr;

import io.github.dualjit.binding.Binding;
import io.github.dualjit.binding.CodeForm;
import io.github.dualjit.binding.DataArray;
import io.github.dualjit.binding.ModelSource;
import io.github.dualjit.tree.Names;
import io.github.dualjit.tree.NumberText;
import io.github.dualjit.tree.ScriptPrinter;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Writes {@link Model#toString()}. */
final class ModelDescription {
  private ModelDescription() {}

  static String of(Model model) {
    CodeForm code = model.binding().code();
    if (code != null) {
      return "# a Java method of "
          + Names.list(model.binding().variableNames())
          + "\n"
          + code.listing;
    }
    return model.binding().isPlain() ? ofPlain(model) : ofStructured(model.binding());
  }

  private static String ofPlain(Model model) {
    List<String> variables = model.binding().variableNames();
    List<String> parameters = Model.names(model.parameters());
    Set<String> declared = new HashSet<>(variables);
    declared.addAll(parameters);
    return ("Model[variables=" + variables + ", parameters=" + parameters)
        + (", outputs=" + ScriptPrinter.print(Model.nodes(model.outputs()), declared) + "]");
  }

  private static String ofStructured(Binding model) {
    ModelSource source = Objects.requireNonNull(model.source());
    StringBuilder text = new StringBuilder(source.text());
    if (!model.isDeclared()
        && !(source.variables().isEmpty() && model.parameterNames().isEmpty())) {
      comment(text, "variables: " + Names.list(model.variableNames()));
      comment(text, "parameters: " + Names.list(model.parameterNames()));
    }
    for (Map.Entry<String, Object> bound : model.data().entrySet()) {
      comment(
          text,
          bound.getValue() instanceof DataArray array
              ? bound.getKey() + " has " + DataArray.describe(array.dimensions()) + " entries"
              : bound.getKey()
                  + " = "
                  + NumberText.text(((Number) bound.getValue()).doubleValue()));
    }
    return text.toString();
  }

  private static void comment(StringBuilder text, String line) {
    text.append(text.charAt(text.length() - 1) == '\n' ? "# " : "\n# ").append(line);
  }
}
