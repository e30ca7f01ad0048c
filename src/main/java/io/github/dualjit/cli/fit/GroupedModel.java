package io.github.dualjit.cli.fit;

import io.github.dualjit.cli.data.LabelColumn;
import io.github.dualjit.expr.Functions;
import io.github.dualjit.expr.Model;
import io.github.dualjit.expr.ModelStatement;
import io.github.dualjit.expr.Structures;
import io.github.dualjit.expr.Variable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Writes a fit with groups as a model with a loop over the rows, whose Jacobian is sparse. */
final class GroupedModel {
  private GroupedModel() {}

  static Model of(Problem problem) {
    String fresh = problem.freshName("of_row_");
    Variable row = Functions.variable(fresh + "i");
    Variable rows = Functions.variable(fresh + "n");
    Map<String, Object> data = new HashMap<>();
    List<ModelStatement> above = new ArrayList<>();
    List<ModelStatement> inside = new ArrayList<>();
    for (Parameter parameter : problem.parameters()) {
      LabelColumn groups = parameter.groups();
      Variable name = Functions.variable(parameter.name());
      if (groups == null) {
        // The name may be an entry, whose array must not be declared with gaps.
        Variable own = Functions.variable(fresh + "value" + parameter.offset());
        above.add(Structures.variables(own));
        above.add(Structures.define(name, own));
      } else {
        String array = fresh + "values" + parameter.offset();
        String index = fresh + "group" + parameter.offset();
        above.add(Structures.variables(Structures.entry(array, parameter.size())));
        above.add(Structures.indices(Structures.entry(index, rows)));
        data.put(index, groups.ofRow());
        inside.add(Structures.define(name, Structures.entry(array, Structures.entry(index, row))));
      }
    }
    problem
        .columns()
        .forEach(
            (name, column) -> {
              String array = fresh + "column" + data.size();
              above.add(Structures.parameters(Structures.entry(array, rows)));
              data.put(array, column);
              inside.add(Structures.define(Functions.variable(name), Structures.entry(array, row)));
            });
    problem
        .held()
        .forEach(
            (name, value) ->
                above.add(Structures.define(Functions.variable(name), Functions.constant(value))));
    inside.add(Structures.output(problem.residual()));
    above.add(
        Structures.loop(
            Structures.range(row, 0, rows.minus(1)), inside.toArray(ModelStatement[]::new)));
    return Model.of(above).withData(data);
  }
}
