package io.github.dualjit.bytecode;

import static org.objectweb.asm.Opcodes.AALOAD;
import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_PRIVATE;
import static org.objectweb.asm.Opcodes.ACC_PROTECTED;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.ACC_SUPER;
import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.ARETURN;
import static org.objectweb.asm.Opcodes.ASTORE;
import static org.objectweb.asm.Opcodes.CHECKCAST;
import static org.objectweb.asm.Opcodes.DUP;
import static org.objectweb.asm.Opcodes.GETSTATIC;
import static org.objectweb.asm.Opcodes.INVOKESPECIAL;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.NEW;
import static org.objectweb.asm.Opcodes.NOP;
import static org.objectweb.asm.Opcodes.PUTSTATIC;
import static org.objectweb.asm.Opcodes.RETURN;
import static org.objectweb.asm.Opcodes.V17;

import java.lang.invoke.MethodHandles;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Type;

/**
 * One hidden class being written. Its names are all our own, never a user's. The objects that it
 * needs arrive as class data, and are kept in static final fields, which HotSpot takes as
 * constants.
 */
final class ClassFile {
  private static final int LONGEST_INLINED = 325;

  final String name;
  final String parent;
  final Emission emission;
  private final ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_FRAMES);
  private final IdentityHashMap<Object, Integer> fieldOf = new IdentityHashMap<>();
  private final List<Object> objects = new ArrayList<>();
  private final List<Class<?>> types = new ArrayList<>();
  private final String constructorArguments;
  private final int constructorArity;

  /** Begins a class whose one constructor passes its arguments on. */
  ClassFile(Emission emission, String simpleName, Class<?> superclass, Class<?>... arguments) {
    this.emission = emission;
    name = "io/github/dualjit/bytecode/Generated" + simpleName;
    parent = Type.getInternalName(superclass);
    StringBuilder descriptor = new StringBuilder("(");
    for (Class<?> argument : arguments) {
      descriptor.append(Type.getDescriptor(argument));
    }
    constructorArguments = descriptor.append(')').toString();
    constructorArity = arguments.length;
    writer.visit(V17, ACC_PUBLIC | ACC_FINAL | ACC_SUPER, name, null, parent, null);
    MethodVisitor code = method(ACC_PUBLIC, "<init>", constructorArguments + "V");
    loadReferences(code, 0, constructorArity + 1);
    code.visitMethodInsn(INVOKESPECIAL, parent, "<init>", constructorArguments + "V", false);
    endFixed(code, RETURN);
  }

  static void loadReferences(MethodVisitor code, int firstSlot, int count) {
    for (int i = 0; i < count; i++) {
      code.visitVarInsn(ALOAD, firstSlot + i);
    }
  }

  /** Adds a method that takes the constructor's arguments and calls it. */
  void addFactory(String methodName, Class<?> returned) {
    MethodVisitor code =
        method(ACC_PROTECTED, methodName, constructorArguments + Type.getDescriptor(returned));
    code.visitTypeInsn(NEW, name);
    code.visitInsn(DUP);
    loadReferences(code, 1, constructorArity);
    code.visitMethodInsn(INVOKESPECIAL, name, "<init>", constructorArguments + "V", false);
    endFixed(code, ARETURN);
  }

  void addField(String fieldName, Type type) {
    writer.visitField(ACC_PRIVATE, fieldName, type.getDescriptor(), null, null).visitEnd();
  }

  MethodVisitor method(int access, String methodName, String descriptor) {
    MethodVisitor code = writer.visitMethod(access, methodName, descriptor, null, null);
    code.visitCode();
    return code;
  }

  /** Ends a method whose size depends on how the program was divided, and measures it. */
  void end(MethodVisitor code, int lastOpcode) {
    Label last = new Label();
    code.visitLabel(last);
    if (last.getOffset() >= emission.methodBytes()) {
      throw new MethodTooLong();
    }
    endFixed(code, lastOpcode);
  }

  /**
   * Ends a method that C2 should compile once, on its own. Inlined, each loop would be unrolled and
   * compiled again in every caller, so unreachable padding takes it past the size that C2 inlines.
   */
  void endUninlined(MethodVisitor code) {
    Label last = new Label();
    code.visitLabel(last);
    int padded = Math.min(LONGEST_INLINED + 1, emission.methodBytes());
    if (last.getOffset() + 2 < padded) {
      code.visitInsn(RETURN);
      for (int size = last.getOffset() + 2; size < padded; size++) {
        code.visitInsn(NOP);
      }
    }
    end(code, RETURN);
  }

  /** Ends a method that is short whatever the program. */
  void endFixed(MethodVisitor code, int lastOpcode) {
    code.visitInsn(lastOpcode);
    code.visitMaxs(0, 0);
    code.visitEnd();
  }

  void pushObject(MethodVisitor code, Object object, Class<?> type) {
    Integer field = fieldOf.get(object);
    if (field == null) {
      field = objects.size();
      fieldOf.put(object, field);
      objects.add(object);
      types.add(type);
    }
    code.visitFieldInsn(GETSTATIC, name, "k" + field, Type.getDescriptor(type));
  }

  /** Defines the class, weakly, so that it goes when its last instance does. */
  Object instantiate(@Nullable Object... arguments) {
    if (!objects.isEmpty()) {
      addInitializer();
    }
    writer.visitEnd();
    byte[] bytes = writer.toByteArray();
    emission.written(bytes);
    try {
      return define(bytes).getConstructors()[0].newInstance(arguments);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("a generated class could not be created", e);
    }
  }

  private Class<?> define(byte[] bytes) {
    try {
      return MethodHandles.lookup()
          .defineHiddenClassWithClassData(bytes, objects.toArray(), true)
          .lookupClass();
    } catch (VirtualMachineError | VerifyError | ClassFormatError notARefusal) {
      throw notARefusal;
    } catch (IllegalAccessException | RuntimeException | Error e) {
      // Runtimes refuse in their own ways: a native image throws an Error of its own.
      throw new LinkageError(
          ("this JVM refused to define a generated class (" + e + "); ")
              + "use Jit.standard().with(Backend.INTERPRETER), which defines none",
          e);
    }
  }

  private void addInitializer() {
    String handles = "java/lang/invoke/MethodHandles";
    String lookup = "L" + handles + "$Lookup;";
    MethodVisitor code = method(ACC_STATIC, "<clinit>", "()V");
    code.visitMethodInsn(INVOKESTATIC, handles, "lookup", "()" + lookup, false);
    code.visitLdcInsn("_");
    code.visitLdcInsn(Type.getType(Object[].class));
    String descriptor = "(" + lookup + "Ljava/lang/String;Ljava/lang/Class;)Ljava/lang/Object;";
    code.visitMethodInsn(INVOKESTATIC, handles, "classData", descriptor, false);
    code.visitTypeInsn(CHECKCAST, "[Ljava/lang/Object;");
    code.visitVarInsn(ASTORE, 0);
    for (int i = 0; i < objects.size(); i++) {
      String type = Type.getDescriptor(types.get(i));
      writer.visitField(ACC_PRIVATE | ACC_STATIC | ACC_FINAL, "k" + i, type, null, null).visitEnd();
      code.visitVarInsn(ALOAD, 0);
      new CodeWriter(code, false).pushInt(i);
      code.visitInsn(AALOAD);
      code.visitTypeInsn(CHECKCAST, Type.getInternalName(types.get(i)));
      code.visitFieldInsn(PUTSTATIC, name, "k" + i, type);
    }
    endFixed(code, RETURN);
  }
}
