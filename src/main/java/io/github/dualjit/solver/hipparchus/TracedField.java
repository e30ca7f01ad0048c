package io.github.dualjit.solver.hipparchus;

import org.hipparchus.Field;

/** One field serves every trace, since its constants belong to none. */
enum TracedField implements Field<Traced> {
  INSTANCE;

  private static final Traced ZERO = Traced.of(0);
  private static final Traced ONE = Traced.of(1);

  @Override
  public Traced getZero() {
    return ZERO;
  }

  @Override
  public Traced getOne() {
    return ONE;
  }

  @Override
  public Class<Traced> getRuntimeClass() {
    return Traced.class;
  }
}
