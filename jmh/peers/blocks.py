"""The sparse models as dense blocks, one for each view or link, which neither peer has to assemble."""

import numpy as np


def bundle_columns(data):
    """The 12 variables of each view."""
    camera = 9 * data.seer[:, None] + np.arange(9)
    return np.hstack([camera, 9 * data.cameras + 3 * data.seen[:, None] + np.arange(3)])


def bundle_results(data, outputs, blocks):
    return 0, outputs, np.einsum("kij,kj->ki", blocks, data.point[bundle_columns(data)])


def links(data):
    """For each line, its four variables and the factors of the cosine and the sine of its lag."""
    near = np.repeat(np.arange(data.n), np.diff(data.start))
    once = near > data.far
    i, j, g, b = near[once], data.far[once], data.G[once], data.B[once]
    active, reactive = data.weights[0::2], data.weights[1::2]
    of_cos = g * (active[i] + active[j]) - b * (reactive[i] + reactive[j])
    of_sin = b * (active[i] - active[j]) + g * (reactive[i] - reactive[j])
    return np.stack([i, j, data.n + i, data.n + j], 1), np.stack([of_cos, of_sin], 1)


def power_results(data, value, gradient, blocks):
    columns, _ = links(data)
    product = np.zeros(len(data.point))
    np.add.at(product, columns, np.einsum("kij,kj->ki", blocks, data.point[columns]))
    return value, gradient, product
