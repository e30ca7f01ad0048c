package io.github.dualjit.syntax;

import io.github.dualjit.tree.Names;
import io.github.dualjit.tree.Node;
import io.github.dualjit.tree.Statement;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The arrays of the top level or of one function. An array is visible in the whole outermost loop
 * that first defines it, so entries are looked up only when an outermost statement ends.
 */
final class ArrayRules {
  /** Where an array's entries come from. */
  enum Origin {
    DECLARED,
    FREE,
    DEFINED
  }

  private static final class Array {
    final ArrayRules owner;
    final Origin origin;
    final int rank;
    final Usage usage = new Usage();
    int readAt = -1;

    Array(ArrayRules owner, Origin origin, int rank) {
      this.owner = owner;
      this.origin = origin;
      this.rank = rank;
    }
  }

  /** An entry in the text, and the statement that has it. */
  private static final class Mention {
    final Node entry;
    final Usage user;
    final boolean isDirect;
    @Nullable Array array;

    Mention(Node entry, Usage user, boolean isDirect) {
      this.entry = entry;
      this.user = user;
      this.isDirect = isDirect;
    }
  }

  private record Call(ArrayRules function, int offset) {}

  private final ScriptScope scope;
  private final @Nullable ArrayRules outer;
  private final int depth;
  private final Map<String, Array> arrays = new LinkedHashMap<>();

  // Of the outermost statement that is being read.
  private final List<Statement.NewArray> begun = new ArrayList<>();
  private final List<Mention> reads = new ArrayList<>();
  private final List<Mention> additions = new ArrayList<>();
  private final List<Call> calls = new ArrayList<>();

  // What a call of this function reads.
  private final List<Mention> outerReads = new ArrayList<>();
  private final List<ArrayRules> callees = new ArrayList<>();
  private @Nullable ArrayRules lastCaller;

  ArrayRules(ScriptScope scope, @Nullable ArrayRules outer) {
    this.scope = scope;
    this.outer = outer;
    depth = outer == null ? 0 : outer.depth + 1;
  }

  boolean isVisible(String name) {
    return arrays.containsKey(name) || (outer != null && outer.isVisible(name));
  }

  List<String> names() {
    List<String> names = outer == null ? new ArrayList<>() : outer.names();
    names.addAll(arrays.keySet());
    return names;
  }

  void declare(String name, int rank, int offset) {
    begin(name, Origin.DECLARED, rank, offset);
  }

  private Array begin(String name, Origin origin, int rank, int offset) {
    Array array = new Array(this, origin, rank);
    array.usage.name = name;
    array.usage.offset = offset;
    arrays.put(name, array);
    return array;
  }

  void define(Node target, Usage statement) {
    String name = target.name();
    int offset = target.place().offset();
    Array array = arrays.get(name);
    if (outer == null && scope.isInput(name, true)) {
      throw Mends.definedInput(scope.source, name, offset);
    }
    if (array == null) {
      array = begin(name, Origin.DEFINED, target.arity(), offset);
      Statement.NewArray start = new Statement.NewArray(target.place(), name, target.arity());
      begun.add(start);
      scope.note(start, array.usage);
      scope.definitions.add(array.usage);
    } else if (array.origin == Origin.FREE) {
      throw Mends.definedLate(scope.source, name, offset);
    }
    write(array, target, statement);
  }

  void addInto(Node target, Usage statement) {
    additions.add(new Mention(target, statement, true));
  }

  void read(Node entry, Usage statement) {
    reads.add(new Mention(entry, statement, true));
  }

  void call(ArrayRules function, int offset) {
    calls.add(new Call(function, offset));
    callees.add(function);
  }

  /** Ends an outermost statement, and gives the arrays that begin before it. */
  List<Statement> endStatement() {
    for (Mention read : reads) {
      lookUp(read);
    }
    for (Call call : calls) {
      markReads(call);
    }
    for (Mention addition : additions) {
      checkAddition(addition);
    }
    List<Statement> starts = new ArrayList<>(begun);
    begun.clear();
    reads.clear();
    calls.clear();
    additions.clear();
    return starts;
  }

  private void lookUp(Mention read) {
    Node entry = read.entry;
    Array array = arrays.get(entry.name());
    if (array == null && outer != null) {
      // Outside the function it is read only by a call.
      Mention passed = read.isDirect ? new Mention(entry, read.user, false) : read;
      outer.reads.add(passed);
      if (read.isDirect) {
        outerReads.add(passed);
      }
      return;
    }
    if (array == null) {
      scope.requireFreeArray(entry);
      array = begin(entry.name(), Origin.FREE, 1, entry.place().offset());
    }
    requireRank(array, entry);
    read.array = array;
    read.user.needs(array.usage);
    if (read.isDirect && array.readAt < 0) {
      array.readAt = entry.place().offset();
    }
  }

  private void markReads(Call call) {
    ArrayDeque<ArrayRules> pending = new ArrayDeque<>();
    pending.push(call.function);
    while (!pending.isEmpty()) {
      ArrayRules function = pending.pop();
      if (function.depth > depth && !equals(function.lastCaller)) {
        function.lastCaller = this;
        for (ArrayRules callee : function.callees) {
          pending.push(callee);
        }
        for (Mention read : function.outerReads) {
          if (read.array != null && equals(read.array.owner) && read.array.readAt < 0) {
            read.array.readAt = call.offset;
          }
        }
      }
    }
  }

  private void checkAddition(Mention addition) {
    Node target = addition.entry;
    String name = Names.quote(target.name());
    Array array = arrays.get(target.name());
    if (array == null && isVisible(target.name())) {
      throw error(
          target,
          "a function cannot add into " + name + ", an array from outside; make the term a result");
    }
    if (array == null) {
      throw error(
          target,
          name
              + " is not a defined array"
              + Names.suggestion(target.name(), names())
              + "; define its entries first, with = in place of +=");
    }
    if (array.origin != Origin.DEFINED) {
      throw error(target, name + " is an input, so it cannot be added into; define another array");
    }
    if (array.readAt >= 0) {
      throw scope.source.error(
          array.readAt,
          (name + " is read here, but line " + target.place().line() + " adds into it; read it")
              + " only below the last += and the loops around that");
    }
    write(array, target, addition.user);
  }

  private void write(Array array, Node target, Usage statement) {
    requireRank(array, target);
    array.usage.needs(statement);
    statement.needs(array.usage);
  }

  private void requireRank(Array array, Node entry) {
    if (array.rank == entry.arity()) {
      return;
    }
    String name = Names.quote(entry.name());
    throw error(
        entry,
        array.origin == Origin.FREE
            ? (name + " is not declared, so it takes one subscript; declare it, as in var ")
                + (Names.shorten(entry.name()) + "[2, 3]")
            : (name + " has " + array.rank + (array.rank == 1 ? " subscript" : " subscripts"))
                + (" on line " + scope.source.line(array.usage.offset))
                + (", but " + entry.arity() + " here"));
  }

  private SyntaxError error(Node entry, String cause) {
    return scope.source.error(entry.place().offset(), cause);
  }
}
