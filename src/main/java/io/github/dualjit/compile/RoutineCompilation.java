package io.github.dualjit.compile;

import io.github.dualjit.binding.Binding;
import io.github.dualjit.derive.BlockSlopes;
import io.github.dualjit.derive.Contraction;
import io.github.dualjit.derive.RoutineDerivative;
import io.github.dualjit.derive.RoutinePinning;
import io.github.dualjit.graph.Arithmetic;
import io.github.dualjit.graph.Budget;
import io.github.dualjit.graph.Builder;
import io.github.dualjit.graph.Graph;
import io.github.dualjit.graph.GraphVerifier;
import io.github.dualjit.graph.IntList;
import io.github.dualjit.graph.LogSumExp;
import io.github.dualjit.graph.Port;
import io.github.dualjit.loop.CheckFolding;
import io.github.dualjit.loop.Coalescing;
import io.github.dualjit.loop.ConstantExtents;
import io.github.dualjit.loop.Distribution;
import io.github.dualjit.loop.Expansion;
import io.github.dualjit.loop.ExplicitAdditions;
import io.github.dualjit.loop.Gathering;
import io.github.dualjit.loop.Guards;
import io.github.dualjit.loop.Hoisting;
import io.github.dualjit.loop.Independence;
import io.github.dualjit.loop.Interleaving;
import io.github.dualjit.loop.LaneLayout;
import io.github.dualjit.loop.MirrorFusion;
import io.github.dualjit.loop.Packing;
import io.github.dualjit.loop.Peeling;
import io.github.dualjit.loop.Precomputation;
import io.github.dualjit.loop.Pruning;
import io.github.dualjit.loop.RaggedCalls;
import io.github.dualjit.loop.RoutineContraction;
import io.github.dualjit.loop.RoutineWidening;
import io.github.dualjit.loop.SharedLoop;
import io.github.dualjit.loop.Sharing;
import io.github.dualjit.loop.SiblingFusion;
import io.github.dualjit.loop.SignHoisting;
import io.github.dualjit.loop.SoleAdditions;
import io.github.dualjit.loop.StripMining;
import io.github.dualjit.loop.Taping;
import io.github.dualjit.loop.TriangularSums;
import io.github.dualjit.loop.Undoing;
import io.github.dualjit.loop.Vectorizer;
import io.github.dualjit.loop.Windows;
import io.github.dualjit.program.Program;
import io.github.dualjit.routine.Command;
import io.github.dualjit.routine.Command.Loop;
import io.github.dualjit.routine.Loading;
import io.github.dualjit.routine.Routine;
import io.github.dualjit.routine.Storage;
import io.github.dualjit.routine.WeightedSum;
import io.github.dualjit.sparse.ConstantStarts;
import io.github.dualjit.sparse.Delinearization;
import io.github.dualjit.sparse.SparseRoutines;
import io.github.dualjit.tree.Caps;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One routine and one sweep, taken through every transform to code that any binding can run. */
final class RoutineCompilation {
  final Sweep sweep;

  /** The model's own loops, from which a binding works out the sizes. */
  final Routine primal;

  /** With its derivatives and their tapes, before its loops are cut into strips. */
  final Routine derived;

  final Precomputation precomputation;

  /** The code that fills the table of the precomputation, if it has one. */
  final @Nullable Sections prelude;

  final Sections sections;
  final List<SharedLoop> shared;

  /** For each shared loop, its section. */
  final IntList sharedSections = new IntList();

  /** For a sparse sweep, its tables, and the code that finds their contents at binding. */
  final @Nullable SparseRoutines sparse;

  final @Nullable Sections recording;

  /** The most memory in the tapes of dynamic loops. */
  final long tapeBytes;

  final int masks;
  final boolean storesZeros;

  /** Whether its value is NaN wherever its derivatives are not finite. */
  final boolean foldsCheck;

  private final Backends backends;

  /** If it {@code isWeighted}, the model's outputs are taken as one weighted sum. */
  RoutineCompilation(
      Backends backends, Binding binding, Sweep sweep, boolean isWeighted, Budget budget) {
    this.backends = backends;
    this.sweep = sweep;
    Arithmetic arithmetic = backends.settings().arithmetic();
    Builder builder = new Builder(new Graph(budget, 0), sweep.in(arithmetic));
    builder.chooseForms(true);
    builder.use(LogSumExp.Form.of(sweep.order(), builder.arithmetic()));
    int outputs = sweep.listsValues() ? Port.FIRST_OUTPUT.number() : Program.SCALARS;
    Caps caps = backends.settings().caps();
    tapeBytes = Caps.chosen(caps.tape(), binding.caps().tape(), Caps.STANDARD.tape());
    Loading loading =
        new Loading(outputs, sweep.isSparse(), sweep.order(), new BlockSlopes(pins()));
    Routine loaded = binding.load(builder, loading, caps);
    Routine sized =
        binding.script() != null
            ? ConstantExtents.of(loaded)
            : sweep.isSparse() ? ConstantStarts.of(loaded) : loaded;
    Routine fused = Sharing.of(SiblingFusion.of(Hoisting.of(sized)));
    primal = isWeighted ? WeightedSum.of(fused, sweep.isDefinition()) : fused;
    precomputation = new Precomputation(primal);
    Settings settings = backends.settings();
    int modelNodes = builder.graph().size();
    sparse =
        sweep.isSparse()
            ? new SparseRoutines(
                Delinearization.of(precomputation.rest),
                sweep.isReverse(),
                binding.script() == null,
                settings.strategy(),
                settings.isMasked())
            : null;
    RoutineDerivative derivative =
        sparse != null
            ? sparse.derivative
            : SweepTransforms.of(pinned(precomputation.rest), sweep, isWeighted);
    masks = derivative.masks();
    Routine contracted = derivative.routine();
    if (!sweep.isDefinition()
        && sweep != Sweep.VALUES
        && Contraction.isPossible(builder.arithmetic())) {
      contracted = RoutineContraction.of(contracted, modelNodes, settings.isMasked());
    }
    storesZeros = derivative.storesZeros();
    List<Storage> kept = sparse == null ? List.of() : List.of(sparse.cells);
    Routine lowered = Interleaving.of(lower(contracted, kept), kept);
    Routine folded = mayFoldCheck() ? CheckFolding.of(lowered) : null;
    foldsCheck = folded != null;
    derived = folded == null ? lowered : folded;

    StripMining mining = new StripMining(primal.values());
    Routine looped = transformLoops(mining, new TriangularSums(fused), kept);
    shared = mining.shared();

    Routine filling =
        precomputation.prelude == null ? null : Guards.of(Expansion.of(precomputation.prelude));
    prelude = filling == null ? null : Sections.of(backends, filling, new int[0], List.of());
    sections = Sections.of(backends, looped, cuts(looped), kept);
    recording =
        sparse == null
            ? null
            : Sections.of(
                backends.interpreting(),
                Guards.of(Expansion.of(sparse.recording)),
                new int[0],
                List.of());
    assert GraphVerifier.verify(builder.graph());
    budget.close();
  }

  private Routine pinned(Routine model) {
    return pins() ? RoutinePinning.of(model) : model;
  }

  private boolean pins() {
    return sweep.isDefinition() && backends.settings().isRescued();
  }

  private boolean mayFoldCheck() {
    return sweep == Sweep.GRADIENT
        && needsCheck()
        && backends.settings().arithmetic().isNative()
        && !backends.tuning().slowPath().isAlways();
  }

  private Routine lower(Routine routine, List<Storage> kept) {
    Storage unwanted = sweep.isDefinition() ? primal.outputs() : null;
    Undoing undoing = new Undoing(routine);
    List<Storage> live = new ArrayList<>(kept);
    live.addAll(undoing.pasts);
    Routine pruned = Pruning.of(undoing.routine, unwanted, live);
    Routine expanded = Pruning.of(Expansion.of(pruned), null, live);
    return undoing.finish(Pruning.of(Taping.of(MirrorFusion.of(expanded)), null, kept));
  }

  private Routine transformLoops(StripMining mining, TriangularSums triangles, List<Storage> kept) {
    Arithmetic arithmetic = derived.values().builder.arithmetic();
    if (!arithmetic.isNative()) {
      Routine explicit = ExplicitAdditions.of(Guards.of(derived));
      return arithmetic.isWide() ? RoutineWidening.of(explicit) : explicit;
    }
    Routine routine = Gathering.of(triangles.apply(mining.apply(Guards.of(derived))), mining);
    routine = Independence.ascend(Coalescing.of(Peeling.of(routine)));
    routine = sweep == Sweep.GRADIENT ? new SoleAdditions(derived).apply(routine) : routine;
    routine = RaggedCalls.of(Packing.of(Distribution.of(SignHoisting.of(routine), mining)), mining);
    List<Storage> fixed = new ArrayList<>(kept);
    for (SharedLoop loop : mining.shared()) {
      fixed.addAll(loop.contended());
    }
    LaneLayout layout = new LaneLayout(routine.values(), backends.simd(), fixed);
    boolean isChecked = backends.settings().isMasked() && !sweep.isDefinition() && needsCheck();
    boolean everywhere = backends.tuning().largestUnrolled() == 0;
    routine =
        new Vectorizer(routine.values(), mining, layout, everywhere, isChecked).apply(routine);
    return backends.interprets() ? Independence.mark(routine) : Guards.of(Windows.of(routine));
  }

  /** Each shared loop is a section, and so is what stands between them. */
  private int[] cuts(Routine routine) {
    IntList cuts = new IntList();
    List<Command> body = routine.body();
    for (int i = 0; i < body.size() && sharedSections.size() < shared.size(); i++) {
      if (body.get(i) instanceof Loop loop
          && loop.range().from() == shared.get(sharedSections.size()).strips().from()) {
        cuts.add(i);
        sharedSections.add(cuts.size());
        cuts.add(i + 1);
      }
    }
    return cuts.toArray();
  }

  /** Whether its derivatives, where they are not finite, may differ from the definition's. */
  boolean needsCheck() {
    return storesZeros || (backends.settings().isMasked() && sweep != Sweep.VALUES);
  }
}
