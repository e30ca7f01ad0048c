package io.github.dualjit;

import io.github.dualjit.compile.Settings;
import io.github.dualjit.expr.Limits;
import io.github.dualjit.kernel.Backend;
import io.github.dualjit.kernel.NanMode;
import io.github.dualjit.kernel.Precision;
import io.github.dualjit.kernel.Strategy;
import io.github.dualjit.op.Quantization;
import io.github.dualjit.rounding.Rounder;
import java.io.EOFException;
import java.io.IOException;
import java.io.InvalidObjectException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * The serial form of a {@link Jit}: a format version, then each option by name. Version 2 adds the
 * limits on steps and memory, and version 3 those on iterations and the tape. The lowest version
 * that holds the options is written.
 */
final class StoredJit implements Serializable {
  private static final long serialVersionUID = 1;
  private static final int NEWEST = 3;
  private static final String EMULATED = "EMULATED";

  private transient @Nullable Settings settings;

  StoredJit(Settings settings) {
    this.settings = settings;
  }

  private void writeObject(ObjectOutputStream out) throws IOException {
    Settings stored = require();
    out.defaultWriteObject();
    Limits limits = stored.limits();
    boolean limitsData =
        limits.steps() != Limits.standard().steps()
            || limits.memory() != Limits.standard().memory();
    boolean limitsCode =
        limits.iterations() != Limits.standard().iterations()
            || limits.tape() != Limits.standard().tape();
    int version = limitsCode ? 3 : limitsData ? 2 : 1;
    out.writeInt(version);
    out.writeUTF(stored.nanMode().name());
    Rounder rounder = stored.precision().rounder().orElse(null);
    out.writeUTF(rounder != null ? EMULATED : stored.precision().toString());
    if (rounder != null) {
      Quantization.write(out, rounder);
    }
    out.writeUTF(stored.strategy().name());
    out.writeUTF(stored.backend().name());
    for (int limit :
        new int[] {limits.textLength(), limits.nesting(), limits.rangeTerms(), limits.nodes()}) {
      out.writeInt(limit);
    }
    if (version >= 2) {
      out.writeLong(limits.steps());
      out.writeLong(limits.memory());
    }
    if (version >= 3) {
      out.writeInt(limits.iterations());
      out.writeLong(limits.tape());
    }
  }

  private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
    in.defaultReadObject();
    int version = in.readInt();
    if (version < 1 || version > NEWEST) {
      throw new InvalidObjectException(
          "this library reads Jit formats 1 to "
              + NEWEST
              + ", but the stream has format "
              + version);
    }
    try {
      settings =
          new Settings(
              NanMode.valueOf(in.readUTF()),
              readPrecision(in),
              Strategy.valueOf(in.readUTF()),
              Backend.valueOf(in.readUTF()),
              readLimits(in, version));
    } catch (IllegalArgumentException | EOFException e) {
      String cause = e instanceof EOFException ? "it ends too soon" : e.getMessage();
      InvalidObjectException refusal =
          new InvalidObjectException("malformed Jit of format " + version + ": " + cause);
      refusal.initCause(e);
      throw refusal;
    }
  }

  private static Limits readLimits(ObjectInputStream in, int version) throws IOException {
    Limits limits =
        Limits.standard()
            .withTextLength(in.readInt())
            .withNesting(in.readInt())
            .withRangeTerms(in.readInt())
            .withNodes(in.readInt());
    if (version >= 2) {
      limits = limits.withSteps(in.readLong()).withMemory(in.readLong());
    }
    return version >= 3 ? limits.withIterations(in.readInt()).withTape(in.readLong()) : limits;
  }

  private static Precision readPrecision(ObjectInputStream in) throws IOException {
    String name = in.readUTF();
    return switch (name) {
      case "FLOAT64" -> Precision.FLOAT64;
      case "FLOAT32" -> Precision.FLOAT32;
      case "WIDE" -> Precision.WIDE;
      case EMULATED -> Precision.emulating(Quantization.read(in));
      default -> throw new IllegalArgumentException("no precision is named " + name);
    };
  }

  private Object readResolve() throws InvalidObjectException {
    return new Jit(require());
  }

  private Settings require() throws InvalidObjectException {
    if (settings == null) {
      throw new InvalidObjectException("malformed Jit: its options are missing");
    }
    return settings;
  }
}
