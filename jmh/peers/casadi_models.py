"""The structured models as C from CasADi: scalar graphs for one step, under maps that stay loops."""

import hashlib
import subprocess

import blocks
import casadi as ca
import numpy as np

GCC = ["gcc", "-O3", "-march=native", "-fno-math-errno", "-shared", "-fPIC"]


def step(body, *sizes):
    """A function of scalar graphs."""
    inputs = [ca.SX.sym("in", size) for size in sizes]
    outputs = body(*inputs)
    return ca.Function(
        body.__name__, inputs, ca.cse(list(outputs) if isinstance(outputs, tuple) else [outputs])
    )


def with_gradient(value, x):
    return [value, ca.gradient(value, x)]


def gathered(x, columns):
    """A column for each row of indices."""
    return ca.reshape(x[columns.ravel().tolist()], columns.shape[1], -1)


def summed(term, x, columns, *rows):
    """The sum of a term over gathered variables and data."""
    terms = step(term, columns.shape[1], *[1] * len(rows)).map(len(columns))
    return ca.sum2(terms(gathered(x, columns), *[ca.DM(row).T for row in rows]))


def regression(x, data):
    z = ca.DM(data.X) @ x[:-1] + x[-1]
    cost = ca.fmax(z, 0) + ca.log1p(ca.exp(-ca.fabs(z))) - data.y * z
    return with_gradient(ca.sum1(cost) + ca.sumsqr(x[:-1]) / 2, x)


def mixture(x, data):
    k, (n, d) = data.k, data.X.shape
    diagonal = [r * (r + 3) // 2 for r in range(d)]
    size = d * (d + 1) // 2

    def prepare_component(w, packed):
        factor = ca.SX(packed)
        factor[diagonal] = ca.exp(packed[diagonal])
        return w + ca.sum1(packed[diagonal]), factor

    def log_density(peak, mean, factor, sample):
        gap = sample - mean
        return (
            peak
            - sum(ca.dot(factor[last - r : last + 1], gap[: r + 1]) ** 2 for r, last in enumerate(diagonal))
            / 2
        )

    means = ca.reshape(x[k : k + k * d], d, k)
    peaks, factors = step(prepare_component, 1, size).map(k)(x[:k].T, ca.reshape(x[k + k * d :], size, k))
    inputs = [ca.MX.sym("in", *shape) for shape in [(1, k), (d, k), (size, k), (d, 1)]]
    fit = ca.Function("fit", inputs, [ca.logsumexp(step(log_density, 1, d, size, d).map(k)(*inputs).T)])
    total = fit.map("fits", "serial", n, [0, 1, 2], [0])(peaks, means, factors, ca.DM(data.X.T))
    return with_gradient(total - n * ca.logsumexp(x[:k]), x)


def groups(x, data):
    z = (data.y - x[data.g.tolist()] - x[(data.m + data.g).tolist()] * data.t) * ca.exp(-x[-1])
    return with_gradient(ca.sumsqr(x[:-1]) / 2 + len(data.y) * x[-1] + 2.5 * ca.sum1(ca.log1p(z**2 / 4)), x)


def pairs(first, second):
    return np.hstack([3 * first[:, None] + np.arange(3), 3 * second[:, None] + np.arange(3)])


def springs(x, data):
    def energy(ends, rest, k):
        return k * (ca.norm_2(ends[:3] - ends[3:]) - rest) ** 2 / 2

    return with_gradient(summed(energy, x, pairs(data.a, data.b), data.rest, data.k), x)


def all_pairs(x, data):
    def well(ends):
        sixth = 1 / ca.sumsqr(ends[:3] - ends[3:]) ** 3
        return 4 * (sixth**2 - sixth)

    return with_gradient(summed(well, x, pairs(*np.tril_indices(data.n, -1))), x)


def garch(x, data):
    def advance(v, r, p):
        return p[0] + p[1] * r**2 + p[2] * v, r**2 / v + ca.log(v)

    _, costs = step(advance, 1, 1, 3).mapaccum(len(data.r))(1, ca.DM(data.r).T, x)
    return with_gradient(ca.sum2(costs), x)


def cart_pole(x, data):
    def rate(state, force):
        sin, cos = ca.sin(state[2]), ca.cos(state[2])
        a = (force + 0.3 * sin * (0.5 * state[3] ** 2 + 9.81 * cos)) / (1 + 0.3 * sin**2)
        return ca.vertcat(state[1], a, state[3], -2 * (a * cos + 9.81 * sin))

    def advance(state, force, h=0.005):
        first = rate(state, force)
        second = rate(state + h / 2 * first, force)
        third = rate(state + h / 2 * second, force)
        state = state + h / 6 * (first + 2 * (second + third) + rate(state + h * third, force))
        return state, ca.sumsqr(state - ca.DM([0, 0, np.pi, 0])) + force**2

    _, costs = step(advance, 4, 1).mapaccum(data.n)(ca.DM.zeros(4), x.T)
    return with_gradient(ca.sum2(costs) / 2, x)


def heat(x, data):
    rod, k = ca.MX.sym("rod", len(data.before)), ca.MX.sym("k", x.numel())
    diffuse = ca.Function("diffuse", [rod, k], [rod + ca.diff(ca.vertcat(0, k * ca.diff(rod), 0))])
    return with_gradient(ca.sumsqr(diffuse.mapaccum(data.steps)(data.before, x)[:, -1] - data.after) / 2, x)


def cholesky(x, data):
    # As a scalar graph it has half a million operations, too many for gcc, so each column is a matrix update.
    n = len(data.y)
    gaps = ((data.X[:, None] - data.X) ** 2).reshape(n * n, -1)
    rest = ca.reshape(x[-2] * ca.exp(-ca.DM(gaps) @ x[:-2]), n, n) + x[-1] * ca.DM.eye(n)
    heights, cost = ca.MX(ca.DM(data.y)), 0
    for left in range(n, 0, -1):
        cost += (ca.log(rest[0, 0]) + heights[0] ** 2 / rest[0, 0]) / 2
        if left > 1:
            column = rest[1:, 0] / rest[0, 0]
            heights, rest = heights[1:] - column * heights[0], rest[1:, 1:] - column @ rest[0, 1:]
    return with_gradient(cost, x)


def bundle(x, data):
    def project(own, pixel):
        w, p = own[:3], own[9:]
        turn = ca.norm_2(w)
        cos = ca.cos(turn)
        q = cos * p + ca.sin(turn) / turn * ca.cross(w, p) + (1 - cos) / turn**2 * ca.dot(w, p) * w + own[3:6]
        uv = q[:2] / q[2]
        radius = ca.sumsqr(uv)
        residual = own[6] * (1 + radius * (own[7] + radius * own[8])) * uv - pixel
        return residual, ca.densify(ca.jacobian(residual, own).T)

    views = step(project, 12, 2).map(len(data.seer))
    return list(views(gathered(x, blocks.bundle_columns(data)), data.pixel.reshape(-1, 2).T))


def power_flow(x, data):
    def flow(own, factors):
        lag = own[0] - own[1]
        value = own[2] * own[3] * (factors[0] * ca.cos(lag) + factors[1] * ca.sin(lag))
        hessian, gradient = ca.hessian(value, own)
        return value, gradient, ca.densify(hessian)

    columns, factors = blocks.links(data)
    own = gathered(x, columns)
    values, gradients, hessians = step(flow, 4, 2).map(len(columns))(own, factors.T)
    return [ca.sum2(values), ca.jtimes(ca.vec(own), x, ca.vec(gradients), True), hessians]


def compiled(function, folder):
    """The function from gcc. A library is kept under a digest of its source."""
    generator = ca.CodeGenerator("model")
    generator.add(function)
    source = generator.dump()
    library = folder / (hashlib.sha256((source + " ".join(GCC)).encode()).hexdigest()[:16] + ".so")
    if not library.exists():
        partial = library.with_suffix(".partial")
        subprocess.run([*GCC, "-x", "c", "-", "-o", partial, "-lm"], input=source, text=True, check=True)
        partial.rename(library)
    return ca.external(function.name(), str(library))


def prepare(file, data):
    """Returns a call that writes into fixed arrays, and a function that gives those to check."""
    model = globals()[file.stem.replace("-", "_")]
    x = ca.MX.sym("x", len(data.point))
    function = compiled(ca.Function("model", [x], [ca.densify(part) for part in model(x, data)]), file.parent)
    outputs = [np.zeros(function.numel_out(i)) for i in range(function.n_out())]
    buffer, call = function.buffer()
    buffer.set_arg(0, memoryview(data.point))
    for i, output in enumerate(outputs):
        buffer.set_res(i, memoryview(output))

    def results(_held=(function, buffer)):
        if model is bundle:
            return blocks.bundle_results(data, outputs[0], outputs[1].reshape(-1, 2, 12))
        if model is power_flow:
            return blocks.power_results(data, *outputs[:2], outputs[2].reshape(-1, 4, 4))
        return outputs

    return call, results
