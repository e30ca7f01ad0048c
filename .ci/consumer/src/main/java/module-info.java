module consumer {
  requires io.github.dualjit;
}
