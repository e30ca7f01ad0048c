package io.github.dualjit.binding;

import io.github.dualjit.tree.Node;
import java.util.List;

/**
 * A model as plain trees, in which all real data are inputs.
 *
 * @param parameters the scalar ones, and then each entry of each {@code param} array in the order
 *     declared
 */
public record WrittenOut(List<Node> outputs, List<String> variables, List<String> parameters) {}
