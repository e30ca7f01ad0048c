package io.github.dualjit.reader;

import io.github.dualjit.reader.classes.Callee;
import io.github.dualjit.reader.classes.Classes;
import io.github.dualjit.reader.classes.MethodCode;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A call that is being read. */
final class Frame {
  /** How things stood when a {@code try} was entered. */
  record Entered(int guard, Body body) {}

  final Callee method;
  final MethodCode code;
  final @Nullable Frame caller;
  final int depth;

  /** Whether it is the JDK's or a stand-in, and so of no interest as a place. */
  final boolean isLibrary;

  /** By the position of its start. */
  final Map<Integer, Entered> tries = new HashMap<>(0);

  int position;

  private final Cause.@Nullable Trace above;
  private final long path;

  Frame(Callee method, @Nullable Frame caller) {
    this.method = method;
    this.caller = caller;
    code = method.code();
    depth = caller == null ? 0 : caller.depth + 1;
    isLibrary = Classes.isJdk(method.owner) || StandIns.isStandIn(method.owner);
    above = caller == null ? null : caller.trace();
    path = (caller == null ? 0 : caller.site(caller.position)) + System.identityHashCode(method);
  }

  int line() {
    return code.at(position).line;
  }

  Cause.Trace trace() {
    return new Cause.Trace(method, line(), above);
  }

  /** A positive number for an instruction and the calls that have led to it. */
  long site(int instruction) {
    long hash = (path * 0x9E3779B97F4A7C15L + instruction) * 0xBF58476D1CE4E5B9L;
    return ((hash ^ hash >>> 31) >>> 2) + 1;
  }
}
