package io.github.dualjit.solver.commonsmath;

import org.apache.commons.math3.ode.MainStateJacobianProvider;
import org.apache.commons.math3.ode.ParameterJacobianProvider;

/**
 * Differential equations with both kinds of Jacobian, which Commons Math takes separately.
 *
 * <pre>{@code
 * OdeJacobiansProvider ode = CommonsMathAdapter.of(model).withParameters(0.5).ode();
 * JacobianMatrices sensitivities = new JacobianMatrices(ode, "k");
 * sensitivities.addParameterJacobianProvider(ode);
 * }</pre>
 *
 * <p>An instance is immutable and may be shared between threads. It writes all of each output array
 * and keeps none. This interface is not for users to implement.
 */
@SuppressWarnings("exports") // a transitive dependency would break users who lack the solver
public interface OdeJacobiansProvider
    extends MainStateJacobianProvider, ParameterJacobianProvider {}
