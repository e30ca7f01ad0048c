package io.github.dualjit.bytecode;

/** The steps that did not fit in their caller's class. Hidden classes cannot name each other. */
abstract class StepTable {
  abstract void run(
      int step, Object x, Object v, Object a, Object b, Object parameters, Object[] arrays);
}
