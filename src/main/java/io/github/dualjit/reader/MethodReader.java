package io.github.dualjit.reader;

import io.github.dualjit.binding.Binding;
import io.github.dualjit.graph.Budget;
import io.github.dualjit.graph.Port;
import io.github.dualjit.op.Op;
import io.github.dualjit.reader.classes.Classes;
import io.github.dualjit.reader.classes.Unreadable;
import io.github.dualjit.routine.Access;
import io.github.dualjit.routine.Command.Store;
import io.github.dualjit.routine.Storage;
import io.github.dualjit.routine.Wholes;
import io.github.dualjit.tree.Caps;
import java.util.BitSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/** Reads a method, as often as it takes to learn what to unroll and what outlives a call. */
public final class MethodReader {
  /** Reading this many takes a few seconds. */
  static final long MOST_INSTRUCTIONS = 40_000_000;

  final Classes classes = new Classes();
  final Caps caps;

  /** The user's functions, by the class and the name of the method that each replaces. */
  final Map<List<Object>, Op> replacements;

  final IdentityHashMap<Object, BitSet> written = new IdentityHashMap<>();

  /** By their sites, the loops that cannot be kept, and why. */
  final Map<Long, Cause> unrolled = new LinkedHashMap<>();

  long instructions;

  public MethodReader(Caps caps, Map<List<Object>, Op> replacements) {
    this.caps = caps;
    this.replacements = replacements;
  }

  /**
   * Reads what an object does when its interface's method {@code apply} is called.
   *
   * @param outputs how many that method writes in its second argument, or -1 if it returns one
   * @throws Refusal if it cannot be read
   */
  public Binding read(Object function, Class<?> type, int variables, int outputs) {
    while (true) {
      Reading reading = new Reading(this, variables);
      try {
        Binding model = attempt(reading, function, type, outputs);
        if (model != null) {
          return model;
        }
      } catch (Refusal refusal) {
        if (!reading.captured.isMisread() && !unroll(refusal.reason)) {
          throw refusal;
        }
      }
    }
  }

  /** Returns whether the cause names a loop that has been kept so far. */
  boolean unroll(Cause cause) {
    return cause.loop() != 0 && unrolled.putIfAbsent(cause.loop(), cause) == null;
  }

  /** Null if it has to begin again. */
  private @Nullable Binding attempt(Reading reading, Object function, Class<?> type, int outputs) {
    try {
      Storage results = run(reading, function, type, outputs);
      return reading.captured.isMisread() ? null : new Finishing(reading, results).model();
    } catch (PathEnd end) {
      throw new Refusal(reading.exceptions.always());
    } catch (Unreadable | Budget.TooLarge | LinkageError e) {
      throw new Refusal(
          new Cause(
              String.valueOf(e instanceof LinkageError ? e : e.getMessage()), reading.latest, 0));
    } catch (StackOverflowError e) {
      throw new Refusal(new Cause(Runner.TOO_DEEP, reading.latest, 0));
    } catch (OutOfMemoryError e) {
      reading.emitter.top.commands.clear();
      throw tooLong("reading it takes more memory than there is; raise -Xmx", reading.latest);
    }
  }

  private Storage run(Reading reading, Object function, Class<?> type, int outputs) {
    int variables = (int) reading.graph.whole(reading.entries.point.dimensions[0]);
    Val receiver = reading.heap.wrap(function);
    Val x = reading.heap.newArray(double[].class, variables, new Content.Point(0));
    ArrayObj out = reading.heap.newArray(double[].class, Math.abs(outputs), Content.BLANK);
    if (outputs < 0) {
      out.setCell(0, reading.calls.dispatch(classes.method(type, "apply", "([D)D"), receiver, x));
    } else {
      reading.calls.dispatch(classes.method(type, "apply", "([D[D)V"), receiver, x, out);
    }
    Wholes wholes = reading.wholes;
    Storage results =
        Storage.view("outputs", Port.FIRST_OUTPUT.number(), wholes.of(0), wholes.of(out.size()));
    IntConsumer copy =
        i -> {
          Val value = reading.entries.get(out, reading.choices.valueOf(i), double.class);
          reading.emitter.add(new Store(Access.of(results, i), reading.choices.node(value)));
        };
    for (int i = 0; out.isListed() && i < out.size(); i++) {
      copy.accept(wholes.of(i));
    }
    if (!out.isListed()) {
      reading.repeat(wholes.of(out.size()), copy);
    }
    return results;
  }

  /** The refusal of a reading that goes on too long, which an unrolled loop may explain. */
  Refusal tooLong(String text, Cause.@Nullable Trace trace) {
    Cause latest = null;
    for (Cause cause : unrolled.values()) {
      latest = cause;
    }
    return new Refusal(
        latest == null
            ? new Cause(text, trace, 0)
            : new Cause(
                latest.text() + " (its loop was unrolled instead, but " + text + ")",
                latest.trace(),
                0),
        true);
  }
}
