package io.github.dualjit.reader;

import static org.objectweb.asm.Opcodes.ACONST_NULL;
import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.ANEWARRAY;
import static org.objectweb.asm.Opcodes.ARRAYLENGTH;
import static org.objectweb.asm.Opcodes.ASTORE;
import static org.objectweb.asm.Opcodes.BIPUSH;
import static org.objectweb.asm.Opcodes.CHECKCAST;
import static org.objectweb.asm.Opcodes.DCONST_0;
import static org.objectweb.asm.Opcodes.DCONST_1;
import static org.objectweb.asm.Opcodes.DUP;
import static org.objectweb.asm.Opcodes.FCONST_0;
import static org.objectweb.asm.Opcodes.I2B;
import static org.objectweb.asm.Opcodes.I2L;
import static org.objectweb.asm.Opcodes.I2S;
import static org.objectweb.asm.Opcodes.IADD;
import static org.objectweb.asm.Opcodes.IALOAD;
import static org.objectweb.asm.Opcodes.IASTORE;
import static org.objectweb.asm.Opcodes.ICONST_0;
import static org.objectweb.asm.Opcodes.ICONST_M1;
import static org.objectweb.asm.Opcodes.IDIV;
import static org.objectweb.asm.Opcodes.IINC;
import static org.objectweb.asm.Opcodes.ILOAD;
import static org.objectweb.asm.Opcodes.IMUL;
import static org.objectweb.asm.Opcodes.INEG;
import static org.objectweb.asm.Opcodes.INSTANCEOF;
import static org.objectweb.asm.Opcodes.INVOKEDYNAMIC;
import static org.objectweb.asm.Opcodes.INVOKESPECIAL;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.IREM;
import static org.objectweb.asm.Opcodes.ISHL;
import static org.objectweb.asm.Opcodes.ISTORE;
import static org.objectweb.asm.Opcodes.ISUB;
import static org.objectweb.asm.Opcodes.IUSHR;
import static org.objectweb.asm.Opcodes.LCONST_0;
import static org.objectweb.asm.Opcodes.LCONST_1;
import static org.objectweb.asm.Opcodes.LDC;
import static org.objectweb.asm.Opcodes.LXOR;
import static org.objectweb.asm.Opcodes.MULTIANEWARRAY;
import static org.objectweb.asm.Opcodes.NEW;
import static org.objectweb.asm.Opcodes.NEWARRAY;
import static org.objectweb.asm.Opcodes.POP;
import static org.objectweb.asm.Opcodes.POP2;
import static org.objectweb.asm.Opcodes.PUTFIELD;
import static org.objectweb.asm.Opcodes.PUTSTATIC;
import static org.objectweb.asm.Opcodes.SALOAD;
import static org.objectweb.asm.Opcodes.SASTORE;
import static org.objectweb.asm.Opcodes.SIPUSH;
import static org.objectweb.asm.Opcodes.SWAP;
import static org.objectweb.asm.Opcodes.T_BOOLEAN;

import io.github.dualjit.op.Ops;
import io.github.dualjit.reader.classes.Bytecode;
import io.github.dualjit.reader.classes.Callee;
import io.github.dualjit.reader.classes.Classes;
import io.github.dualjit.reader.classes.FieldSlot;
import io.github.dualjit.reader.classes.Unreadable;
import java.util.List;
import org.objectweb.asm.Type;

/** Does the instructions after which a path goes straight on. */
final class Stepper {
  // In the order in which families of opcodes have them.
  private static final List<Class<?>> TYPES =
      List.of(
          int.class,
          long.class,
          float.class,
          double.class,
          Object.class,
          byte.class,
          char.class,
          short.class);

  private static final List<Class<?>> NEW_ARRAYS =
      List.of(
          boolean[].class,
          char[].class,
          float[].class,
          double[].class,
          byte[].class,
          short[].class,
          int[].class,
          long[].class);

  private final Reading reading;
  private final WholeArithmetic ints;
  private final RealArithmetic reals;
  private final ArrayMaker arrays;
  private final CallSites sites;

  Stepper(Reading reading) {
    this.reading = reading;
    ints = reading.ints;
    reals = reading.reals;
    arrays = new ArrayMaker(reading);
    sites = new CallSites(reading);
  }

  private static int sizeOf(Class<?> type) {
    return type == long.class || type == double.class ? 2 : 1;
  }

  void step(State state, Bytecode instruction, Class<?> user) {
    int opcode = instruction.opcode;
    if (opcode <= LDC) {
      constant(state, instruction, user);
    } else if (opcode <= ALOAD) {
      state.push(
          reading.choices.resolve(state.slots[instruction.number]),
          sizeOf(TYPES.get(opcode - ILOAD)));
    } else if (opcode <= SALOAD) {
      Class<?> type = TYPES.get(opcode - IALOAD);
      Val subscript = state.pop();
      state.push(reading.entries.get(state.pop(), subscript, type), sizeOf(type));
    } else if (opcode <= ASTORE) {
      state.slots[instruction.number] = state.pop(sizeOf(TYPES.get(opcode - ISTORE)));
    } else if (opcode <= SASTORE) {
      Val value = state.pop(sizeOf(TYPES.get(opcode - IASTORE)));
      Val subscript = state.pop();
      reading.entries.put(state.pop(), subscript, value);
    } else if (opcode <= SWAP) {
      shuffle(state, opcode);
    } else if (opcode <= LXOR) {
      arithmetic(state, opcode);
    } else if (opcode == IINC) {
      Val step = new Val.Whole(instruction.operand(Integer.class));
      state.slots[instruction.number] =
          ints.apply(IADD, false, state.slots[instruction.number], step);
    } else if (opcode <= I2S) {
      convert(state, opcode);
    } else if (opcode <= PUTFIELD) {
      field(state, instruction, user);
    } else if (opcode <= INVOKEDYNAMIC) {
      invoke(state, instruction, user);
    } else {
      object(state, instruction, user);
    }
  }

  private void constant(State state, Bytecode instruction, Class<?> user) {
    int opcode = instruction.opcode;
    Object value = instruction.operand;
    if (opcode == ACONST_NULL) {
      state.push(Val.Mark.NULL);
    } else if (opcode >= ICONST_M1 && opcode <= LCONST_1) {
      state.push(
          new Val.Whole(opcode - (opcode < LCONST_0 ? ICONST_0 : LCONST_0)),
          opcode < LCONST_0 ? 1 : 2);
    } else if (opcode >= FCONST_0 && opcode <= DCONST_1) {
      state.push(
          new Val.Real(opcode - (opcode < DCONST_0 ? FCONST_0 : DCONST_0)),
          opcode < DCONST_0 ? 1 : 2);
    } else if (opcode == BIPUSH || opcode == SIPUSH) {
      state.push(new Val.Whole(instruction.number));
    } else if (value instanceof Number) {
      state.push(Val.unboxed(value), value instanceof Long || value instanceof Double ? 2 : 1);
    } else if (value instanceof String text) {
      state.push(reading.heap.wrap(text.intern()));
    } else if (value instanceof Type type && type.getSort() != Type.METHOD) {
      state.push(reading.heap.wrap(Classes.of(type, user)));
    } else if (opcode == LDC) {
      throw new Unreadable(
          "the method has a constant that javac does not write", "compile it with javac");
    }
  }

  private static void shuffle(State state, int opcode) {
    if (opcode == SWAP) {
      state.duplicate(1, 1);
      state.pop();
    } else if (opcode <= POP2) {
      state.pop(opcode - POP + 1);
    } else {
      state.duplicate(1 + (opcode - DUP) / 3, (opcode - DUP) % 3);
    }
  }

  private void arithmetic(State state, int opcode) {
    int offset = opcode < ISHL ? (opcode - IADD) % 4 : (opcode - ISHL) % 2;
    int family = opcode - offset;
    Class<?> type = TYPES.get(offset);
    int size = sizeOf(type);
    Val b = state.pop(family >= ISHL && family <= IUSHR ? 1 : size);
    Val a = family == INEG ? Val.ZERO : state.pop(size);
    if (Val.isReal(type)) {
      Val result =
          switch (family) {
            case IADD -> reals.apply(Ops.ADD, a, b);
            case ISUB -> reals.apply(Ops.SUBTRACT, a, b);
            case IMUL -> reals.apply(Ops.MULTIPLY, a, b);
            case IDIV -> reals.apply(Ops.DIVIDE, a, b);
            case IREM -> reals.remainder(a, b);
            default -> reals.apply(Ops.NEGATE, b);
          };
      state.push(type == float.class && family < IREM ? reals.toFloat(result) : result, size);
      return;
    }
    if (family == IDIV || family == IREM) {
      reading.exceptions.check(ints.equal(b, Val.ZERO), ArithmeticException.class);
    }
    state.push(ints.apply(family == INEG ? ISUB : family, size == 2, a, b), size);
  }

  private void convert(State state, int opcode) {
    if (opcode >= I2B) {
      state.push(ints.narrow(state.pop(), TYPES.get(opcode - I2B + TYPES.indexOf(byte.class))));
      return;
    }
    int from = (opcode - I2L) / 3;
    int to = (opcode - I2L) % 3;
    Class<?> source = TYPES.get(from);
    Class<?> target = TYPES.get(to < from ? to : to + 1);
    state.push(reading.boxes.convert(state.pop(sizeOf(source)), source, target), sizeOf(target));
  }

  private void field(State state, Bytecode instruction, Class<?> user) {
    int opcode = instruction.opcode;
    Bytecode.Member member = instruction.operand(Bytecode.Member.class);
    if (instruction.resolved == null) {
      instruction.resolved =
          reading.classes.field(
              Classes.named(member.owner(), user), member.name(), opcode <= PUTSTATIC);
    }
    if (!(instruction.resolved instanceof FieldSlot field)) {
      throw new Unreadable("the field " + member.name() + " is hidden", "do without it");
    }
    int size = sizeOf(field.type);
    Val value = opcode == PUTSTATIC || opcode == PUTFIELD ? state.pop(size) : null;
    Val holder = opcode <= PUTSTATIC ? reading.heap.holderOf(field) : state.pop();
    if (value == null) {
      state.push(reading.fields.get(holder, field), size);
    } else {
      reading.fields.put(holder, field, value);
    }
  }

  private static Val[] popArguments(State state, List<Type> parameters, int receivers) {
    Val[] arguments = new Val[receivers + parameters.size()];
    for (int i = arguments.length - 1; i >= 0; i--) {
      arguments[i] = state.pop(i < receivers ? 1 : parameters.get(i - receivers).getSize());
    }
    return arguments;
  }

  private void invoke(State state, Bytecode instruction, Class<?> user) {
    int opcode = instruction.opcode;
    if (opcode == INVOKEDYNAMIC) {
      String descriptor = instruction.operand(Bytecode.Site.class).descriptor();
      Val[] arguments = popArguments(state, List.of(Type.getArgumentTypes(descriptor)), 0);
      state.push(
          sites.call(instruction, user, arguments), Type.getReturnType(descriptor).getSize());
      return;
    }
    if (instruction.resolved == null) {
      Bytecode.Member member = instruction.operand(Bytecode.Member.class);
      instruction.resolved =
          reading.classes.method(
              Classes.named(member.owner(), user), member.name(), member.descriptor());
    }
    Callee method = (Callee) instruction.resolved;
    Val[] arguments = popArguments(state, method.parameters, opcode == INVOKESTATIC ? 0 : 1);
    Val result =
        opcode == INVOKESTATIC || opcode == INVOKESPECIAL
            ? reading.calls.call(method, arguments)
            : reading.calls.dispatch(method, arguments);
    if (method.isConstructor() && result != Val.Mark.VOID) {
      state.replace(arguments[0], result);
    }
    state.push(result, method.result.getSize());
  }

  private void object(State state, Bytecode instruction, Class<?> user) {
    if (instruction.resolved == null && instruction.operand instanceof String name) {
      instruction.resolved = Classes.named(name, user);
    }
    Class<?> type = instruction.resolved instanceof Class<?> named ? named : Object.class;
    switch (instruction.opcode) {
      case NEW -> state.push(reading.calls.allocate(type));
      case NEWARRAY ->
          state.push(arrays.blank(NEW_ARRAYS.get(instruction.number - T_BOOLEAN), state.pop()));
      case ANEWARRAY -> state.push(arrays.blank(type.arrayType(), state.pop()));
      case MULTIANEWARRAY ->
          state.push(arrays.nested(type, popArguments(state, List.of(), instruction.number), 0));
      case ARRAYLENGTH -> state.push(reading.entries.length(state.pop()));
      case INSTANCEOF ->
          state.push(reading.choices.truth(reading.references.isInstance(state.pop(), type)));
      case CHECKCAST -> cast(state.slots[state.top - 1], type);
      default -> state.pop(); // a monitor, which one thread does not need
    }
  }

  private void cast(Val reference, Class<?> type) {
    if (!(reference instanceof Val.Unknown)) {
      int fits =
          reading.guards.or(
              reading.references.isInstance(reference, type), reading.references.isNull(reference));
      reading.exceptions.check(reading.guards.not(fits), ClassCastException.class);
    }
  }
}
