package io.github.dualjit.reader.classes;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;

/** What the objects of one class, or of one lambda expression, hold. Each is made once. */
public final class Layout {
  /** For a lambda that the code makes, its interface. */
  public final Class<?> type;

  public final List<FieldSlot> fields;

  /** What a lambda that the code makes runs. */
  public final @Nullable Lambda lambda;

  Layout(Class<?> type, List<FieldSlot> fields, @Nullable Lambda lambda) {
    this.type = type;
    this.fields = fields;
    this.lambda = lambda;
  }

  /** That of the lambdas that a call site in this class makes. */
  public static Layout of(Bytecode.Site site, Class<?> user) {
    List<FieldSlot> captures = new ArrayList<>();
    for (Type type : Type.getArgumentTypes(site.descriptor())) {
      captures.add(new FieldSlot(Classes.of(type, user), captures.size()));
    }
    return new Layout(
        Classes.of(Type.getReturnType(site.descriptor()), user), captures, Lambda.of(site, user));
  }

  public boolean isImmutable() {
    boolean all = true;
    for (FieldSlot field : fields) {
      all &= field.isFinal;
    }
    return all;
  }
}
