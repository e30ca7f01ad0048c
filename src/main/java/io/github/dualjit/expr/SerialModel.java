package io.github.dualjit.expr;

import java.io.IOException;
import java.io.InvalidObjectException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;

/**
 * What a stream holds in place of a {@link Model}. Version 1 is:
 *
 * <pre>
 * int version
 * int variables, int parameters, and their names: the first nodes
 * int count, and that many nodes, each of them one of
 *     CONSTANT double
 *     CALL int operation [its definition, if it is new] [int arity, if it is variadic] int operands...
 * int count, and the outputs' node numbers
 * int CRC-32 of all the above but the users' code objects
 * </pre>
 *
 * <p>It serves for a written-out model without data. Version 2 is:
 *
 * <pre>
 * int version
 * one of
 *     TREES, and version 1 without its first and last int
 *     TEXT, the text, boolean isClosed, the lists of variables and parameters that it was read with,
 *         the list of variables since made parameters, int count and the user's operations
 * int count, and that many names, each with one of
 *     0 double
 *     1 int rank, int dimensions..., double entries...
 *     2 int rank, int dimensions..., int entries...
 * int CRC-32
 * </pre>
 *
 * <p>Version 3 is for a Java method:
 *
 * <pre>
 * int version
 * the words of its {@link io.github.dualjit.routine.Listing}, as an array of ints
 * int count, and that many operations: true and the name of one on whole numbers, or false and another
 * the listing's names, and the captured arrays as data
 * boolean, and if that is true the list of variables; the list of parameters
 * int iterations, long tape: its limits
 * the data, as in version 2
 * int CRC-32
 * </pre>
 */
final class SerialModel implements Serializable {
  private static final long serialVersionUID = 1;

  // Tags of models, from version 2.
  static final int TREES = 0;
  static final int TEXT = 1;

  // Tags of nodes.
  static final int CONSTANT = 0;
  static final int CALL = 1;

  // Tags of operations.
  static final int BUILT_IN = 0;
  static final int QUANTIZE = 1;
  static final int USER = 2;

  // Tags of users' functions.
  static final int LINEAR_TABLE = 0;
  static final int CUBIC_TABLE = 1;
  static final int CODE = 2;

  private transient @Nullable Model model;

  SerialModel(Model model) {
    this.model = model;
  }

  private void writeObject(ObjectOutputStream out) throws IOException {
    out.defaultWriteObject();
    ModelWriter.write(model(), out);
  }

  private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
    try {
      in.defaultReadObject();
      model = new ModelReader(in).read();
    } catch (CancellationException e) {
      throw e;
    } catch (IOException | RuntimeException e) {
      String cause = e.getMessage() == null ? e.toString() : e.getMessage();
      InvalidObjectException refusal = new InvalidObjectException("cannot read a model: " + cause);
      refusal.initCause(e);
      throw refusal;
    }
  }

  private Object readResolve() throws InvalidObjectException {
    return model();
  }

  private Model model() throws InvalidObjectException {
    if (model == null) {
      throw new InvalidObjectException("cannot read a model: the stream has no data for it");
    }
    return model;
  }
}
