package io.github.dualjit.op;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Collects what an {@link Op} says. A null rule stands for a structural zero. */
final class Entry {
  final String name;
  final int arity;
  final @Nullable Rule[] slopes;
  final @Nullable Rule[] carefulSlopes;
  final @Nullable Rule[] taken;
  boolean namedFunction;
  List<String> aliases = List.of();
  Instruction instruction = Instruction.REWRITTEN;
  @Nullable Object key;
  @Nullable Code code;
  @Nullable Rule expansion;
  @Nullable Rule @Nullable [] curvatures;
  @Nullable Rule scaling;
  @Nullable String missingSlopes;
  @Nullable Op singleForm;
  @Nullable Op loopForm;
  @Nullable Class<?> blockOwner;
  Op.@Nullable Relative relative;
  Op.@Nullable Decay decay;
  boolean needsDomainCheck;
  boolean hidesNaN;
  boolean unsigned;
  boolean macro;

  private Entry(String name, int arity) {
    this.name = name;
    this.arity = arity;
    slopes = new Rule[Math.max(arity, 0)];
    carefulSlopes = new Rule[slopes.length];
    taken = new Rule[slopes.length];
  }

  /** A function that formula text calls by name. */
  static Entry function(String name, int arity, String... aliases) {
    Entry entry = new Entry(name, arity);
    entry.namedFunction = true;
    entry.aliases = List.of(aliases);
    return entry;
  }

  /** An operator, or a helper that only the compiler uses. */
  static Entry internal(String name, int arity) {
    return new Entry(name, arity);
  }

  Entry is(Instruction builtIn) {
    instruction = builtIn;
    return this;
  }

  Entry calls(Class<?> owner, String method) {
    code = Code.ofStatic(owner, method, arity);
    return is(Instruction.CALL);
  }

  Entry callsObject(Object target) {
    code = Code.ofObject(target, arity);
    return is(Instruction.CALL);
  }

  /** Computed by this formula, yet differentiated by its own rules. */
  Entry expandsTo(Rule formula) {
    expansion = formula;
    return this;
  }

  /** Only a name for this formula, which is also what gets differentiated. */
  Entry standsFor(Rule formula) {
    macro = true;
    return expandsTo(formula);
  }

  Entry keyedBy(Object identity) {
    key = identity;
    return this;
  }

  Entry slopes(@Nullable Rule... rules) {
    System.arraycopy(rules, 0, slopes, 0, arity);
    return this;
  }

  /** Overrides the slopes inside kernels. A null keeps the plain slope. */
  Entry carefully(@Nullable Rule... rules) {
    System.arraycopy(rules, 0, carefulSlopes, 0, arity);
    return this;
  }

  /** The lower triangle by rows. Without it, the careful slopes are differentiated. */
  Entry curvatures(@Nullable Rule... rules) {
    curvatures = rules.clone();
    return this;
  }

  Entry takenWhen(@Nullable Rule... conditions) {
    System.arraycopy(conditions, 0, taken, 0, arity);
    return this;
  }

  Entry scales(Rule rule) {
    scaling = rule;
    return this;
  }

  /** Says what is left of the rules where each partial has been multiplied by an inverse. */
  Entry relativeTo(Rule inverse, Entry reduced) {
    relative = new Op.Relative(inverse, reduced.define());
    return this;
  }

  /** For slopes and curvatures that fall off as these powers of a size. */
  Entry decaying(Rule size, double slopePower, double curvaturePower) {
    decay = new Op.Decay(size, slopePower, curvaturePower);
    return this;
  }

  Entry lacksSlopes(String message) {
    missingSlopes = message;
    return this;
  }

  Entry checkingDomain() {
    needsDomainCheck = true;
    return this;
  }

  /** For a function that is never negative, nor {@code -0.0}. */
  Entry neverNegative() {
    unsigned = true;
    return this;
  }

  /** For a function that can give a number from a NaN argument. */
  Entry hidingNaN() {
    hidesNaN = true;
    return this;
  }

  /** For a function whose double result would round twice. Comes after the rules. */
  Entry inSinglePrecision(Class<?> owner, String method) {
    singleForm = copy().calls(owner, method).define();
    return this;
  }

  /**
   * Names the class with the loop form: static methods {@code scalar} and {@code single} on
   * doubles, and {@code block} on double and on float arrays. Comes after the rules.
   */
  Entry inLoops(Class<?> owner) {
    Entry looped = copy().calls(owner, "scalar");
    looped.blockOwner = owner;
    loopForm = looped.inSinglePrecision(owner, "single").define();
    return this;
  }

  private Entry copy() {
    Entry copy = new Entry(name, arity).slopes(slopes).carefully(carefulSlopes).takenWhen(taken);
    copy.curvatures = curvatures;
    copy.scaling = scaling;
    copy.relative = relative;
    copy.decay = decay;
    copy.blockOwner = blockOwner;
    copy.needsDomainCheck = needsDomainCheck;
    copy.hidesNaN = hidesNaN;
    copy.unsigned = unsigned;
    return copy;
  }

  Op define() {
    return new Op(this);
  }
}
