package io.github.dualjit.jmh.model;

import java.util.Map;

/**
 * The cost of 1,000 forces on a cart with a pole, each held for one step of Runge and Kutta's rule.
 */
final class CartPole implements Example.Objective {
  private static final double STEP = 0.005;
  private static final double[] LEADS = {0, STEP / 2, STEP / 2, STEP};
  private static final double[] WEIGHTS = {STEP / 6, STEP / 3, STEP / 3, STEP / 6};
  private static final int KEPT = 5;

  private final double[] point = new Noise().normal(1000, 0, 2);
  private final double[] path = new double[4 * point.length];
  private final double[] tape = new double[4 * KEPT * point.length];

  @Override
  public String id() {
    return "cart-pole";
  }

  @Override
  public String text() {
    return """
        var u[n]
        h = 0.005
        function push(q, w, force)
          a = (force + 0.3*sin(q)*(0.5*w^2 + 9.81*cos(q)))/(1 + 0.3*sin(q)^2)
          a; -2*(a*cos(q) + 9.81*sin(q))
        end
        X[0] = 0; V[0] = 0; Q[0] = 0; W[0] = 0
        for t = 0..n-1
          a1, b1 = push(Q[t], W[t], u[t])
          v2 = V[t] + h/2*a1; w2 = W[t] + h/2*b1
          a2, b2 = push(Q[t] + h/2*W[t], w2, u[t])
          v3 = V[t] + h/2*a2; w3 = W[t] + h/2*b2
          a3, b3 = push(Q[t] + h/2*w2, w3, u[t])
          v4 = V[t] + h*a3; w4 = W[t] + h*b3
          a4, b4 = push(Q[t] + h*w3, w4, u[t])
          X[t+1] = X[t] + h/6*(V[t] + 2*(v2 + v3) + v4)
          V[t+1] = V[t] + h/6*(a1 + 2*(a2 + a3) + a4)
          Q[t+1] = Q[t] + h/6*(W[t] + 2*(w2 + w3) + w4)
          W[t+1] = W[t] + h/6*(b1 + 2*(b2 + b3) + b4)
        end
        sum(t = 1..n, X[t]^2 + V[t]^2 + (Q[t] - pi)^2 + W[t]^2 + u[t-1]^2)/2
        """;
  }

  @Override
  public Map<String, Object> data() {
    return Map.of("n", point.length);
  }

  @Override
  public double[] point() {
    return point;
  }

  private record Motion(double x, double v, double q, double w) {
    Motion after(double time, Motion rate) {
      return new Motion(x + time * rate.x, v + time * rate.v, q + time * rate.q, w + time * rate.w);
    }

    Motion rate(double force) {
      double sin = Math.sin(q);
      double cos = Math.cos(q);
      double a = (force + 0.3 * sin * (0.5 * w * w + 9.81 * cos)) / (1 + 0.3 * sin * sin);
      return new Motion(v, a, w, -2 * (a * cos + 9.81 * sin));
    }
  }

  private static double cost(double x, double v, double q, double w, double force) {
    return x * x + v * v + (q - Math.PI) * (q - Math.PI) + w * w + force * force;
  }

  @Override
  public double value(double[] forces) {
    Motion now = new Motion(0, 0, 0, 0);
    double total = 0;
    for (double force : forces) {
      Motion first = now.rate(force);
      Motion second = now.after(STEP / 2, first).rate(force);
      Motion third = now.after(STEP / 2, second).rate(force);
      Motion fourth = now.after(STEP, third).rate(force);
      now = now.after(STEP / 6, first.after(2, second).after(2, third).after(1, fourth));
      total += cost(now.x, now.v, now.q, now.w, force);
    }
    return total / 2;
  }

  /** The tape holds each stage's local slopes, so the way back has no sine and no division. */
  @Override
  public double byHand(double[] forces, double[] gradient) {
    double x = 0;
    double v = 0;
    double q = 0;
    double w = 0;
    double total = 0;
    for (int t = 0, at = 0; t < forces.length; t++) {
      double startV = v;
      double startQ = q;
      double startW = w;
      double a = 0;
      double b = 0;
      double spin = 0;
      for (int s = 0; s < 4; s++, at += KEPT) {
        double angle = startQ + LEADS[s] * spin;
        double sin = Math.sin(angle);
        double cos = Math.cos(angle);
        x += WEIGHTS[s] * (startV + LEADS[s] * a);
        spin = startW + LEADS[s] * b;
        double lightness = 1 / (1 + 0.3 * sin * sin);
        double swing = 0.5 * spin * spin + 9.81 * cos;
        a = (forces[t] + 0.3 * sin * swing) * lightness;
        b = -2 * (a * cos + 9.81 * sin);
        v += WEIGHTS[s] * a;
        q += WEIGHTS[s] * spin;
        w += WEIGHTS[s] * b;
        tape[at] = -2 * cos;
        tape[at + 1] = 2 * (a * sin - 9.81 * cos);
        tape[at + 2] = lightness;
        tape[at + 3] = 0.3 * sin * spin * lightness;
        tape[at + 4] = 0.3 * lightness * (swing * cos - 9.81 * sin * sin - 2 * a * sin * cos);
      }
      path[4 * t] = x;
      path[4 * t + 1] = v;
      path[4 * t + 2] = q - Math.PI;
      path[4 * t + 3] = w;
      total += cost(x, v, q, w, forces[t]);
    }
    sweepBack(forces, gradient);
    return total / 2;
  }

  private void sweepBack(double[] forces, double[] gradient) {
    double x = 0;
    double v = 0;
    double q = 0;
    double w = 0;
    for (int t = forces.length - 1, at = tape.length - KEPT; t >= 0; t--) {
      x += path[4 * t];
      v += path[4 * t + 1];
      q += path[4 * t + 2];
      w += path[4 * t + 3];
      double finalV = v;
      double finalQ = q;
      double finalW = w;
      double laterV = 0;
      double laterQ = 0;
      double laterW = 0;
      double force = forces[t];
      for (int s = 3; s >= 0; s--, at -= KEPT) {
        double b = WEIGHTS[s] * finalW + laterW;
        double a = WEIGHTS[s] * finalV + laterV + b * tape[at];
        double angle = b * tape[at + 1] + a * tape[at + 4];
        double spin = WEIGHTS[s] * finalQ + laterQ + a * tape[at + 3];
        force += a * tape[at + 2];
        v += WEIGHTS[s] * x;
        q += angle;
        w += spin;
        laterV = LEADS[s] * WEIGHTS[s] * x;
        laterQ = LEADS[s] * angle;
        laterW = LEADS[s] * spin;
      }
      gradient[t] = force;
    }
  }
}
