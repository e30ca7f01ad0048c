package io.github.dualjit.cli;

import io.github.dualjit.cli.common.Assignments;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Option;

/** A mixin for the inputs that are not variables. */
final class ParameterOption {
  @Option(
      names = "--param",
      paramLabel = "NAME=VALUE,...",
      description = "Inputs that are held fixed, and get no derivative.")
  List<String> lists = new ArrayList<>();

  Assignments assignments() {
    return Assignments.parse("--param", lists);
  }
}
