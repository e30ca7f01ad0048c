"""Times one structured model in JAX or CasADi, and prints the nanoseconds of a call.

Usage:  python time_model.py jax|casadi MODEL.json

The suite writes that file: the model's data, a point, and the results to match. Those are the value,
the gradient or the outputs, and a sparse matrix times the point.
"""

import importlib
import json
import os
import statistics
import sys
import time
from pathlib import Path
from types import SimpleNamespace

# The other contestants get one core too. JAX sizes its thread pool when it is imported.
os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})

import numpy as np

ROUNDS = 5
ROUND_SECONDS = 0.06


def seconds_per_call(call):
    calls, start = 0, time.perf_counter()
    while (elapsed := time.perf_counter() - start) < ROUND_SECONDS:
        call()
        calls += 1
    return elapsed / calls


def main(peer, file):
    arrays = json.loads(file.read_text())
    data = SimpleNamespace(**{k: np.array(v) if isinstance(v, list) else v for k, v in arrays.items()})
    call, results = importlib.import_module(peer + "_models").prepare(file, data)
    call()
    actual = np.concatenate([np.ravel(part) for part in results()])
    np.testing.assert_allclose(actual, data.expected, rtol=1e-7, atol=1e-7)
    print(1e9 * statistics.median(seconds_per_call(call) for _ in range(ROUNDS)))


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]))
