module consumer {
  requires io.github.dualjit;

  opens consumer to
      io.github.dualjit;
}
