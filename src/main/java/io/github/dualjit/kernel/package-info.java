/**
 * The compiled forms of a model, and the options that choose how they compute.
 *
 * <p>Every kernel keeps this contract:
 *
 * <ul>
 *   <li>It is immutable, may be shared between threads, and may be called again from inside a
 *       user's function. {@link io.github.dualjit.kernel.Dual} is the one mutable type.
 *   <li>It allocates nothing per call, apart from scratch memory the first time that it is needed,
 *       and what an executor takes. It never throws because of a number.
 *   <li>The caller owns every array. A kernel writes all of each output and keeps none.
 *   <li>It refuses a call before it writes anything: with a {@code NullPointerException} for a
 *       null; with an {@code IllegalArgumentException} for a wrong length, or for one array passed
 *       as an input and an output or as two outputs; and with an {@code IllegalStateException},
 *       which names them, for parameters that {@code withParameters} has not bound.
 *   <li>The {@code double[]} methods work in every precision. Under {@link
 *       io.github.dualjit.kernel.Precision#FLOAT32} they narrow on entry and widen exactly on exit.
 *       The {@code float[]} methods do neither, and throw an {@code IllegalStateException} in any
 *       other precision.
 *   <li>For one model and one {@code Jit}, the value, gradient, Jacobian and Hessian kernels return
 *       the same value, bit for bit.
 * </ul>
 *
 * <p>The interfaces are not for users to implement. They and the enums may grow.
 */
@NullMarked
package io.github.dualjit.kernel;

import org.jspecify.annotations.NullMarked;
