package io.github.dualjit.program;

import static io.github.dualjit.graph.Graph.NONE;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;

/**
 * Lists steps for a person to read, even if they are not valid. {@code %3} is line 3 of its step,
 * and {@code a9} is array 9. Called steps follow those that run in order.
 */
public final class ProgramPrinter {
  private static final List<String> ARRAYS =
      List.of(
          "point",
          "vector",
          "first",
          "second",
          "parameters",
          "scalars",
          "registers",
          "work",
          "wholes");

  private final List<Step> steps;
  private final StringBuilder text = new StringBuilder();

  private ProgramPrinter(List<Step> steps) {
    this.steps = new ArrayList<>(steps);
  }

  public static String print(List<Step> steps) {
    ProgramPrinter printer = new ProgramPrinter(steps);
    for (int s = 0; s < printer.steps.size(); s++) {
      printer.text.append(s < steps.size() ? "step " : "called step ").append(s).append('\n');
      printer.printLines(printer.steps.get(s).lines());
    }
    return printer.text.toString();
  }

  /** One line, without its own number. */
  static String print(Line line) {
    String value = valueOf(line);
    return value.isEmpty() ? statementOf(line) : value;
  }

  private void printLines(List<Line> lines) {
    for (int i = 0, depth = 1; i < lines.size(); i++) {
      Line line = lines.get(i);
      if (line instanceof Line.End || line instanceof Line.Else) {
        depth = Math.max(1, depth - 1);
      }
      text.append("  ".repeat(depth)).append(valueOf(line).isEmpty() ? "" : name(i) + " = ");
      text.append(print(line));
      if (line instanceof Line.Call call) {
        text.append(" step ").append(steps.size());
        steps.add(call.step());
      }
      text.append('\n');
      if (line instanceof Line.Loop || line instanceof Line.If || line instanceof Line.Else) {
        depth++;
      }
    }
  }

  /** Empty for a line that has no value. */
  private static String valueOf(Line line) {
    if (line instanceof Line.Constant constant) {
      return String.valueOf(constant.value());
    } else if (line instanceof Line.Whole whole) {
      return String.valueOf(whole.value());
    } else if (line instanceof Line.Compute compute) {
      return operation(compute.op().name(), compute.operands());
    } else if (line instanceof Line.Load load) {
      return typed(load.element()) + element(load.array(), load.at());
    } else if (line instanceof Line.Variable variable) {
      return "variable " + name(variable.initial());
    } else if (line instanceof Line.Read read) {
      return "read " + name(read.variable());
    } else if (line instanceof Line.Loop loop) {
      return "for " + name(loop.from()) + " until " + name(loop.to()) + " " + word(loop.order());
    } else if (line instanceof Line.Reduce reduce) {
      return (word(reduce.reduction()) + " of " + name(reduce.count()))
          + (" from " + element(reduce.array(), reduce.from()));
    } else if (line instanceof Line.Dot dot) {
      return ("sum of " + name(dot.count()) + " from " + element(dot.left(), dot.leftFrom()))
          + (" times " + element(dot.right(), dot.rightFrom()));
    }
    return "";
  }

  private static String statementOf(Line line) {
    if (line instanceof Line.Store store) {
      return (typed(store.element()) + element(store.array(), store.at()))
          + (" := " + name(store.value()));
    } else if (line instanceof Line.AddTo add) {
      return element(add.array(), add.at()) + " += " + name(add.value());
    } else if (line instanceof Line.Clear clear) {
      return "clear " + array(clear.array());
    } else if (line instanceof Line.Assign assign) {
      return name(assign.variable()) + " := " + name(assign.value());
    } else if (line instanceof Line.Accumulate sum) {
      return name(sum.variable()) + " += " + name(sum.value());
    } else if (line instanceof Line.If branch) {
      return "if " + name(branch.condition());
    } else if (line instanceof Line.Break exit) {
      return "break if " + name(exit.condition());
    } else if (line instanceof Line.Block block) {
      StringJoiner call = new StringJoiner(", ", block.op().name() + "(", ")");
      for (int argument : block.arguments()) {
        call.add(array(argument));
      }
      return array(block.result()) + " := " + call + " for " + name(block.count());
    } else if (line instanceof Line.Copy copy) {
      return ("copy " + name(copy.count()) + " from " + element(copy.source(), copy.from()))
          + (" to " + element(copy.target(), copy.to()));
    }
    return line instanceof Line.Call ? "call" : line instanceof Line.Else ? "else" : "end";
  }

  private static String operation(String op, int[] operands) {
    if (operands.length == 2 && !Character.isLetter(op.charAt(0))) {
      return name(operands[0]) + " " + op + " " + name(operands[1]);
    }
    StringJoiner call = new StringJoiner(", ", op + "(", ")");
    for (int operand : operands) {
      call.add(name(operand));
    }
    return call.toString();
  }

  private static String element(int array, Address at) {
    StringJoiner index = new StringJoiner(" + ", "[", "]");
    if (at.base() != NONE) {
      index.add(name(at.base()));
    }
    if (at.index() != NONE) {
      index.add((at.stride() == 1 ? "" : at.stride() + "*") + name(at.index()));
    }
    if (at.offset() != 0 || (at.base() == NONE && at.index() == NONE)) {
      index.add(String.valueOf(at.offset()));
    }
    Address.Row row = at.row();
    if (row == null) {
      return array(array) + index;
    }
    String chosen = array(array) + (row.isNested() ? "[" + name(row.number()) + "]" : "");
    return row.spare() == NONE
        ? chosen + index
        : "(" + name(row.number()) + " < 0 ? " + array(row.spare()) + " : " + chosen + ")" + index;
  }

  private static String typed(Element element) {
    return element == Element.REAL ? "" : word(element) + " ";
  }

  private static String word(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT).replace('_', ' ');
  }

  private static String array(int number) {
    return number >= 0 && number < ARRAYS.size() ? ARRAYS.get(number) : "a" + number;
  }

  private static String name(int line) {
    return "%" + line;
  }
}
