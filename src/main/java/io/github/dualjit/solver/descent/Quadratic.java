package io.github.dualjit.solver.descent;

/** The quadratic model of a function around one point. */
public interface Quadratic {
  /** How far the model says that the value falls over a step. */
  double predictedFall(double[] step);

  /** The subproblem of going on from an offset with some of the variables. */
  Subproblem onward(double[] offset, int[] free, double[] scales);
}
