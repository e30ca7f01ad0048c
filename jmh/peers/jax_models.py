"""The structured models in JAX, in double precision, as whole-array operations and scans."""

import blocks
import jax
import jax.numpy as jnp
import numpy as np
from jax.scipy.linalg import solve_triangular
from jax.scipy.special import logsumexp

jax.config.update("jax_enable_x64", True)
jax.config.update("jax_cpu_enable_async_dispatch", False)


def regression(x, data):
    z = data.X @ x[:-1] + x[-1]
    return jnp.sum(jax.nn.softplus(z) - data.y * z) + x[:-1] @ x[:-1] / 2


def mixture(x, data):
    k, (n, d) = data.k, data.X.shape
    w, mean, packed = x[:k], x[k : k + k * d].reshape(k, d), x[k + k * d :].reshape(k, -1)
    rows, columns = np.tril_indices(d)
    factor = (
        jnp.zeros((k, d, d)).at[:, rows, columns].set(jnp.where(rows == columns, jnp.exp(packed), packed))
    )
    scores = jnp.einsum("crj,ij->icr", factor, data.X) - jnp.einsum("crj,cj->cr", factor, mean)
    peak = w + packed[:, rows == columns].sum(1)
    return jnp.sum(logsumexp(peak - jnp.sum(scores**2, 2) / 2, 1)) - n * logsumexp(w)


def groups(x, data):
    a, b, log_scale = x[: data.m], x[data.m : -1], x[-1]
    z = (data.y - a[data.g] - b[data.g] * data.t) / jnp.exp(log_scale)
    return x[:-1] @ x[:-1] / 2 + len(data.y) * log_scale + 2.5 * jnp.sum(jnp.log1p(z**2 / 4))


def springs(x, data):
    p = x.reshape(-1, 3)
    return jnp.sum(data.k * (jnp.sqrt(jnp.sum((p[data.a] - p[data.b]) ** 2, 1)) - data.rest) ** 2) / 2


def all_pairs(x, data):
    # The whole square is quicker than a gathered triangle.
    squares = sum((axis[:, None] - axis) ** 2 for axis in x.reshape(-1, 3).T)
    sixth = 1 / (squares + np.eye(data.n)) ** 3
    return 2 * jnp.sum(sixth**2 - sixth)


def garch(x, data):
    squares = data.r**2
    _, v = jax.lax.scan(lambda v, square: (x[0] + x[1] * square + x[2] * v, v), 1.0, squares)
    return jnp.sum(squares / v + jnp.log(v))


def cart_pole(x, data):
    def rate(state, force):
        _, v, q, w = state
        sin, cos = jnp.sin(q), jnp.cos(q)
        a = (force + 0.3 * sin * (0.5 * w**2 + 9.81 * cos)) / (1 + 0.3 * sin**2)
        return jnp.stack([v, a, w, -2 * (a * cos + 9.81 * sin)])

    def step(state, force, h=0.005):
        first = rate(state, force)
        second = rate(state + h / 2 * first, force)
        third = rate(state + h / 2 * second, force)
        state += h / 6 * (first + 2 * (second + third) + rate(state + h * third, force))
        return state, state

    _, path = jax.lax.scan(step, jnp.zeros(4), x)
    return (jnp.sum((path - np.array([0, 0, np.pi, 0])) ** 2) + x @ x) / 2


def heat(x, data):
    def step(rod, _):
        return rod + jnp.diff(jnp.pad(x * jnp.diff(rod), 1)), None

    rod, _ = jax.lax.scan(step, data.before, length=data.steps)
    return jnp.sum((rod - data.after) ** 2) / 2


def cholesky(x, data):
    gaps = (data.X[:, None] - data.X) ** 2
    lower = jnp.linalg.cholesky(x[-2] * jnp.exp(-gaps @ x[:-2]) + x[-1] * np.eye(len(data.y)))
    z = solve_triangular(lower, data.y, lower=True)
    return jnp.sum(jnp.log(jnp.diag(lower))) + z @ z / 2


def project(own, pixel):
    w, p = own[:3], own[9:]
    turn = jnp.sqrt(w @ w)
    cos = jnp.cos(turn)
    q = cos * p + jnp.sin(turn) / turn * jnp.cross(w, p) + (1 - cos) / turn**2 * (w @ p) * w + own[3:6]
    uv = q[:2] / q[2]
    radius = uv @ uv
    residual = own[6] * (1 + radius * (own[7] + radius * own[8])) * uv - pixel
    return residual, residual


def bundle(x, data):
    each = jax.vmap(jax.jacfwd(project, has_aux=True))
    return each(x[blocks.bundle_columns(data)], data.pixel.reshape(-1, 2))[::-1]


def flow(own, factors):
    lag = own[0] - own[1]
    return own[2] * own[3] * (factors[0] * jnp.cos(lag) + factors[1] * jnp.sin(lag))


def power_flow(x, data):
    columns, factors = blocks.links(data)
    value, gradient = jax.value_and_grad(lambda y: jnp.sum(jax.vmap(flow)(y[columns], factors)))(x)
    return value, gradient, jax.vmap(jax.hessian(flow))(x[columns], factors)


def prepare(file, data):
    """Returns a call that waits for its results, and a function that gives those to check."""
    model = globals()[file.stem.replace("-", "_")]
    finish = {bundle: blocks.bundle_results, power_flow: blocks.power_results}.get(model)
    compiled = jax.jit(lambda x: (model if finish else jax.value_and_grad(model))(x, data))
    x = jnp.array(data.point)

    def call():
        return jax.block_until_ready(compiled(x))

    return call, lambda: finish(data, *call()) if finish else call()
