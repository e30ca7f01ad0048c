package io.github.dualjit.jmh.suite;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A JDK to launch, on this JVM's class path. */
record Jvm(Path home) {
  static Jvm current() {
    return new Jvm(Path.of(System.getProperty("java.home")));
  }

  Path launcher() {
    return home.resolve("bin").resolve("java");
  }

  /** Returns a line such as "OpenJDK Runtime Environment Temurin-25+36". */
  String describe() throws IOException, InterruptedException {
    List<String> lines = output(List.of(launcher().toString(), "--version")).lines().toList();
    return lines.get(1).replace(" Runtime Environment", "");
  }

  String run(Class<?> main, String... arguments) throws IOException, InterruptedException {
    List<String> command = new ArrayList<>();
    command.addAll(List.of(launcher().toString(), "-cp", System.getProperty("java.class.path")));
    command.add(main.getName());
    command.addAll(List.of(arguments));
    return output(command);
  }

  /** Runs a command to its end, and returns what it printed. */
  static String output(List<String> command) throws IOException, InterruptedException {
    Process process =
        new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.INHERIT).start();
    String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    if (process.waitFor() != 0) {
      throw new IOException(command.get(0) + " exited with " + process.exitValue());
    }
    return output;
  }
}
