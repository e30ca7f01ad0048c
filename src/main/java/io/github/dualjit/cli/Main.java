package io.github.dualjit.cli;

import io.github.dualjit.cli.common.Runner;
import io.github.dualjit.cli.common.Subcommand;
import io.github.dualjit.cli.common.Terminal;
import io.github.dualjit.cli.common.TextTable;
import io.github.dualjit.cli.fit.FitCommand;
import io.github.dualjit.tree.Names;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import picocli.CommandLine.Command;

/** The entry point. It picks the command itself, so that picocli inspects only that one. */
public final class Main {
  private Main() {}

  private static List<Subcommand> commands() {
    List<Subcommand> commands = new ArrayList<>();
    commands.add(new EvalCommand());
    commands.add(new ExplainCommand());
    commands.add(new MinimizeCommand());
    commands.add(new FitCommand());
    commands.add(new BenchCommand());
    return commands;
  }

  @SuppressWarnings("SystemConsoleNull") // Java 17 has no Console.isTerminal
  public static void main(String[] arguments) {
    // System.out would hide a failed write.
    FileOutputStream out = new FileOutputStream(FileDescriptor.out);
    Terminal terminal = Terminal.of(System.in, out, System.err, System.console() != null);
    System.exit(run(List.of(arguments), terminal));
  }

  /** Runs a whole command line and returns its exit status. */
  public static int run(List<String> arguments, Terminal terminal) {
    return Runner.guard(terminal, () -> dispatch(arguments, terminal));
  }

  private static int dispatch(List<String> arguments, Terminal terminal) {
    if (arguments.isEmpty()) {
      printUsage(terminal.err());
      return Subcommand.BAD_INPUT;
    }
    String name = arguments.get(0);
    List<String> rest = arguments.subList(1, arguments.size());
    if (name.equals("--version")) {
      String version = Main.class.getPackage().getImplementationVersion();
      terminal.out().println("dualjit " + Objects.requireNonNullElse(version, "(not packaged)"));

      return Subcommand.SUCCESS;
    }
    if (List.of("--help", "-h", "help").contains(name)) {
      if (rest.isEmpty()) {
        printUsage(terminal.out());
        return Subcommand.SUCCESS;
      }
      name = rest.get(0);
      rest = List.of("--help");
    }
    List<String> names = new ArrayList<>();
    for (Subcommand command : commands()) {
      names.add(about(command).name());
      if (names.contains(name)) {
        return Runner.run(command, rest, terminal);
      }
    }
    String nearest = Names.nearest(name, names);
    terminal.tell(
        ("unknown command " + Names.quote(name))
            + (nearest == null ? "" : " (did you mean " + nearest + "?)")
            + ("; the commands are " + String.join(", ", names)));
    return Subcommand.BAD_INPUT;
  }

  private static Command about(Subcommand command) {
    return command.getClass().getAnnotation(Command.class);
  }

  private static void printUsage(PrintWriter out) {
    out.println("Usage: dualjit COMMAND [--help] ...");
    out.println("Compiles a formula and its derivatives to JVM bytecode, and runs them.");
    out.println();
    TextTable table = TextTable.leftAligned();
    for (Subcommand command : commands()) {
      table.row("  " + about(command).name(), about(command).description()[0]);
    }
    table.print(out);
    out.println();
    out.println("Example: dualjit eval '(1 - x)^2 + 100*(y - x^2)^2' --at x=-1.2,y=1");
  }
}
