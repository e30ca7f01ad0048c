package io.github.dualjit.reader.classes;

import static io.github.dualjit.graph.Graph.NONE;
import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.ASTORE;
import static org.objectweb.asm.Opcodes.ATHROW;
import static org.objectweb.asm.Opcodes.GOTO;
import static org.objectweb.asm.Opcodes.IINC;
import static org.objectweb.asm.Opcodes.ILOAD;
import static org.objectweb.asm.Opcodes.ISTORE;

import io.github.dualjit.graph.IntList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A method's instructions, with its loops, its live locals and the places that must throw. */
public final class MethodCode {
  /** Covers the instructions from its start up to its end. One for {@code finally} has no type. */
  public record Handler(int start, int end, int position, @Nullable String type) {
    public boolean covers(int instruction) {
      return instruction >= start && instruction < end;
    }
  }

  public final List<Handler> handlers;
  public final int locals;
  public final int stack;

  private final Bytecode[] code;
  private final int[] loopEnds;
  private final BitSet joins = new BitSet();
  private final BitSet doomed = new BitSet();
  private BitSet @Nullable [] live;

  MethodCode(Bytecode[] code, List<Handler> handlers, int locals, int stack) {
    this.code = code;
    this.handlers = handlers;
    this.locals = locals;
    this.stack = stack;
    loopEnds = IntList.filled(code.length, NONE);
    for (int at = 0; at < code.length; at++) {
      for (int next : successors(at)) {
        joins.set(next, joins.get(next) || code[at].targets.length > 0);
        loopEnds[next] = next <= at ? Math.max(at, loopEnds[next]) : loopEnds[next];
      }
    }
    nestLoops();
    findDoomed();
    for (Handler handler : handlers) {
      joins.set(handler.start);
    }
  }

  /** Its length stands for having returned. */
  public int length() {
    return code.length;
  }

  public Bytecode at(int position) {
    return code[position];
  }

  /** Where control ends up if it comes here, past any jumps. */
  public int follow(int position) {
    int at = position;
    for (int hops = 0; code[at].opcode == GOTO && hops < code.length; hops++) {
      at = code[at].targets[0];
    }
    return at;
  }

  private int[] successors(int at) {
    Bytecode instruction = code[at];
    int[] next = instruction.targets.clone();
    if (instruction.goesOn()) {
      next = IntList.joined(next, new int[] {at + 1});
    }
    for (int i = 0; i < next.length && instruction.targets.length > 0; i++) {
      next[i] = follow(next[i]);
    }
    return next;
  }

  /** An inner loop's exit may be the last jump back to the outer one. */
  private void nestLoops() {
    for (int header = code.length - 1; header >= 0; header--) {
      for (int inner = header + 1; inner <= loopEnds[header]; inner++) {
        loopEnds[header] = Math.max(loopEnds[header], loopEnds[inner]);
      }
    }
  }

  private int[] successorsWithHandlers(int at) {
    int[] next = successors(at);
    for (Handler handler : handlers) {
      next = handler.covers(at) ? IntList.joined(next, new int[] {handler.position}) : next;
    }
    return next;
  }

  private void findDoomed() {
    BitSet returning = new BitSet();
    BitSet throwing = new BitSet();
    for (int before = -1; before != returning.cardinality() + throwing.cardinality(); ) {
      before = returning.cardinality() + throwing.cardinality();
      for (int at = code.length - 1; at >= 0; at--) {
        boolean returns = code[at].returns();
        boolean raises = code[at].opcode == ATHROW;
        for (int next : successorsWithHandlers(at)) {
          returns |= returning.get(next);
          raises |= throwing.get(next);
        }
        returning.set(at, returns);
        throwing.set(at, raises);
      }
    }
    doomed.or(throwing);
    doomed.andNot(returning);
  }

  /** The last instruction of the loop that begins here, or none. */
  public int loopEnd(int position) {
    return loopEnds[position];
  }

  /** Whether paths can meet here, or a {@code try} begins. */
  public boolean isJoin(int position) {
    return joins.get(position);
  }

  /** Whether the method can end from here only by throwing. */
  public boolean isDoomed(int position) {
    return doomed.get(position);
  }

  /** Whether a local may be read from here on before it is written. */
  public boolean isLive(int position, int local) {
    if (live == null) {
      live = findLive();
    }
    return position < code.length && live[position].get(local);
  }

  private BitSet[] findLive() {
    BitSet[] found = new BitSet[code.length];
    for (int at = 0; at < found.length; at++) {
      found[at] = new BitSet();
    }
    for (boolean changed = true; changed; ) {
      changed = false;
      for (int at = code.length - 1; at >= 0; at--) {
        BitSet needed = new BitSet();
        for (int next : successorsWithHandlers(at)) {
          needed.or(found[next]);
        }
        int opcode = code[at].opcode;
        if (opcode >= ISTORE && opcode <= ASTORE) {
          needed.clear(code[at].number);
        } else if ((opcode >= ILOAD && opcode <= ALOAD) || opcode == IINC) {
          needed.set(code[at].number);
        }
        changed |= !needed.equals(found[at]);
        found[at] = needed;
      }
    }
    return found;
  }
}
