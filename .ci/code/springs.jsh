import io.github.dualjit.Jit;
import io.github.dualjit.code.Code;

record Spring(double rest, double stiffness) {}
Spring[] springs = {new Spring(1, 2), new Spring(2, 3)};

double energy(double[] x) {
  double sum = 0;
  for (int i = 0; i < springs.length; i++) {
    double stretch = x[i] - springs[i].rest();
    sum += springs[i].stiffness() * stretch * stretch;
  }
  return sum;
}

double[] gradient = new double[2];
double value = Jit.standard().gradient(Code.of(2, x -> energy(x))).evaluate(new double[] {2, 4}, gradient);
System.out.println(value + " " + Arrays.toString(gradient));
/exit
