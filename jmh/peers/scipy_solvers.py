"""Times SciPy on the problems of SolverBenchmark, with exact derivatives and its tightest tolerances."""

import time

import numpy as np
from scipy.optimize import least_squares, minimize
from scipy.sparse import csr_matrix

SIDE, CAMERAS, POINTS = 100, 50, 5000


def torsion():
    line = np.arange(SIDE)
    inward = np.minimum(line + 1, SIDE - line) / (SIDE + 1)
    upper = np.minimum.outer(inward, inward).ravel()
    cell = (SIDE + 1) ** -2.0

    def energy(x):
        u = x.reshape(SIDE, SIDE)
        padded = np.pad(u, 1)
        force = 4 * u - padded[:-2, 1:-1] - padded[2:, 1:-1] - padded[1:-1, :-2] - padded[1:-1, 2:]
        spring = np.exp(u)
        return np.vdot(u, force) / 2 + cell * np.sum(spring - 9 * u), (force + cell * (spring - 9)).ravel()

    end = minimize(
        energy,
        np.zeros(SIDE**2),
        jac=True,
        method="L-BFGS-B",
        bounds=np.c_[-upper, upper],
        options={"ftol": 0, "gtol": 0},
    )
    slope = np.abs(np.clip(end.x - end.jac, -upper, upper) - end.x).max()
    return f"value {end.fun:.16g}, {np.sum(end.x == upper)} on a bound, projected gradient {slope:.1e}"


def noise(count, seed):
    base = 7919 * np.arange(count) + seed
    square = base % 1_000_003 * base % 1_000_003
    return square * square % 1_000_003 / 500_001 - 1


def project(inputs):
    """Takes a row for each of a camera's 9 numbers and a point's 3, and a column for each view."""
    turn = np.sqrt(np.sum(inputs[:3] ** 2, axis=0))
    axis, point = inputs[:3] / turn, inputs[9:]
    along = np.sum(axis * point, axis=0) * axis
    moved = (
        along + np.cos(turn) * (point - along) + np.sin(turn) * np.cross(axis, point, axis=0) + inputs[3:6]
    )
    image = moved[:2] / moved[2]
    radius = np.sum(image**2, axis=0)
    return (inputs[6] * (1 + radius * (inputs[7] + radius * inputs[8])) * image).T.ravel()


def bundle_adjustment():
    truth = noise(9 * CAMERAS + 3 * POINTS, 0)
    cameras = truth[: 9 * CAMERAS].reshape(CAMERAS, 9)
    cameras[:, 5:7] += [6, 5]
    cameras[:, 7:] /= [10, 100]
    view = np.arange(6 * POINTS)
    seen = view // 6
    seer = (seen + view % 6 * (1 + seen // CAMERAS % 9)) % CAMERAS
    places = np.r_[9 * seer + np.arange(9)[:, None], 9 * CAMERAS + 3 * seen + np.arange(3)[:, None]]
    pixels = project(truth[places]) + 0.002 * noise(2 * len(view), 1)
    columns = np.repeat(places.T, 2, axis=0).ravel()

    def jacobian(x):
        steps = [project(x[places] + 1e-30j * np.eye(12)[:, [slot]]).imag / 1e-30 for slot in range(12)]
        return csr_matrix((np.transpose(steps).ravel(), columns, 12 * np.arange(len(pixels) + 1)))

    end = least_squares(
        lambda x: project(x[places]) - pixels,
        truth + 0.05 * noise(len(truth), 2),
        jacobian,
        x_scale="jac",
        ftol=1e-15,
        xtol=1e-15,
        gtol=1e-15,
        max_nfev=200,
    )
    return f"value {2 * end.cost:.16g} after {end.njev} Jacobians"


for problem in (torsion, bundle_adjustment):
    start = time.perf_counter()
    result = problem()
    print(f"{problem.__name__}: {time.perf_counter() - start:.2f} s, {result}")
