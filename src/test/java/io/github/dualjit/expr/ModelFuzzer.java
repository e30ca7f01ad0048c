package io.github.dualjit.expr;

import io.github.dualjit.binding.Models;
import io.github.dualjit.code.Code;
import io.github.dualjit.text.Formula;
import io.github.dualjit.text.FormulaFuzzer;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InvalidObjectException;
import java.io.ObjectInputFilter;
import java.io.ObjectInputStream;
import java.io.ObjectStreamConstants;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.zip.CRC32;

/** Any bytes, as a model's data, give a model that can be stored and run, or a refusal. */
public final class ModelFuzzer {
  private ModelFuzzer() {}

  public static void checkData(byte[] data) throws IOException, ClassNotFoundException {
    Model model;
    try {
      model = (Model) Streams.read(stream(data));
    } catch (InvalidObjectException refused) {
      if (refused.getCause() instanceof RuntimeException cause) {
        Exercise.requireOurs(cause);
      }
      return;
    }
    if (!model.equals(Streams.read(Streams.write(model))) || model.toString().isEmpty()) {
      throw new AssertionError("does not survive serialization: " + model);
    }
    // Only the checksum guards a method's subscripts, and this target forges it.
    if (Models.binding(model).code() == null) {
      Exercise.differentiate(model);
    }
  }

  /**
   * Any bytes, as a whole stream, give an object that equals its copy, or Java's usual refusals.
   */
  public static void checkStream(byte[] stream) throws IOException, ClassNotFoundException {
    Object opened;
    try (ObjectInputStream in = new ObjectInputStream(new ByteArrayInputStream(stream))) {
      // Java allocates an array before it reads the entries.
      in.setObjectInputFilter(ObjectInputFilter.Config.createFilter("maxarray=10000"));
      opened = in.readObject();
    } catch (IOException | ClassNotFoundException refused) {
      return;
    } catch (RuntimeException e) {
      if (Arrays.stream(e.getStackTrace())
          .takeWhile(frame -> !frame.getMethodName().equals("checkStream"))
          .allMatch(frame -> frame.getClassName().startsWith("java."))) {
        return; // Java tripped over its own framing, outside this library.
      }
      throw e;
    }
    if (opened != null && !opened.equals(Streams.read(Streams.write(opened)))) {
      throw new AssertionError("does not survive serialization: " + opened);
    }
  }

  /** The data of these streams, of these formulas with data bound, and of some Java methods. */
  public static List<byte[]> seeds(List<byte[]> streams, List<byte[]> formulas) throws IOException {
    List<byte[]> whole = new ArrayList<>(streams);
    Random random = new Random(0);
    for (byte[] text : formulas) {
      Model model =
          Formula.parser()
              .withWarnings(warning -> {})
              .parse(new String(text, StandardCharsets.UTF_8));
      whole.add(Streams.write(FormulaFuzzer.bind(model, random)));
    }
    double[] weights = random.doubles(20).toArray();
    for (int i = 0; i < formulas.size() / 2; i++) {
      int passes = 1 + 9 * i;
      whole.add(Streams.write(Code.of(3, x -> smooth(x, weights, passes))));
    }
    List<byte[]> seeds = new ArrayList<>();
    for (byte[] stream : whole) {
      seeds.add(data(stream));
    }
    return seeds;
  }

  private static double smooth(double[] x, double[] weights, int passes) {
    double[] level = new double[weights.length];
    for (int pass = 0; pass < passes; pass++) {
      for (int i = 1; i < level.length; i++) {
        level[i] += weights[i] * (level[i - 1] > x[1] ? x[i % 3] : Math.sin(level[i - 1] + x[0]));
      }
    }
    return level[level.length - 1];
  }

  /** The inverse of {@link #stream}, for blocks of any length. */
  private static byte[] data(byte[] stream) throws IOException {
    int framing = 1 + 2 * Integer.BYTES + 1;
    ByteBuffer in = ByteBuffer.wrap(stream).position(stream(new byte[0]).length - framing);
    ByteArrayOutputStream data = new ByteArrayOutputStream();
    for (byte tag = in.get(); tag != ObjectStreamConstants.TC_ENDBLOCKDATA; tag = in.get()) {
      int length = tag == ObjectStreamConstants.TC_BLOCKDATA ? in.get() & 0xff : in.getInt();
      data.write(stream, in.position(), length);
      in.position(in.position() + length);
    }
    return Arrays.copyOf(data.toByteArray(), data.size() - Integer.BYTES);
  }

  /** Wraps the data as serialization would, with the checksum that a fuzzer could not guess. */
  static byte[] stream(byte[] data) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    DataOutputStream out = new DataOutputStream(bytes);
    out.writeShort(ObjectStreamConstants.STREAM_MAGIC);
    out.writeShort(ObjectStreamConstants.STREAM_VERSION);
    out.writeByte(ObjectStreamConstants.TC_OBJECT);
    out.writeByte(ObjectStreamConstants.TC_CLASSDESC);
    out.writeUTF(SerialModel.class.getName());
    out.writeLong(1);
    out.writeByte(ObjectStreamConstants.SC_SERIALIZABLE | ObjectStreamConstants.SC_WRITE_METHOD);
    out.writeShort(0);
    out.writeByte(ObjectStreamConstants.TC_ENDBLOCKDATA);
    out.writeByte(ObjectStreamConstants.TC_NULL);
    out.writeByte(ObjectStreamConstants.TC_BLOCKDATALONG);
    out.writeInt(data.length + Integer.BYTES);
    out.write(data);
    CRC32 checksum = new CRC32();
    checksum.update(data);
    out.writeInt((int) checksum.getValue());
    out.writeByte(ObjectStreamConstants.TC_ENDBLOCKDATA);
    return bytes.toByteArray();
  }
}
