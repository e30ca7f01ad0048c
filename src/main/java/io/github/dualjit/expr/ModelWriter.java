package io.github.dualjit.expr;

import io.github.dualjit.binding.Binding;
import io.github.dualjit.binding.CodeForm;
import io.github.dualjit.binding.DataArray;
import io.github.dualjit.binding.ModelSource;
import io.github.dualjit.binding.WrittenOut;
import io.github.dualjit.op.JavaWholes;
import io.github.dualjit.op.Op;
import io.github.dualjit.op.Quantization;
import io.github.dualjit.op.UserOps;
import io.github.dualjit.routine.Listing;
import io.github.dualjit.tree.Caps;
import io.github.dualjit.tree.Flat;
import io.github.dualjit.tree.Node;
import java.io.BufferedOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.ObjectOutputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.CRC32;
import java.util.zip.CheckedOutputStream;

/** Writes the format that {@link SerialModel} describes. */
final class ModelWriter {
  private final CodeSink sink;
  private final CRC32 checksum = new CRC32();
  private final DataOutputStream out;
  private final Map<Op, Integer> operations = new HashMap<>();
  private final Map<UserOps, Integer> functions = new HashMap<>();

  private interface CodeSink {
    void accept(SerialCode.Piece piece) throws IOException;
  }

  private ModelWriter(OutputStream bytes, CodeSink sink) {
    this.sink = sink;
    out = new DataOutputStream(new BufferedOutputStream(new CheckedOutputStream(bytes, checksum)));
  }

  static void write(Model model, ObjectOutputStream objects) throws IOException {
    ModelWriter writer = new ModelWriter(objects, piece -> objects.writeObject(piece.code));
    writer.write(model.binding(), model.binding().data());
    objects.writeInt((int) writer.checksum.getValue());
  }

  /** The users' code that writing this model would meet. */
  static List<SerialCode.Piece> codeOf(Model model) {
    List<SerialCode.Piece> pieces = new ArrayList<>();
    try {
      new ModelWriter(OutputStream.nullOutputStream(), pieces::add)
          .write(model.binding(), Map.of());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return pieces;
  }

  private void write(Binding binding, Map<String, Object> data) throws IOException {
    // Text is read back under the standard limits, which trees do not have to meet.
    boolean asTrees = binding.isPlain() && !Caps.STANDARD.admitsAllOf(binding.caps());
    ModelSource source = asTrees ? null : binding.source();
    boolean isFirstVersion = source == null && data.isEmpty();
    CodeForm code = binding.code();
    out.writeInt(code != null ? 3 : isFirstVersion ? 1 : 2);
    if (code != null) {
      writeCode(code, binding);
    } else {
      if (!isFirstVersion) {
        out.writeByte(source == null ? SerialModel.TREES : SerialModel.TEXT);
      }
      if (source == null) {
        writeTrees(binding.writeOut(binding.caps()));
      } else {
        writeSource(source, binding);
      }
    }
    if (code != null || !isFirstVersion) {
      writeData(data);
    }
    out.flush();
  }

  private void writeData(Map<String, ?> data) throws IOException {
    out.writeInt(data.size());
    for (Map.Entry<String, ?> bound : data.entrySet()) {
      writeText(bound.getKey());
      StoredData.write(out, bound.getValue());
    }
  }

  private void writeCode(CodeForm code, Binding binding) throws IOException {
    Listing listing = code.listing;
    StoredData.write(
        out, new DataArray(new int[] {listing.words().length}, new double[0], listing.words()));
    out.writeInt(listing.operations().size());
    for (Op op : listing.operations()) {
      boolean isWhole = JavaWholes.operations().contains(op);
      out.writeBoolean(isWhole);
      if (isWhole) {
        writeText(op.name());
      } else {
        writeOperation(op);
      }
    }
    writeNames(listing.names());
    writeData(code.arrays());
    out.writeBoolean(code.isRenamed);
    if (code.isRenamed) {
      writeNames(binding.variableNames());
    }
    writeNames(binding.parameterNames());
    out.writeInt(binding.caps().iterations());
    out.writeLong(binding.caps().tape());
  }

  private void writeSource(ModelSource source, Binding binding) throws IOException {
    writeText(source.text());
    out.writeBoolean(source.isClosed());
    writeNames(source.variables());
    writeNames(source.parameters());
    List<String> all = binding.parameterNames();
    writeNames(
        binding.isDeclared() ? List.of() : all.subList(source.parameters().size(), all.size()));
    out.writeInt(source.functions().size());
    for (Op op : source.functions().values()) {
      writeOperation(op);
    }
  }

  private void writeNames(List<String> names) throws IOException {
    out.writeInt(names.size());
    for (String name : names) {
      writeText(name);
    }
  }

  private void writeTrees(WrittenOut model) throws IOException {
    // With the inputs as the first roots, they are numbered first and in order.
    List<Node> roots = new ArrayList<>();
    for (List<String> names : List.of(model.variables(), model.parameters())) {
      for (String name : names) {
        roots.add(Node.input(name));
      }
    }
    int inputs = roots.size();
    roots.addAll(model.outputs());
    Flat flat = Flat.of(roots);
    out.writeInt(model.variables().size());
    out.writeInt(model.parameters().size());
    for (int id = 0; id < inputs; id++) {
      writeText(flat.node(id).name());
    }
    out.writeInt(flat.size() - inputs);
    for (int id = inputs; id < flat.size(); id++) {
      writeNode(flat, id);
    }
    out.writeInt(model.outputs().size());
    for (int i = inputs; i < roots.size(); i++) {
      out.writeInt(flat.root(i));
    }
  }

  private void writeNode(Flat flat, int id) throws IOException {
    Node node = flat.node(id);
    if (node.isConstant()) {
      out.writeByte(SerialModel.CONSTANT);
      out.writeDouble(node.value());
      return;
    }
    out.writeByte(SerialModel.CALL);
    if (writeNumberAndTellIfNew(node.op(), operations)) {
      writeOperation(node.op());
    }
    if (node.op().arity() == Op.VARIADIC) {
      out.writeInt(node.arity());
    }
    for (int i = 0; i < node.arity(); i++) {
      out.writeInt(flat.operand(id, i));
    }
  }

  private <T> boolean writeNumberAndTellIfNew(T item, Map<T, Integer> numbers) throws IOException {
    Integer known = numbers.putIfAbsent(item, numbers.size());
    out.writeInt(known == null ? numbers.size() - 1 : known);
    return known == null;
  }

  private void writeOperation(Op op) throws IOException {
    if (op.key() instanceof Quantization quantization) {
      out.writeByte(SerialModel.QUANTIZE);
      Quantization.write(out, quantization.rounder());
      out.writeByte(quantization.bitCount());
    } else if (op.key() instanceof UserOps.Key key) {
      out.writeByte(SerialModel.USER);
      if (writeNumberAndTellIfNew(key.function(), functions)) {
        writeFunction(key.function());
      }
      writeOrders(key.orders());
    } else {
      out.writeByte(SerialModel.BUILT_IN);
      writeText(op.name());
    }
  }

  private void writeFunction(UserOps function) throws IOException {
    writeText(function.name());
    if (function.code().get(List.of(0)) instanceof Table.LookUp lookUp) {
      Table table = lookUp.table();
      out.writeByte(table.cubic ? SerialModel.CUBIC_TABLE : SerialModel.LINEAR_TABLE);
      out.writeInt(table.xs.length);
      for (double[] column : List.of(table.xs, table.ys)) {
        for (double number : column) {
          out.writeDouble(number);
        }
      }
      return;
    }
    out.writeByte(SerialModel.CODE);
    out.writeByte(function.arity());
    out.writeInt(function.zeros().size());
    for (List<Integer> orders : function.zeros()) {
      writeOrders(orders);
    }
    out.writeInt(function.code().size());
    for (Map.Entry<List<Integer>, Object> partial : function.code().entrySet()) {
      writeOrders(partial.getKey());
      out.flush();
      sink.accept(
          new SerialCode.Piece(
              function.nameOf(partial.getKey()), UserCode.original(partial.getValue())));
    }
  }

  private void writeOrders(List<Integer> orders) throws IOException {
    for (int order : orders) {
      out.writeByte(order);
    }
  }

  // Not writeUTF, which stops at 65,535 bytes.
  private void writeText(String text) throws IOException {
    byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
    out.writeInt(bytes.length);
    out.write(bytes);
  }
}
