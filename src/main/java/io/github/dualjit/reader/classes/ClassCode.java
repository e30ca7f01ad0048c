package io.github.dualjit.reader.classes;

import static org.objectweb.asm.Opcodes.ASM9;

import java.io.IOException;
import java.io.InputStream;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Type;

/** A class file. Each method is parsed when it is first run. */
final class ClassCode {
  /** By name and descriptor. */
  final Map<String, Callee> methods = new LinkedHashMap<>();

  @Nullable String source;

  private final ClassReader reader;

  private ClassCode(Class<?> type, byte[] bytes) {
    reader = new ClassReader(bytes);
    reader.accept(
        new ClassVisitor(ASM9) {
          @Override
          public void visitSource(@Nullable String file, @Nullable String debug) {
            source = file;
          }

          @Override
          public @Nullable MethodVisitor visitMethod(
              int access, String name, String descriptor, String signature, String[] exceptions) {
            methods.put(
                name.concat(descriptor),
                new Callee(type, ClassCode.this, name, descriptor, access));
            return null;
          }
        },
        ClassReader.SKIP_CODE);
  }

  /** Null if its loader does not give the bytes. */
  static @Nullable ClassCode of(Class<?> type) {
    if (type.isHidden() || type.isArray()) {
      return null;
    }
    try (InputStream in = type.getResourceAsStream("/" + Type.getInternalName(type) + ".class")) {
      return in == null ? null : new ClassCode(type, in.readAllBytes());
    } catch (IOException | IllegalArgumentException e) {
      throw new Unreadable(
          "the class file of " + type.getName() + " cannot be read: " + e.getMessage(),
          "compile it for a JDK from 8 to 25");
    }
  }

  MethodCode parse(Callee method) {
    CodeParser parser = new CodeParser();
    reader.accept(
        new ClassVisitor(ASM9) {
          @Override
          public @Nullable MethodVisitor visitMethod(
              int access, String name, String descriptor, String signature, String[] exceptions) {
            return name.equals(method.name) && descriptor.equals(method.descriptor) ? parser : null;
          }
        },
        ClassReader.SKIP_FRAMES);
    return parser.result();
  }
}
