package io.github.dualjit.binding;

import io.github.dualjit.binding.EntryNames.Run;
import io.github.dualjit.routine.FreeInputs;
import io.github.dualjit.tree.Names;
import io.github.dualjit.tree.NaturalOrder;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The inputs that a script without declarations uses, and where each of them stands. */
final class FreeNames implements FreeInputs {
  /** Past this many subscripts for each one that is used, a table of positions is too wasteful. */
  private static final int SPARSEST = 64;

  final List<String> variables;
  final List<String> parameters;
  private final Set<String> names;
  private final Map<String, BitSet> arrays;
  private final Map<String, Location> ofNames = new HashMap<>();
  private final Map<String, Location> ofArrays = new HashMap<>();

  /** An input that the lists lack. */
  @Nullable String unlisted;

  /** Whether each array has a {@link Location}. */
  boolean isRegular = true;

  private FreeNames(
      Set<String> names,
      Map<String, BitSet> arrays,
      List<String> variables,
      List<String> parameters) {
    this.names = names;
    this.arrays = arrays;
    this.variables = variables;
    this.parameters = parameters;
  }

  /** Makes them all variables, in natural order, as a rule without building the entries' names. */
  static FreeNames inNaturalOrder(Set<String> names, Map<String, BitSet> arrays) {
    TreeMap<String, Run> runs = new TreeMap<>(new NaturalOrder());
    Map<String, BitSet> families = new HashMap<>(arrays);
    for (String name : names) {
      String stem = Names.stem(name);
      int[] subscripts = Names.subscripts(name);
      BitSet family = subscripts.length == 1 ? families.get(stem) : null;
      // One far subscript must not fill the heap with bits.
      if (family == null || subscripts[0] / 2 > family.length()) {
        runs.put(name, new Run(name));
      } else if (!family.get(subscripts[0])) {
        BitSet wider = (BitSet) family.clone();
        wider.set(subscripts[0]);
        families.put(stem, wider);
      }
    }
    Map<String, BitSet> byFirstName = new HashMap<>();
    for (Map.Entry<String, BitSet> family : families.entrySet()) {
      if (!family.getValue().isEmpty()) {
        Run run = runOf(family.getKey(), family.getValue());
        runs.put(run.name(0), run);
        byFirstName.put(run.name(0), family.getValue());
      }
    }
    FreeNames free =
        new FreeNames(names, arrays, new EntryNames(new ArrayList<>(runs.values())), List.of());
    int position = 0;
    String last = "";
    for (Map.Entry<String, Run> next : runs.entrySet()) {
      if (Names.compare(last, next.getKey()) >= 0) {
        // As with x1[i] and x01[i], whose entries alternate.
        List<String> sorted = new ArrayList<>(free.variables);
        sorted.sort(new NaturalOrder());
        return free.relisted(sorted, List.of());
      }
      Run run = next.getValue();
      free.placeRun(run, byFirstName.get(next.getKey()), position);
      position += run.count;
      last = run.name(run.count - 1);
    }
    return free;
  }

  private static Run runOf(String stem, BitSet family) {
    int first = family.nextSetBit(0);
    int count = family.cardinality();
    int[] subscripts = count == family.length() - first ? null : new int[count];
    for (int i = 0, at = first; subscripts != null && i < count; i++) {
      subscripts[i] = at;
      at = family.nextSetBit(at + 1);
    }
    return new Run(stem, first, count, subscripts);
  }

  private void placeRun(Run run, @Nullable BitSet family, int position) {
    if (family == null) {
      ofNames.put(run.stem, new Location(false, 0, position, null));
      return;
    }
    int first = family.nextSetBit(0);
    boolean isDense = run.count == family.length() - first;
    int[] positions = isDense ? null : newTable(family);
    for (int i = 0, at = first; positions != null && i < run.count; i++) {
      positions[at - first] = position + i;
      at = family.nextSetBit(at + 1);
    }
    ofArrays.put(run.stem, new Location(false, first, position, positions));
  }

  private int @Nullable [] newTable(BitSet family) {
    int span = family.length() - family.nextSetBit(0);
    isRegular &= span / SPARSEST <= family.cardinality();
    return isRegular ? new int[span] : null;
  }

  /** The same inputs in other lists. */
  FreeNames relisted(List<String> variables, List<String> parameters) {
    return listed(names, arrays, variables, parameters);
  }

  static FreeNames listed(
      Set<String> names,
      Map<String, BitSet> arrays,
      List<String> variables,
      List<String> parameters) {
    FreeNames free = new FreeNames(names, arrays, variables, parameters);
    // A parameter's position is stored as its complement.
    Map<String, Integer> positions = new HashMap<>();
    for (int i = 0; i < variables.size(); i++) {
      positions.put(variables.get(i), i);
    }
    for (int i = 0; i < parameters.size(); i++) {
      positions.put(parameters.get(i), ~i);
    }
    for (String name : names) {
      int at = free.find(name, positions);
      free.ofNames.put(name, new Location(at < 0, 0, at < 0 ? ~at : at, null));
    }
    for (Map.Entry<String, BitSet> array : arrays.entrySet()) {
      if (!array.getValue().isEmpty()) {
        free.placeListed(array.getKey(), array.getValue(), positions);
      }
    }
    return free;
  }

  private void placeListed(String stem, BitSet family, Map<String, Integer> listed) {
    int first = family.nextSetBit(0);
    int start = find(Names.entry(stem, first), listed);
    boolean isParameter = start < 0;
    start = isParameter ? ~start : start;
    int[] positions = newTable(family);
    boolean isDense = true;
    for (int at = first; at >= 0 && unlisted == null; at = family.nextSetBit(at + 1)) {
      int found = find(Names.entry(stem, at), listed);
      int position = found < 0 ? ~found : found;
      isRegular &= isParameter == (found < 0);
      isDense &= position - start == at - first;
      if (positions != null) {
        positions[at - first] = position;
      }
    }
    ofArrays.put(stem, new Location(isParameter, first, start, isDense ? null : positions));
  }

  private int find(String name, Map<String, Integer> listed) {
    Integer position = listed.get(name);
    if (position == null && unlisted == null) {
      unlisted = name;
    }
    return position == null ? 0 : position;
  }

  @Override
  public Location ofName(String name) {
    Location own = ofNames.get(name);
    if (own != null) {
      return own;
    }
    Location array = Objects.requireNonNull(ofArrays.get(Names.stem(name)), name);
    int offset = Names.subscripts(name)[0] - array.first();
    int[] positions = array.positions();
    return new Location(
        array.isParameter(),
        0,
        positions == null ? array.position() + offset : positions[offset],
        null);
  }

  /** An array of which no entry is ever read stands nowhere. */
  @Override
  public Location ofArray(String stem) {
    Location location = ofArrays.get(stem);
    return location == null ? new Location(false, 0, 0, null) : location;
  }
}
