package io.github.dualjit.routine;

import io.github.dualjit.routine.Iteration.Carried;

/**
 * Two points and the function's values there. It holds a root if one of those is zero, and may hold
 * one if their signs differ.
 *
 * @param gap how much the function changed over the last wide interval around it. Across a pole or
 *     a jump the change does not shrink with the interval
 */
record Bracket(Real a, Real fa, Real b, Real fb, Real gap) {
  /** Twice the halvings that take the widest bracket down to neighbouring doubles. */
  private static final int MOST_STEPS = 4400;

  /** Only a multiple root takes this long, and at zero its neighbours never end. */
  private static final int STEP_FOR_ZERO = 60;

  Real isPromising() {
    return fb.isZero().or(fa.opposes(fb));
  }

  private static Real middle(Real a, Real b) {
    return a.times(0.5).plus(b.times(0.5));
  }

  private Real isOpen() {
    return fa.opposes(fb).and(middle(a, b).isBetween(a, b));
  }

  /** Narrows it to neighbouring numbers by Chandrupatla's method, and gives the root or NaN. */
  Real root(Equation f, Real scale) {
    Iteration loop = f.iterate(isOpen(), MOST_STEPS);
    Carried newest = loop.carry(b);
    Carried fNewest = loop.carry(fb);
    Carried other = loop.carry(a);
    Carried fOther = loop.carry(fa);
    Carried dropped = loop.carry(a);
    Carried fDropped = loop.carry(fa);
    Carried wideGap = loop.carry(gap);
    Bracket now = new Bracket(newest.now, fNewest.now, other.now, fOther.now, wideGap.now);

    Real secant = now.fa.over(now.fa.minus(now.fb));
    Real trial =
        now.inside(
            loop.isStep(0).choose(secant, now.fraction(dropped.now, fDropped.now)), f.epsilon);
    trial = loop.isStep(STEP_FOR_ZERO).and(now.a.opposes(now.b)).choose(a.constant(0), trial);
    Real value = f.at(trial, 0);

    Real crosses = value.opposes(now.fa);
    Real isWide = f.isWide(now.b.minus(now.a), trial, scale);
    Bracket next =
        new Bracket(
            trial,
            value,
            crosses.choose(now.a, now.b),
            crosses.choose(now.fa, now.fb),
            isWide.choose(now.fa.minus(now.fb).abs(), now.gap));
    newest.becomes(next.a);
    fNewest.becomes(next.fa);
    other.becomes(next.b);
    fOther.becomes(next.fb);
    dropped.becomes(crosses.choose(now.b, now.a));
    fDropped.becomes(crosses.choose(now.fb, now.fa));
    wideGap.becomes(next.gap);
    loop.endWhen(next.isOpen().not());
    return new Bracket(newest.last, fNewest.last, other.last, fOther.last, wideGap.last)
        .end(f.epsilon);
  }

  /**
   * How far from a to b the inverse parabola has its root, or a half where that is not monotone.
   */
  private Real fraction(Real c, Real fc) {
    Real one = a.constant(1);
    Real xi = a.minus(b).over(c.minus(b));
    Real phi = fa.minus(fb).over(fc.minus(fb));
    Real rest = one.minus(phi);
    Real isMonotone = phi.times(phi).below(xi).and(rest.times(rest).below(one.minus(xi)));
    Real fromB = fa.over(fb.minus(fa)).times(fc.over(fb.minus(fc)));
    Real fromC =
        c.minus(a).over(b.minus(a)).times(fa.over(fc.minus(fa))).times(fb.over(fc.minus(fb)));
    return isMonotone.choose(fromB.plus(fromC), a.constant(0.5));
  }

  /** The point at a fraction, kept off the ends so that a root next to one gets enclosed. */
  private Real inside(Real fraction, double epsilon) {
    Real low = a.min(b);
    Real high = a.max(b);
    Real point =
        a.plus(fraction.times(b.minus(a)))
            .max(low.plus(low.abs().times(epsilon)))
            .min(high.minus(high.abs().times(epsilon)));
    Real isSound = point.isBetween(a, b).and(b.minus(a).isFinite());
    return isSound.choose(point, middle(a, b));
  }

  private Real end(double epsilon) {
    Real change = fa.minus(fb).abs();
    // In a coarse format a wide interval is only a few numbers long.
    Real hasShrunk = change.atMost(gap.times(Math.max(0.25, 8 * Math.pow(epsilon, 0.6))));
    Real isEnclosed = fa.opposes(fb).and(isOpen().not()).and(change.isFinite()).and(hasShrunk);
    Real nearer = fb.isZero().or(fb.abs().below(fa.abs())).choose(b, a);
    return fa.isZero().or(fb.isZero()).or(isEnclosed).choose(nearer, a.constant(Double.NaN));
  }
}
