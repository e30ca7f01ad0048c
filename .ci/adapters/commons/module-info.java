module commons {
  requires commons.math3;
  requires io.github.dualjit;
}
