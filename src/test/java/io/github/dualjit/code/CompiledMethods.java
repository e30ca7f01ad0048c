package io.github.dualjit.code;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import javax.tools.ToolProvider;

/** Random methods as class files in a folder, where the reader can find their bytes. */
final class CompiledMethods implements AutoCloseable {
  private final URLClassLoader loader;

  CompiledMethods(List<RandomMethod> methods, Path folder) throws IOException {
    List<String> arguments =
        new ArrayList<>(List.of("-proc:none", "-nowarn", "-d", folder.toString(), "-cp"));
    arguments.add(System.getProperty("java.class.path"));
    for (RandomMethod method : methods) {
      Path file = folder.resolve(method.className() + ".java");
      arguments.add(Files.writeString(file, method.source()).toString());
    }
    ByteArrayOutputStream messages = new ByteArrayOutputStream();
    int status =
        ToolProvider.getSystemJavaCompiler()
            .run(null, messages, messages, arguments.toArray(String[]::new));
    assertEquals(0, status, () -> messages.toString(StandardCharsets.UTF_8));
    loader = new URLClassLoader(new URL[] {folder.toUri().toURL()}, Code.class.getClassLoader());
  }

  Code.Objective objective(RandomMethod method) throws ReflectiveOperationException {
    return (Code.Objective) loader.loadClass(method.className()).getConstructor().newInstance();
  }

  @Override
  public void close() throws IOException {
    loader.close();
  }
}
