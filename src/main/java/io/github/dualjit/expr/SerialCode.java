package io.github.dualjit.expr;

import java.io.IOException;
import java.io.InvalidObjectException;
import java.io.NotSerializableException;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.util.List;

/**
 * Puts users' code into a stream ahead of the model that refers to it. A stream looks for classes
 * with the loader of the nearest caller, which inside a {@code readObject} of this library would be
 * the library's own. So nothing here has that method, and the model meets objects already read.
 */
@SuppressWarnings("serial") // the fields' values are serializable, or refused by name
final class SerialCode implements Serializable {
  private static final long serialVersionUID = 1;

  // A stream holds fields in the order of their names.
  @SuppressWarnings("UnusedVariable")
  private final Piece[] code;

  private final Object model;

  private SerialCode(Piece[] code, SerialModel model) {
    this.code = code;
    this.model = model;
  }

  static Serializable before(SerialModel model, List<Piece> code) {
    return code.isEmpty() ? model : new SerialCode(code.toArray(new Piece[0]), model);
  }

  private Object readResolve() throws InvalidObjectException {
    if (model instanceof Model) {
      return model;
    }
    throw new InvalidObjectException("cannot read a model: the stream has only its functions");
  }

  /** The code of a function or of one of its partials. */
  static final class Piece implements Serializable {
    private static final long serialVersionUID = 1;

    private final transient String name;
    final Object code;

    Piece(String name, Object code) {
      this.name = name;
      this.code = code;
    }

    private void writeObject(ObjectOutputStream out) throws IOException {
      try {
        out.defaultWriteObject();
      } catch (NotSerializableException e) {
        throw new NotSerializableException(
            ("the code of the function '" + name + "' is or captures an object that is not")
                + (" serializable: " + e.getMessage()));
      }
    }
  }
}
