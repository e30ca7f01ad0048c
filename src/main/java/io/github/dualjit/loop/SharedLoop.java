package io.github.dualjit.loop;

import io.github.dualjit.graph.Graph;
import io.github.dualjit.routine.Access;
import io.github.dualjit.routine.Command.Loop;
import io.github.dualjit.routine.Range;
import io.github.dualjit.routine.Storage;
import io.github.dualjit.routine.Variation;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/**
 * A loop over strips that threads can share.
 *
 * @param strips its range, whose bounds are each thread's share
 * @param count the node for how many strips there are
 * @param origin the model's loop that it runs
 * @param contended the arrays into which distant steps can add at the same entry
 * @param hasOverlap whether neighbouring strips add at the same entries of some other array
 */
public record SharedLoop(
    Range strips, int count, int origin, List<Storage> contended, boolean hasOverlap) {
  static SharedLoop of(Loop loop, Range strips, int count, Graph graph) {
    Footprint footprint = new Footprint(loop.body());
    Variation inside = new Variation(graph, List.of(loop));
    List<Storage> contended = new ArrayList<>();
    boolean hasOverlap = false;
    for (Storage storage : footprint.addedInto) {
      long band =
          band(Objects.requireNonNull(footprint.writes.get(storage)), loop.index(), inside, graph);
      hasOverlap |= band > 0;
      if (band < 0) {
        contended.add(storage);
      }
    }
    return new SharedLoop(strips, count, loop.range().origin(), contended, hasOverlap);
  }

  /** How far apart, at most, two steps are that meet at an entry; -1 if it can be over a strip. */
  private static long band(List<Access> accesses, int index, Variation inside, Graph graph) {
    int[] first = accesses.get(0).subscripts();
    for (int i = 0; i < first.length; i++) {
      long stride = Math.abs(Affine.of(graph, first[i]).stride(index, inside));
      long least = 0;
      long greatest = 0;
      for (Access access : accesses) {
        Affine gap = Affine.difference(graph, access.subscripts()[i], first[i]);
        stride = gap.isConstant() ? stride : 0;
        least = Math.min(least, gap.constant());
        greatest = Math.max(greatest, gap.constant());
      }
      if (stride != 0 && (greatest - least) / stride <= StripMining.WIDTH) {
        return (greatest - least) / stride;
      }
    }
    return -1;
  }
}
