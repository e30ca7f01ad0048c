package io.github.dualjit.reader;

import static io.github.dualjit.graph.Graph.NONE;
import static org.objectweb.asm.Opcodes.ATHROW;
import static org.objectweb.asm.Opcodes.DCMPG;
import static org.objectweb.asm.Opcodes.DCMPL;
import static org.objectweb.asm.Opcodes.DRETURN;
import static org.objectweb.asm.Opcodes.FCMPG;
import static org.objectweb.asm.Opcodes.FCMPL;
import static org.objectweb.asm.Opcodes.GOTO;
import static org.objectweb.asm.Opcodes.IFEQ;
import static org.objectweb.asm.Opcodes.IFGE;
import static org.objectweb.asm.Opcodes.IFGT;
import static org.objectweb.asm.Opcodes.IFLE;
import static org.objectweb.asm.Opcodes.IFLT;
import static org.objectweb.asm.Opcodes.IFNE;
import static org.objectweb.asm.Opcodes.IFNONNULL;
import static org.objectweb.asm.Opcodes.IFNULL;
import static org.objectweb.asm.Opcodes.IF_ACMPEQ;
import static org.objectweb.asm.Opcodes.IF_ACMPNE;
import static org.objectweb.asm.Opcodes.IF_ICMPEQ;
import static org.objectweb.asm.Opcodes.JSR;
import static org.objectweb.asm.Opcodes.LCMP;
import static org.objectweb.asm.Opcodes.LOOKUPSWITCH;
import static org.objectweb.asm.Opcodes.LRETURN;
import static org.objectweb.asm.Opcodes.RETURN;

import io.github.dualjit.reader.classes.Bytecode;
import io.github.dualjit.reader.classes.Callee;
import io.github.dualjit.reader.classes.MethodCode;
import io.github.dualjit.reader.classes.Unreadable;
import io.github.dualjit.tree.Interrupts;
import java.util.function.IntUnaryOperator;

/** Runs a method's paths, and does the instructions that decide where they go. */
final class Runner {
  static final String TOO_DEEP =
      "the calls go too deep, as a recursion does whose depth depends on x; write it as a loop";

  private static final int DEEPEST = 2000;

  private final Reading reading;
  private final Guards guards;
  private final Emitter emitter;
  private final Stepper stepper;

  Runner(Reading reading) {
    this.reading = reading;
    guards = reading.guards;
    emitter = reading.emitter;
    stepper = new Stepper(reading);
  }

  /** Takes one value for each argument, the receiver first. */
  Val call(Callee method, Val... arguments) {
    Frame caller = reading.frame;
    Frame frame = new Frame(method, caller);
    int guard = emitter.guard;
    State start = new State(frame.code, guard);
    int receivers = method.isStatic() ? 0 : 1;
    for (int i = 0, slot = 0; i < arguments.length; i++) {
      start.slots[slot] = arguments[i];
      slot += i < receivers ? 1 : method.parameters.get(i - receivers).getSize();
    }
    reading.frame = frame;
    reading.latest = frame.trace();
    try {
      if (frame.depth > DEEPEST) {
        throw reading.refusal(TOO_DEEP, 0);
      }
      Region all = new Region(reading, frame, NONE);
      run(all, start);
      State returned = all.exits.get(frame.code.length());
      if (returned == null) {
        throw PathEnd.INSTANCE;
      }
      return returned.pop();
    } finally {
      reading.frame = caller;
      emitter.guard = guard;
    }
  }

  /**
   * Runs a path, and all that it leads to, until they leave the region or come back to its start.
   */
  void run(Region region, State start) {
    Frame frame = region.frame;
    region.begin(start);
    for (State state = region.next(); state != null; state = region.next()) {
      frame.position = state.position;
      emitter.guard = state.guard;
      try {
        if (state.position != region.header
            && frame.code.loopEnd(state.position) != NONE
            && !endsHere(state, frame)) {
          new LoopReader(reading, region, state).read();
        } else {
          advance(region, state);
        }
      } catch (PathEnd end) {
        region.bury(state.guard);
      } catch (Exceptions.Thrown thrown) {
        state.top = frame.code.locals;
        state.push(thrown.exception);
        state.position = reading.exceptions.handlerFor(thrown, frame);
        region.add(state);
      } catch (Unreadable e) {
        throw reading.refusal(String.valueOf(e.getMessage()), 0);
      }
    }
  }

  /** A path that must throw fails at once, so that its message is never built. */
  private boolean endsHere(State state, Frame frame) {
    for (MethodCode.Handler handler : frame.code.handlers) {
      if (handler.start() == state.position) {
        frame.tries.put(handler.start(), new Frame.Entered(state.guard, emitter.body));
      }
    }
    return frame.code.isDoomed(state.position) && !reading.exceptions.mayBeCaught();
  }

  private void advance(Region region, State state) {
    Frame frame = region.frame;
    for (boolean hasJumped = true; ; ) {
      frame.position = state.position;
      if (hasJumped && endsHere(state, frame)) {
        throw reading.exceptions.fail();
      }
      count();
      int nodes = reading.graph.size();
      int next = step(region, state, frame.code.at(state.position));
      if (reading.graph.size() > nodes) {
        reading.lines.note(reading.graph.size() - 1, reading.place());
      }
      hasJumped =
          next != state.position + 1 || frame.code.isJoin(next) || next == frame.code.length();
      state.position = next;
      if (hasJumped && !region.isFree(next)) {
        region.add(state);
        return;
      }
    }
  }

  private void count() {
    Interrupts.poll(reading.reader.instructions);
    if (++reading.reader.instructions > MethodReader.MOST_INSTRUCTIONS) {
      throw reading.reader.tooLong(
          "reading stops after "
              + MethodReader.MOST_INSTRUCTIONS
              + " instructions; do what does not depend on x beforehand",
          reading.cause("", 0).trace());
    }
  }

  /** Returns where the path goes on. Other paths that it has led to are in the region. */
  private int step(Region region, State state, Bytecode instruction) {
    int opcode = instruction.opcode;
    MethodCode code = region.frame.code;
    if (opcode == GOTO) {
      return code.follow(instruction.targets[0]);
    } else if (opcode == LOOKUPSWITCH) {
      return select(region, state, instruction);
    } else if (instruction.targets.length > 0) {
      return branch(region, state, state.position, condition(state, opcode));
    } else if (opcode >= LCMP && opcode <= DCMPG) {
      return compare(region, state, opcode);
    } else if (opcode == ATHROW) {
      throw reading.exceptions.raise(state.pop());
    } else if (instruction.returns()) {
      Val result =
          opcode == RETURN
              ? Val.Mark.VOID
              : state.pop(opcode == LRETURN || opcode == DRETURN ? 2 : 1);
      state.top = code.locals;
      state.push(result);
      return code.length();
    }
    stepper.step(state, instruction, region.frame.method.owner);
    return state.position + 1;
  }

  private int condition(State state, int opcode) {
    Val b = opcode >= IF_ICMPEQ && opcode <= IF_ACMPNE ? state.pop() : Val.ZERO;
    Val a = state.pop();
    return switch (opcode) {
      case IFNULL -> reading.references.isNull(a);
      case IFNONNULL -> guards.not(reading.references.isNull(a));
      case IF_ACMPEQ -> reading.references.areSame(a, b);
      case IF_ACMPNE -> guards.not(reading.references.areSame(a, b));
      case JSR -> throw new Unreadable("the class file is older than JDK 7's", "compile it again");
      default -> wholesJump(opcode >= IF_ICMPEQ ? opcode - IF_ICMPEQ + IFEQ : opcode, a, b);
    };
  }

  private int wholesJump(int opcode, Val a, Val b) {
    return switch (opcode) {
      case IFEQ -> reading.ints.equal(a, b);
      case IFNE -> guards.not(reading.ints.equal(a, b));
      case IFLT -> reading.ints.less(a, b);
      case IFGE -> guards.not(reading.ints.less(a, b));
      case IFGT -> reading.ints.less(b, a);
      default -> guards.not(reading.ints.less(b, a));
    };
  }

  /** The jump after a comparison is taken with it, so that the two make one condition. */
  private int compare(Region region, State state, int opcode) {
    int size = opcode == FCMPL || opcode == FCMPG ? 1 : 2;
    Val b = state.pop(size);
    Val a = state.pop(size);
    int unordered = opcode == FCMPL || opcode == DCMPL ? -1 : 1;
    IntUnaryOperator jumps =
        jump ->
            opcode == LCMP ? wholesJump(jump, a, b) : reading.reals.jumps(jump, unordered, a, b);
    int next = state.position + 1;
    int jump = region.frame.code.at(next).opcode;
    if (jump >= IFEQ && jump <= IFLE) {
      return branch(region, state, next, jumps.applyAsInt(jump));
    }
    Val otherwise = reading.choices.truth(jumps.applyAsInt(IFGT));
    state.push(reading.choices.choose(jumps.applyAsInt(IFLT), new Val.Whole(-1), otherwise));
    return next;
  }

  private int branch(Region region, State state, int position, int condition) {
    MethodCode code = region.frame.code;
    int target = code.follow(code.at(position).targets[0]);
    int next = code.follow(position + 1);
    int jumps = condition;
    Region.Test test = region.test;
    if (test != null && region.isWhole(state) && region.holds(target) != region.holds(next)) {
      jumps =
          region.holds(target)
              ? test.stays(position, jumps)
              : guards.not(test.stays(position, guards.not(jumps)));
    }
    return fork(region, state, jumps, target) ? next : target;
  }

  /** Sends a path to a target where a guard holds, and returns whether some of it is left. */
  private boolean fork(Region region, State state, int jumps, int target) {
    int taken = guards.and(state.guard, jumps);
    if (taken != Guards.NEVER && taken != state.guard) {
      State other = state.copy();
      other.guard = taken;
      other.position = target;
      region.add(other);
      state.guard = guards.and(state.guard, guards.not(jumps));
      emitter.guard = state.guard;
      return true;
    }
    return taken == Guards.NEVER;
  }

  private int select(Region region, State state, Bytecode instruction) {
    int[] keys = instruction.operand(int[].class);
    Val key = state.pop();
    int arm = 0;
    while (arm < keys.length
        && fork(
            region,
            state,
            reading.ints.equal(key, new Val.Whole(keys[arm])),
            region.frame.code.follow(instruction.targets[arm]))) {
      arm++;
    }
    return region.frame.code.follow(instruction.targets[arm]);
  }
}
