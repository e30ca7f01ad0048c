package io.github.dualjit.interpreter;

import static io.github.dualjit.graph.Graph.NONE;

import io.github.dualjit.graph.IntList;
import io.github.dualjit.op.Instruction;
import io.github.dualjit.program.Address;
import io.github.dualjit.program.Element;
import io.github.dualjit.program.Line;
import io.github.dualjit.program.Outline;
import io.github.dualjit.program.Step;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** Turns the lines of one step into instructions. Each value has a register of its own. */
final class StepTranslator {
  /** A built-in instruction reads this many adjacent arguments, whatever its arity. */
  private static final int FEWEST_ARGUMENTS = 3;

  private final TapeWriter tape;
  private final Outline outline;
  private final int[] registers;
  private final int arguments;
  private final int firstFree;
  // For each open loop or branch, its line and the jump that leaves it.
  private final IntList openLines = new IntList();
  private final IntList exits = new IntList();
  private int next;

  /** Begins a step whose registers are those from {@code firstRegister}. */
  StepTranslator(TapeWriter tape, Step step, int firstRegister) {
    this.tape = tape;
    outline = new Outline(step);
    registers = new int[outline.size()];
    int used = firstRegister;
    int firstConstant = tape.constantCount();
    for (int i = 0; i < registers.length; i++) {
      if (outline.line(i) instanceof Line.Constant constant) {
        tape.addConstant(constant.value());
        registers[i] = used++;
      }
    }
    if (used > firstRegister) {
      tape.emit(Tape.CONSTANTS, firstRegister, firstConstant, used - firstRegister);
    }
    int most = FEWEST_ARGUMENTS;
    for (int i = 0; i < registers.length; i++) {
      most = Math.max(most, outline.inputs(i).length);
      if (outline.hasValue(i) && !(outline.line(i) instanceof Line.Constant)) {
        registers[i] = used++;
      }
      if (outline.isConstant(i) && outline.isWhole(i)) {
        long value = ((Line.Whole) outline.line(i)).value();
        tape.emit(Tape.WHOLE_CONSTANT, registers[i], (int) (value >> 32), (int) value);
      }
    }
    arguments = used;
    firstFree = used + most;
    tape.need(Registers.Counts.ofScalars(firstFree));
  }

  int firstFreeRegister() {
    return firstFree;
  }

  /** Returns the step that is called, or null at the end of this one. */
  @Nullable Step translateToNextCall() {
    while (next < outline.size()) {
      int i = next++;
      if (translateStraight(i)) {
        continue;
      }
      if (outline.line(i) instanceof Line.Call call) {
        return call.step();
      }
      translateControl(i);
    }
    return null;
  }

  /** Returns whether the line is one after which the next always runs. */
  private boolean translateStraight(int i) {
    Line line = outline.line(i);
    if (outline.isConstant(i)) {
      return true;
    } else if (line instanceof Line.Compute compute) {
      compute(compute, registers[i]);
    } else if (line instanceof Line.Load load) {
      int opcode = load.element() == Element.REAL ? Tape.LOAD : Tape.LOAD_WHOLE;
      access(opcode, registers[i], load.array(), load.at());
    } else if (line instanceof Line.Store store) {
      int opcode = store.element() == Element.REAL ? Tape.STORE : Tape.STORE_WHOLE;
      access(opcode, registers[store.value()], store.array(), store.at());
    } else if (line instanceof Line.AddTo add) {
      access(Tape.ADD_TO, registers[add.value()], add.array(), add.at());
    } else if (line instanceof Line.Variable || line instanceof Line.Read) {
      move(registers[i], outline.inputs(i)[0]);
    } else if (line instanceof Line.Assign assign) {
      move(registers[assign.variable()], assign.value());
    } else if (line instanceof Line.Accumulate sum) {
      int total = registers[sum.variable()];
      tape.emit(Tape.ADD, total, total, registers[sum.value()]);
    } else {
      Line bulk = inRegisters(line);
      if (bulk == null) {
        return false;
      }
      tape.emit(Tape.BULK, registers[i], tape.placeOf(bulk), 0);
    }
    return true;
  }

  /** A line that goes through many elements, or null for any other. */
  private @Nullable Line inRegisters(Line line) {
    if (line instanceof Line.Block block) {
      return new Line.Block(
          block.op(), block.arguments(), block.result(), registers[block.count()]);
    } else if (line instanceof Line.Copy copy) {
      Address from = inRegisters(copy.from());
      return new Line.Copy(
          copy.source(), from, copy.target(), inRegisters(copy.to()), registers[copy.count()]);
    } else if (line instanceof Line.Reduce reduce) {
      Address from = inRegisters(reduce.from());
      return new Line.Reduce(reduce.reduction(), reduce.array(), from, registers[reduce.count()]);
    } else if (line instanceof Line.Dot dot) {
      return new Line.Dot(
          dot.left(),
          inRegisters(dot.leftFrom()),
          dot.right(),
          inRegisters(dot.rightFrom()),
          registers[dot.count()]);
    }
    return line instanceof Line.Clear ? line : null;
  }

  private Address inRegisters(Address at) {
    int base = at.base() == NONE ? Registers.ZERO : registers[at.base()];
    int index = at.index() == NONE ? Registers.ZERO : registers[at.index()];
    return new Address(at.offset(), base, at.stride(), index);
  }

  private void access(int opcode, int register, int array, Address at) {
    if (at.isFixed() && (opcode == Tape.LOAD || opcode == Tape.STORE)) {
      tape.emit(
          opcode == Tape.LOAD ? Tape.LOAD_FIXED : Tape.STORE_FIXED, register, array, at.offset());
    } else {
      tape.emit(opcode, register, array, tape.placeOf(inRegisters(at)));
    }
  }

  private void move(int target, int line) {
    tape.emit(outline.isWhole(line) ? Tape.WHOLE_MOVE : Tape.MOVE, target, registers[line], 0);
  }

  private void compute(Line.Compute line, int target) {
    int[] operands = line.operands();
    int first = registers[operands[0]];
    int opcode = opcodeOf(line.op().instruction());
    if (opcode == Tape.WHOLE_MOVE_IF) {
      move(target, operands[2]);
      tape.emit(opcode, target, first, registers[operands[1]]);
    } else if (opcode < Tape.CALL || opcode > Tape.WHOLE_CALL) {
      tape.emit(opcode, target, first, registers[operands[operands.length - 1]]);
    } else {
      for (int k = 0; operands.length > 1 && k < operands.length; k++) {
        move(arguments + k, operands[k]);
      }
      tape.emit(opcode, target, operands.length == 1 ? first : arguments, tape.placeOf(line.op()));
    }
    if (opcode == Tape.CALL) {
      // Links a static method now, so that the first call allocates nothing.
      line.op().code().target();
    }
  }

  private int opcodeOf(Instruction instruction) {
    return switch (instruction) {
      case ADD -> Tape.ADD;
      case SUBTRACT -> Tape.SUBTRACT;
      case MULTIPLY, SQUARE -> Tape.MULTIPLY;
      case DIVIDE -> Tape.DIVIDE;
      case NEGATE -> Tape.NEGATE;
      case PLUS_ZERO -> Tape.PLUS_ZERO;
      case CALL -> Tape.CALL;
      case FUSED -> tape.single ? Tape.FUSED_FLOATS : Tape.BUILT_IN;
      case WHOLE_CALL -> Tape.WHOLE_CALL;
      case WHOLE_ADD -> Tape.WHOLE_ADD;
      case WHOLE_SUBTRACT -> Tape.WHOLE_SUBTRACT;
      case WHOLE_MULTIPLY -> Tape.WHOLE_MULTIPLY;
      case WHOLE_LESS -> Tape.WHOLE_LESS;
      case WHOLE_EQUAL -> Tape.WHOLE_EQUAL;
      case WHOLE_SELECT -> Tape.WHOLE_MOVE_IF;
      case TO_REAL -> Tape.TO_REAL;
      case WHOLE_FROM_REAL -> Tape.FROM_REAL;
      default -> Tape.BUILT_IN;
    };
  }

  private void translateControl(int i) {
    Line line = outline.line(i);
    if (line instanceof Line.Loop loop) {
      beginLoop(i, loop);
    } else if (line instanceof Line.If branch) {
      open(i, tape.emit(Tape.JUMP_UNLESS, NONE, registers[branch.condition()], 0));
    } else if (line instanceof Line.Break last) {
      int exit = tape.emit(Tape.JUMP_IF, NONE, registers[last.condition()], 0);
      close();
      tape.land(exit);
      next++;
    } else if (line instanceof Line.Else) {
      int exit = tape.emit(Tape.JUMP, NONE, 0, 0);
      close();
      open(i, exit);
    } else {
      close();
    }
  }

  private void beginLoop(int i, Line.Loop loop) {
    if (loop.order() == Line.Order.DESCENDING) {
      move(registers[i], loop.to());
      open(i, tape.emit(Tape.PREVIOUS, NONE, registers[i], registers[loop.from()]));
      return;
    }
    BulkLoop bulk = BulkLoop.of(outline, i);
    if (bulk != null) {
      tape.emit(Tape.BULK_LOOP, tape.placeOf(bulk), registers[loop.from()], registers[loop.to()]);
      next = outline.end(i) + 1;
      return;
    }
    int exit = tape.emit(Tape.JUMP_UNLESS_LESS, NONE, registers[loop.from()], registers[loop.to()]);
    if (loop.order() == Line.Order.INDEPENDENT) {
      translateIndependent(i, loop);
      tape.land(exit);
      next = outline.end(i) + 1;
    } else {
      move(registers[i], loop.from());
      open(i, exit);
    }
  }

  /** What is the same for every index runs once, and the rest in strips or else one at a time. */
  private void translateIndependent(int index, Line.Loop loop) {
    BitSet varying = new BitSet();
    varying.set(index);
    for (int i = index + 1; i < outline.end(index); i++) {
      boolean varies = !outline.hasValue(i);
      for (int input : outline.inputs(i)) {
        varies |= varying.get(input);
      }
      varying.set(i, varies);
      if (!varies) {
        translateStraight(i);
      }
    }
    StripPlanner planner = new StripPlanner(outline, index, varying, registers);
    int exit = tape.emit(Tape.STRIPS, NONE, tape.placeOf(planner.plan(tape.single)), 0);
    tape.need(planner.counts());
    move(registers[index], loop.from());
    int body = tape.here();
    for (int i = varying.nextSetBit(index + 1); i >= 0; i = varying.nextSetBit(i + 1)) {
      translateStraight(i);
    }
    tape.emit(Tape.NEXT, body, registers[index], registers[loop.to()]);
    tape.land(exit);
  }

  private void open(int line, int exit) {
    openLines.add(line);
    exits.add(exit);
  }

  private void close() {
    int opening = openLines.removeLast();
    int exit = exits.removeLast();
    if (outline.line(opening) instanceof Line.Loop loop) {
      if (loop.order() == Line.Order.DESCENDING) {
        tape.emit(Tape.JUMP, exit, 0, 0);
      } else {
        // The body follows the test and the move that starts the index.
        tape.emit(Tape.NEXT, exit + 2 * Tape.WORDS, registers[opening], registers[loop.to()]);
      }
    }
    tape.land(exit);
  }
}
