package io.github.dualjit.cli.common;

import io.github.dualjit.tree.Names;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.IntSupplier;
import picocli.CommandLine;
import picocli.CommandLine.Help.Ansi;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/** Runs one command, and turns every failure into a message and an exit status. */
public final class Runner {
  private Runner() {}

  /** Parses the arguments that follow the command's name, runs it and returns the exit status. */
  public static int run(Subcommand command, List<String> arguments, Terminal terminal) {
    return guard(terminal, () -> parseAndRun(command, arguments, terminal));
  }

  /** Runs any work that gives an exit status, and flushes what it printed. */
  public static int guard(Terminal terminal, IntSupplier work) {
    String failure;
    try {
      int status = work.getAsInt();
      terminal.out().flush();
      terminal.err().flush();
      return status;
    } catch (Terminal.OutputFailure e) {
      if ("Broken pipe".equals(e.getMessage())) {
        return Subcommand.BAD_INPUT; // the reader, such as head, has all that it wants
      }
      failure = "cannot write the results: " + e.getMessage();
    } catch (ParameterException e) {
      failure = usageFault(e);
    } catch (IllegalArgumentException | UncheckedIOException e) {
      failure = e.getMessage();
    } catch (OutOfMemoryError e) {
      failure =
          ("out of memory with a heap of " + (Runtime.getRuntime().maxMemory() >> 20) + " MB; ")
              + "make the problem smaller, or give Java more, as in JAVA_OPTS=-Xmx8g";
    } catch (RuntimeException | StackOverflowError | LinkageError | AssertionError e) {
      failure = "internal error, please report it with the command line: " + e;
    }
    terminal.err().println("dualjit: " + failure);
    return Subcommand.BAD_INPUT;
  }

  private static int parseAndRun(Subcommand command, List<String> arguments, Terminal terminal) {
    // No option has these types, and picocli takes a tenth of a run to load them.
    System.setProperty("picocli.converters.excludes", "java\\.(sql|time).*");
    CommandLine line = new CommandLine(command);
    CommandSpec spec = line.getCommandSpec();
    spec.name("dualjit " + spec.name());
    spec.addOption(
        OptionSpec.builder("--help").usageHelp(true).description("Show this help.").build());
    spec.usageMessage().sortOptions(false).abbreviateSynopsis(true).longOptionsMaxWidth(26);
    line.setExpandAtFiles(false);
    line.setCaseInsensitiveEnumValuesAllowed(true);
    // A formula may begin with a minus sign, so there are no short options.
    line.setUnmatchedOptionsArePositionalParams(true);
    line.setPosixClusteredShortOptionsAllowed(false);
    if (arguments.equals(List.of("-h"))
        || line.parseArgs(arguments.toArray(new String[0])).isUsageHelpRequested()) {
      line.usage(terminal.out(), Ansi.OFF);
      return Subcommand.SUCCESS;
    }
    for (String argument : arguments) {
      if (argument.indexOf('\uFFFD') >= 0) {
        throw new IllegalArgumentException(
            ("the locale could not decode the argument " + Names.quote(argument))
                + "; use a UTF-8 locale, as in LC_ALL=C.UTF-8");
      }
    }
    return command.run(terminal);
  }

  private static String usageFault(ParameterException fault) {
    CommandSpec spec = fault.getCommandLine().getCommandSpec();
    String help = "\nTry '" + spec.name() + " --help'.";
    Set<String> options = new TreeSet<>(spec.optionsMap().keySet());
    for (String argument : fault.getCommandLine().getParseResult().originalArgs()) {
      String name = argument.split("=", 2)[0];
      if (name.matches("--[a-z][a-z-]+") && !options.contains(name)) {
        String nearest = Names.nearest(name, options);
        return ("unknown option " + Names.quote(name))
            + (nearest == null ? "" : " (did you mean " + nearest + "?)")
            + help;
      }
    }
    if (fault instanceof UnmatchedArgumentException extra && !extra.getUnmatched().isEmpty()) {
      return ("unexpected argument " + Names.quote(extra.getUnmatched().get(0)))
          + "; put a formula in quotes, and join NAME=VALUE pairs with commas and no spaces"
          + help;
    }
    return fault.getMessage() + help;
  }
}
