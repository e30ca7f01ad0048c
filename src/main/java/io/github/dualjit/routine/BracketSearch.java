package io.github.dualjit.routine;

import io.github.dualjit.routine.Iteration.Carried;

/** Looks for a {@link Bracket} near a guess: downhill first, and then outward on both sides. */
final class BracketSearch {
  /** A double root takes about 80 secant steps, and a fourfold one 200. */
  private static final int MOST_DESCENT_STEPS = 400;

  /** Enough to get from the least double to the greatest. */
  private static final int MOST_OUTWARD_STEPS = 640;

  /** Up to here, each point on one side lies twice as far out as the last. */
  private static final int FINE_OUTWARD_STEPS = 80;

  private final Equation f;
  private final Real scale;
  private final Real start;
  private final Real fStart;

  /**
   * Starts at the guess or, if the function is not finite there, at the first point where it is.
   */
  BracketSearch(Equation f, Real guess, Real scale) {
    this.f = f;
    this.scale = scale;
    Iteration loop = f.iterate(guess.isFinite(), MOST_OUTWARD_STEPS);
    Carried offset = loop.carry(guess.constant(0));
    Carried point = loop.carry(guess);
    Carried value = loop.carry(guess.constant(Double.NaN));
    Real trial = guess.plus(offset.now);
    Real fTrial = f.at(trial, 0);
    offset.becomes(farther(loop, offset.now));
    point.becomes(trial);
    value.becomes(trial.isFinite().choose(fTrial, guess.constant(Double.NaN)));
    loop.endWhen(fTrial.isFinite().or(trial.isFinite().not()));
    start = point.last;
    fStart = value.last;
  }

  Bracket find() {
    return scan(descend());
  }

  private Real farther(Iteration loop, Real offset) {
    Real growth =
        loop.isBefore(FINE_OUTWARD_STEPS)
            .choose(offset.constant(-Math.sqrt(2)), offset.constant(-16));
    return loop.isStep(0).choose(scale.times(0x1p-6), offset.times(growth));
  }

  /** Secant steps in a trust region, which also reach a root that the function only touches. */
  private Bracket descend() {
    Iteration loop = f.iterate(fStart.isFinite().and(fStart.isZero().not()), MOST_DESCENT_STEPS);
    Carried best = loop.carry(start);
    Carried fBest = loop.carry(fStart);
    Carried tried = loop.carry(start);
    Carried fTried = loop.carry(fStart);
    Carried gap = loop.carry(start.constant(Double.POSITIVE_INFINITY));
    Carried step = loop.carry(f.probe(scale));
    Carried radius = loop.carry(scale.times(0.5));
    Carried height = loop.carry(fStart.abs());

    Real trial = best.now.plus(step.now);
    Real value = f.at(trial, 0);
    Real isProbe = loop.isStep(0);
    Real change = value.minus(fBest.now);
    Real length = step.now.abs();
    Real crosses = value.isZero().or(value.opposes(fBest.now));
    Real moves = value.abs().atMost(fBest.now.abs()).and(crosses.not());
    Real nextBest = moves.choose(trial, best.now);
    Real fNextBest = moves.choose(value, fBest.now);

    Real grown = radius.now.max(length.times(loop.step().plus(start.constant(2))));
    Real nextRadius = isProbe.choose(radius.now, moves.choose(grown, length.times(0.5)));
    Real secant = best.now.minus(trial).times(fNextBest.over(change));
    Real retreat = isProbe.choose(step.now.negated(), step.now.times(0.25));
    Real wanted =
        change.isZero().choose(step.now.times(2), value.isFinite().choose(secant, retreat));

    // After a tie across the root, the step is twice the least.
    Real stalls = moves.or(crosses).not().and(length.atMost(leastStep(best.now).times(2.5)));
    Real touches =
        stalls
            .and(fBest.now.abs().atMost(change.abs().times(4)))
            .and(value.abs().atMost(height.now.times(Math.sqrt(f.epsilon))));
    // A tail that decays to zero has no root where it underflows.
    Real fades = moves.and(value.abs().below(value.constant(f.leastNormal)));

    best.becomes(nextBest);
    fBest.becomes(fNextBest);
    tried.becomes(touches.choose(best.now, trial));
    fTried.becomes(touches.choose(value.constant(0), value));
    gap.becomes(
        f.isWide(length, trial, scale).and(change.isFinite()).choose(change.abs(), gap.now));
    step.becomes(wanted.abs().min(nextRadius).max(leastStep(nextBest)).withSignOf(wanted));
    radius.becomes(nextRadius);
    height.becomes(isProbe.and(value.isFinite()).choose(height.now.max(value.abs()), height.now));
    loop.endWhen(
        crosses.or(stalls).or(fades).or(isProbe.and(change.isZero())).or(trial.isFinite().not()));
    Real fLast = tried.last.isFinite().choose(fTried.last, start.constant(Double.NaN));
    return new Bracket(best.last, fBest.last, tried.last, fLast, gap.last);
  }

  private Real leastStep(Real from) {
    return from.abs().times(2 * f.epsilon);
  }

  /**
   * Unless the descent has succeeded, looks for a change of sign on each side in turn. Its first
   * point is zero if the descent was heading there, since that is never reached by halving. So is
   * its last, since its long steps may have passed over a peak there.
   */
  private Bracket scan(Bracket descent) {
    Iteration loop =
        f.iterate(fStart.isFinite().and(descent.isPromising().not()), MOST_OUTWARD_STEPS);
    Carried inner = loop.carry(descent.a());
    Carried fInner = loop.carry(descent.fa());
    Carried outer = loop.carry(descent.b());
    Carried fOuter = loop.carry(descent.fb());
    Carried gap = loop.carry(descent.gap());
    Carried offset = loop.carry(start.constant(0));
    Carried side = loop.carry(start);
    Carried fSide = loop.carry(fStart);
    Carried otherSide = loop.carry(start);
    Carried fOtherSide = loop.carry(fStart);

    Real isFirst = loop.isStep(0);
    Real outward = start.plus(offset.now);
    Real isLast = outward.isFinite().not().or(loop.isStep(MOST_OUTWARD_STEPS - 1));
    Real triesZero = isFirst.and(descent.a().abs().atMost(scale.times(0x1p-10)));
    Real trial = triesZero.or(isLast).choose(start.constant(0), outward);
    Real raw = f.at(trial, 0);
    // Out here a zero is more likely an underflow, and a root shows by the next sign.
    Real counts = isFirst.or(raw.isZero().not());
    Real value = counts.choose(raw, start.constant(Double.NaN));
    Real hasSign = value.is(value).and(isFirst.not());

    Real fBefore = isLast.choose(fStart, fSide.now);
    inner.becomes(isLast.choose(start, side.now));
    fInner.becomes(fBefore);
    outer.becomes(trial);
    fOuter.becomes(value);
    gap.becomes(value.minus(fBefore).abs());
    offset.becomes(farther(loop, offset.now));
    side.becomes(otherSide.now);
    fSide.becomes(fOtherSide.now);
    otherSide.becomes(hasSign.choose(trial, side.now));
    fOtherSide.becomes(hasSign.choose(value, fSide.now));
    loop.endWhen(value.isZero().or(value.opposes(fBefore)).or(isLast));
    return new Bracket(inner.last, fInner.last, outer.last, fOuter.last, gap.last);
  }
}
