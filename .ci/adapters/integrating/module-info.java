module integrating {
  requires hipparchus.core;
  requires hipparchus.ode;
  requires io.github.dualjit;
}
