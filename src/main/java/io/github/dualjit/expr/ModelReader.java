package io.github.dualjit.expr;

import io.github.dualjit.binding.Binding;
import io.github.dualjit.binding.DataArray;
import io.github.dualjit.binding.ModelSource;
import io.github.dualjit.op.JavaWholes;
import io.github.dualjit.op.Op;
import io.github.dualjit.op.Ops;
import io.github.dualjit.op.Quantization;
import io.github.dualjit.op.UserOps;
import io.github.dualjit.routine.Listing;
import io.github.dualjit.syntax.ModelText;
import io.github.dualjit.tree.Caps;
import io.github.dualjit.tree.Interrupts;
import io.github.dualjit.tree.Names;
import io.github.dualjit.tree.Node;
import io.github.dualjit.tree.Precedence;
import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InvalidObjectException;
import java.io.ObjectInputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;

/**
 * Reads the format that {@link SerialModel} describes. No count in a stream is trusted: memory
 * grows only as the data arrives.
 */
final class ModelReader {
  private final ObjectInputStream objects;
  private final CRC32 checksum = new CRC32();
  private final DataInputStream in;
  private final List<Node> nodes = new ArrayList<>();
  private final List<Op> operations = new ArrayList<>();
  private final List<UserOps> functions = new ArrayList<>();

  ModelReader(ObjectInputStream objects) {
    this.objects = objects;
    in = new DataInputStream(new CheckedInputStream(objects, checksum));
  }

  Model read() throws IOException, ClassNotFoundException {
    int version = in.readInt();
    if (version < 1 || version > 3) {
      throw malformed("format version 1, 2 or 3", version);
    }
    if (version == 3) {
      return readCode();
    }
    if (version == 1 || readTag(SerialModel.TEXT) == SerialModel.TREES) {
      Model model = readTrees();
      Map<String, Object> data = version == 1 ? Map.of() : readData();
      readChecksum();
      return withData(model, data);
    }
    String text = readText();
    boolean isClosed = readTag(1) == 1;
    List<String> variables = readNames();
    List<String> parameters = readNames();
    String[] parameterized = readNames().toArray(new String[0]);
    Map<String, Op> called = new LinkedHashMap<>();
    for (int left = readCount(); left > 0; left--) {
      Op op = readOperation();
      if (!(op.key() instanceof UserOps.Key)) {
        throw malformed("a user's function", op);
      }
      called.put(op.name(), op);
    }
    Map<String, Object> data = readData();
    // A short text can ask for much work, so a damaged one is not parsed.
    readChecksum();
    ModelSource source =
        new ModelSource(text, variables, parameters, isClosed, called, Caps.STANDARD);
    Model model = new Model(ModelText.read(source, null));
    return withData(parameterized.length == 0 ? model : model.parameterize(parameterized), data);
  }

  private Model readCode() throws IOException, ClassNotFoundException {
    int[] words = arrayOf(StoredData.read(in)).wholes();
    for (int left = readCount(); left > 0; left--) {
      operations.add(readTag(1) == 1 ? readWholeOperation() : readOperation());
    }
    Listing listing = new Listing(words, operations, readNames());
    Map<String, DataArray> arrays = new LinkedHashMap<>();
    for (Map.Entry<String, Object> stored : readData().entrySet()) {
      arrays.put(stored.getKey(), arrayOf(stored.getValue()));
    }
    List<String> variables = readTag(1) == 1 ? readNames() : null;
    List<String> parameters = readNames();
    Limits limits = Limits.standard().withIterations(in.readInt()).withTape(in.readLong());
    Map<String, Object> data = readData();
    readChecksum();
    return withData(
        new Model(Binding.ofCode(listing, arrays, variables, parameters, limits.caps())), data);
  }

  private static DataArray arrayOf(Object stored) throws IOException {
    if (stored instanceof DataArray array) {
      return array;
    }
    throw malformed("an array", stored);
  }

  private Op readWholeOperation() throws IOException {
    String name = readText();
    for (Op op : JavaWholes.operations()) {
      if (op.name().equals(name)) {
        return op;
      }
    }
    throw malformed("a known operation", Names.quote(name));
  }

  private static Model withData(Model model, Map<String, Object> data) {
    return data.isEmpty() ? model : model.withData(data);
  }

  private Map<String, Object> readData() throws IOException {
    Map<String, Object> data = new LinkedHashMap<>();
    for (int left = readCount(); left > 0; left--) {
      data.put(readText(), StoredData.read(in));
    }
    return data;
  }

  private List<String> readNames() throws IOException {
    List<String> names = new ArrayList<>();
    for (int left = readCount(); left > 0; left--) {
      names.add(readText());
    }
    return names;
  }

  private Model readTrees() throws IOException, ClassNotFoundException {
    int variableCount = readCount();
    int parameterCount = readCount();
    List<Variable> variables = readInputs(variableCount);
    List<Variable> parameters = readInputs(parameterCount);
    for (int left = readCount(); left > 0; left--) {
      Interrupts.poll(left);
      nodes.add(readNode());
    }
    List<Expr> outputs = new ArrayList<>();
    for (int left = readCount(); left > 0; left--) {
      outputs.add(Expr.of(readOperand(false)));
    }
    return Model.of(outputs, variables, parameters);
  }

  private void readChecksum() throws IOException {
    int stored = objects.readInt();
    if (stored != (int) checksum.getValue()) {
      throw malformed("the checksum " + (int) checksum.getValue(), stored);
    }
  }

  private List<Variable> readInputs(int count) throws IOException {
    List<Variable> inputs = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      Variable input = Functions.variable(readText());
      inputs.add(input);
      nodes.add(input.node);
    }
    return inputs;
  }

  private Node readNode() throws IOException, ClassNotFoundException {
    if (readTag(SerialModel.CALL) == SerialModel.CONSTANT) {
      return Node.constant(in.readDouble());
    }
    int number = readNumber(operations.size() + 1);
    if (number == operations.size()) {
      operations.add(readOperation());
    }
    Op op = operations.get(number);
    int arity = op.arity() == Op.VARIADIC ? readCount() : op.arity();
    List<Node> operands = new ArrayList<>(3);
    for (int i = 0; i < arity; i++) {
      operands.add(readOperand(Precedence.takesCondition(op, i)));
    }
    return Node.call(op, operands.toArray(new Node[0]));
  }

  private Node readOperand(boolean condition) throws IOException {
    Node operand = nodes.get(readNumber(nodes.size()));
    if (operand.isCondition() != condition) {
      throw malformed(condition ? "a condition" : "a number", operand.op());
    }
    return operand;
  }

  private Op readOperation() throws IOException, ClassNotFoundException {
    int tag = readTag(SerialModel.USER);
    if (tag == SerialModel.QUANTIZE) {
      return new Quantization(Quantization.read(in), in.readUnsignedByte()).op();
    }
    if (tag == SerialModel.USER) {
      int number = readNumber(functions.size() + 1);
      if (number == functions.size()) {
        functions.add(readFunction());
      }
      UserOps function = functions.get(number);
      List<Integer> orders = readOrders(function.arity());
      Op op = function.ops().get(orders);
      if (op == null) {
        throw malformed("a partial that was supplied", function.nameOf(orders));
      }
      return op;
    }
    String name = readText();
    Op function = Ops.findFunction(name);
    if (function != null && function.name().equals(name)) {
      return function;
    }
    for (Op op : Ops.all()) {
      // The compiler's own helpers have no text form, and no tree holds them.
      if (Precedence.of(op) != Precedence.ATOM && op.name().equals(name)) {
        return op;
      }
    }
    throw malformed("a known operation", Names.quote(name));
  }

  private UserOps readFunction() throws IOException, ClassNotFoundException {
    String name = UserCode.requireFreeName(readText());
    int tag = readTag(SerialModel.CODE);
    if (tag != SerialModel.CODE) {
      int knots = readCount();
      double[] xs = StoredData.readDoubles(in, knots);
      return new Table(tag == SerialModel.CUBIC_TABLE, xs, StoredData.readDoubles(in, knots))
          .named(name);
    }
    int arity = in.readUnsignedByte();
    if (arity < 1 || arity > 3) {
      throw malformed("a function of 1 to 3 arguments", arity);
    }
    Set<List<Integer>> zeros = new LinkedHashSet<>();
    for (int left = readCount(); left > 0; left--) {
      zeros.add(readOrders(arity));
    }
    Map<List<Integer>, Object> code = new LinkedHashMap<>();
    for (int left = readCount(); left > 0; left--) {
      code.put(readOrders(arity), UserCode.adapt(objects.readObject(), arity));
    }
    return new UserOps(name, arity, code, zeros);
  }

  private List<Integer> readOrders(int arity) throws IOException {
    List<Integer> orders = new ArrayList<>();
    int left = UserOps.MAX_ORDER;
    for (int i = 0; i < arity; i++) {
      orders.add(readTag(left));
      left -= orders.get(i);
    }
    return List.copyOf(orders);
  }

  private String readText() throws IOException {
    int length = readCount();
    byte[] bytes = in.readNBytes(length);
    if (bytes.length < length) {
      throw new EOFException("the stream ends inside a name");
    }
    return new String(bytes, StandardCharsets.UTF_8);
  }

  private int readTag(int highest) throws IOException {
    int tag = in.readUnsignedByte();
    if (tag > highest) {
      throw malformed("a byte from 0 to " + highest, tag);
    }
    return tag;
  }

  private int readCount() throws IOException {
    return readNumber(Integer.MAX_VALUE);
  }

  private int readNumber(int bound) throws IOException {
    int number = in.readInt();
    if (number < 0 || number >= bound) {
      throw malformed("a number from 0 to " + (bound - 1), number);
    }
    return number;
  }

  private static InvalidObjectException malformed(String expected, Object found) {
    return new InvalidObjectException("expected " + expected + ", but found " + found);
  }
}
