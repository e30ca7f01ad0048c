module fitting {
  requires hipparchus.core;
  requires hipparchus.optim;
  requires io.github.dualjit;
}
