package io.github.dualjit.graph;

import io.github.dualjit.op.Instruction;
import io.github.dualjit.op.Op;
import java.util.Arrays;

/**
 * Operations in flat arrays. A node is an index, greater than those of its operands, and equal
 * nodes are stored once.
 *
 * <p>A node is looked up among the few users of its newest operand that is not a constant, which is
 * nearly always in cache. Only constants, and the users of a much-used node, go through a hash
 * table.
 */
public final class Graph {
  /** No node: a structural zero where a partial is expected. */
  public static final int NONE = -1;

  private static final int LISTED_USERS = 8;
  private static final int LARGE = 1 << 16;
  private static final Port[] PORTS = Port.values();

  private final Budget budget;
  // Operations go by number, which spares the garbage collector millions of references.
  private final OpNumbers numbers = new OpNumbers();
  private final int[][] inputs = new int[PORTS.length][0];
  private int[] ops;
  // Node n owns pool[starts[n]..starts[n + 1]): its operands, or two words of a leaf's data.
  private int[] starts;
  private int[] pool;
  // These three hold a node plus one, so that zero is empty.
  private int[] firstUser;
  private int[] nextUser;
  private int[] table = new int[64];
  private int tabled;
  private int size;

  public Graph(Budget budget, int expectedSize) {
    this.budget = budget;
    int capacity = Math.max(64, expectedSize);
    ops = new int[capacity];
    starts = new int[capacity + 1];
    pool = new int[2 * capacity];
    firstUser = new int[capacity];
    nextUser = new int[capacity];
  }

  public Budget budget() {
    return budget;
  }

  public int size() {
    return size;
  }

  public Op op(int node) {
    return numbers.op(ops[node]);
  }

  public Instruction instruction(int node) {
    return numbers.instruction(ops[node]);
  }

  /** Each operation that some node has. */
  public Op[] operations() {
    return numbers.all();
  }

  /** Whether some operation passes partials on by a rule other than a factor. */
  public boolean hasScaling() {
    boolean scales = false;
    for (Op op : operations()) {
      scales |= op.scaling() != null;
    }
    return scales;
  }

  public boolean isConstant(int node) {
    return ops[node] == OpNumbers.CONSTANT;
  }

  public boolean isLeaf(int node) {
    return ops[node] <= OpNumbers.INPUT;
  }

  public int arity(int node) {
    return isLeaf(node) ? 0 : starts[node + 1] - starts[node];
  }

  public int operand(int node, int index) {
    return pool[starts[node] + index];
  }

  public int[] operands(int node) {
    return Arrays.copyOfRange(pool, starts[node], starts[node] + arity(node));
  }

  public double value(int constant) {
    return Double.longBitsToDouble(whole(constant));
  }

  /** The value of a whole constant. */
  public long whole(int constant) {
    return (long) operand(constant, 0) << 32 | Integer.toUnsignedLong(operand(constant, 1));
  }

  public boolean isWholeConstant(int node) {
    return ops[node] == OpNumbers.WHOLE;
  }

  public boolean isInput(int node) {
    return ops[node] == OpNumbers.INPUT;
  }

  /** Whether a node is a whole number, rather than a real one or a condition. */
  public boolean isWhole(int node) {
    return isInput(node)
        ? port(node) == Port.WHOLE || port(node) == Port.SIZE
        : instruction(node).isWhole();
  }

  public boolean isFiniteConstant(int node) {
    return isConstant(node) && Double.isFinite(value(node));
  }

  public Port port(int input) {
    return PORTS[operand(input, 0)];
  }

  /** Where in its port an input stands. */
  public int position(int input) {
    return operand(input, 1);
  }

  public int constant(double value) {
    return addConstant(OpNumbers.CONSTANT, Double.doubleToLongBits(value));
  }

  public int wholeConstant(long value) {
    return addConstant(OpNumbers.WHOLE, value);
  }

  private int addConstant(int op, long bits) {
    budget.spend(1);
    return addThroughTable(op, new int[] {(int) (bits >>> 32), (int) bits});
  }

  public int input(Port port, int position) {
    budget.spend(1);
    int[] known = inputs[port.number()];
    if (position >= known.length) {
      known = Arrays.copyOf(known, Math.max(position + 1, 2 * known.length));
      inputs[port.number()] = known;
    }
    if (known[position] == 0) {
      known[position] = append(OpNumbers.INPUT, new int[] {port.number(), position}) + 1;
    }
    return known[position] - 1;
  }

  /** The node for exactly this operation. {@link Builder} simplifies first. */
  public int add(Op operation, int... operands) {
    budget.spend(1 + operands.length / 4);
    int op = numbers.numberOf(operation);
    int newest = newestOf(operands, 0, operands.length);
    int listed = newest == NONE ? LISTED_USERS : 0;
    for (int user = newest == NONE ? NONE : firstUser[newest] - 1;
        user >= 0;
        user = nextUser[user] - 1) {
      if (matches(user, op, operands)) {
        return user;
      }
      listed++;
    }
    if (listed >= LISTED_USERS) {
      return addThroughTable(op, operands);
    }
    int node = append(op, operands);
    nextUser[node] = firstUser[newest];
    firstUser[newest] = node + 1;
    return node;
  }

  private int newestOf(int[] operands, int from, int to) {
    int newest = NONE;
    for (int i = from; i < to; i++) {
      newest = operands[i] > newest && !isConstant(operands[i]) ? operands[i] : newest;
    }
    return newest;
  }

  /** Forgets the nodes from this one on, and gives back their memory if that is much. */
  public void truncate(int kept) {
    for (int node = size - 1; node >= kept; node--) {
      int newest = isLeaf(node) ? NONE : newestOf(pool, starts[node], starts[node + 1]);
      if (isInput(node)) {
        inputs[port(node).number()][position(node)] = 0;
      } else if (newest != NONE && firstUser[newest] == node + 1) {
        firstUser[newest] = nextUser[node];
        nextUser[node] = 0;
      } else {
        tabled--;
      }
    }
    size = kept;
    rebuildTable(Math.max(64, 4 * Integer.highestOneBit(tabled)));
    if (ops.length / 2 > Math.max(size, LARGE)) {
      resize(grown(size));
      pool = Arrays.copyOf(pool, grown(starts[size]));
    }
  }

  /** Swaps every operation for the form that loops compute. Both have the same name and rules. */
  void useLoopForms(Arithmetic arithmetic) {
    numbers.useLoopForms(arithmetic);
  }

  private int addThroughTable(int op, int[] operands) {
    int mask = table.length - 1;
    int slot = hash(op, operands, 0, operands.length) & mask;
    for (; table[slot] != 0; slot = (slot + 1) & mask) {
      if (matches(table[slot] - 1, op, operands)) {
        return table[slot] - 1;
      }
    }
    int node = append(op, operands);
    table[slot] = node + 1;
    if (++tabled * 2 > table.length) {
      rebuildTable(2 * table.length);
    }
    return node;
  }

  private void rebuildTable(int length) {
    int[] old = table;
    table = new int[length];
    int mask = table.length - 1;
    for (int entry : old) {
      if (entry != 0 && entry <= size) {
        int slot = hash(ops[entry - 1], pool, starts[entry - 1], starts[entry]) & mask;
        while (table[slot] != 0) {
          slot = (slot + 1) & mask;
        }
        table[slot] = entry;
      }
    }
  }

  private int hash(int op, int[] words, int from, int to) {
    long hash = op * 0x9E3779B97F4A7C15L;
    boolean swapped = commutes(op) && words[from] > words[from + 1];
    for (int i = from; i < to; i++) {
      hash = (hash + words[swapped ? from + to - 1 - i : i]) * 0x9E3779B97F4A7C15L;
      hash ^= hash >>> 32;
    }
    return (int) hash;
  }

  private boolean commutes(int op) {
    Instruction instruction = numbers.instruction(op);
    return instruction == Instruction.ADD || instruction == Instruction.MULTIPLY;
  }

  private boolean matches(int node, int op, int[] operands) {
    int from = starts[node];
    if (ops[node] != op || starts[node + 1] - from != operands.length) {
      return false;
    }
    for (int i = 0; i < operands.length; i++) {
      if (pool[from + i] != operands[i]) {
        return commutes(op) && pool[from] == operands[1] && pool[from + 1] == operands[0];
      }
    }
    return true;
  }

  private int append(int op, int[] operands) {
    int from = starts[size];
    // A long sum is as large as the additions that it stands for.
    budget.checkSize(Math.max(size + 1L, (from + (long) operands.length) / 3));
    if (size == ops.length) {
      resize(grown(size));
    }
    if (from + operands.length > pool.length) {
      pool = Arrays.copyOf(pool, grown(from + operands.length));
    }
    for (int i = 0; i < operands.length; i++) {
      pool[from + i] = operands[i];
    }
    ops[size] = op;
    starts[size + 1] = from + operands.length;
    return size++;
  }

  private void resize(int capacity) {
    ops = Arrays.copyOf(ops, capacity);
    starts = Arrays.copyOf(starts, capacity + 1);
    firstUser = Arrays.copyOf(firstUser, capacity);
    nextUser = Arrays.copyOf(nextUser, capacity);
  }

  // Doubling a huge graph would leave hundreds of megabytes unused.
  private static int grown(int length) {
    return length + (length < 1 << 20 ? length : length / 3);
  }
}
