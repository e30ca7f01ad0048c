package io.github.dualjit.expr;

import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InvalidObjectException;
import java.io.ObjectStreamConstants;
import java.util.zip.CRC32;

/** A Jazzer target: any bytes, as a model's data, give a model that can be stored, or a refusal. */
public final class ModelFuzzer {
  private ModelFuzzer() {}

  public static void fuzzerTestOneInput(byte[] data) throws IOException, ClassNotFoundException {
    Model model;
    try {
      model = (Model) Streams.read(stream(data));
    } catch (InvalidObjectException refused) {
      return;
    }
    if (!model.equals(Streams.read(Streams.write(model))) || model.toString().isEmpty()) {
      throw new AssertionError("does not survive serialization: " + model);
    }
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
