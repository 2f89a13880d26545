"""The package among threads and processes, and when memory runs out."""
import multiprocessing
import resource
import subprocess
import sys
import threading
import unittest
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np

import floodbench


def count_regions(seed):
    """On a grid large enough for two threads."""
    mask = np.random.default_rng(seed).integers(0, 2, (1800, 1800), bool)
    return floodbench.label(mask, threads=2)[1]


def run_out_of_memory():
    checkers = np.tile(np.eye(2, dtype=bool), (2000, 2000))
    used = int(Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize()
    resource.setrlimit(resource.RLIMIT_AS, (used + (8 << 20),) * 2)
    floodbench.regions(checkers, threads=1)


# As after scikit-learn's KMeans, the parent has a team of OpenMP threads, which its child lacks.
FORKED_BEFORE_THE_IMPORT = """
import ctypes, multiprocessing
import numpy as np

def count():
    import floodbench
    return floodbench.label(np.tile(np.eye(2, dtype=bool), (1000, 1000)), threads=2)[1]

task = ctypes.CFUNCTYPE(None, ctypes.c_void_p)(lambda _: None)
ctypes.CDLL("libgomp.so.1").GOMP_parallel(task, None, 2, 0)
with multiprocessing.get_context("fork").Pool(1) as pool:
    print(pool.apply_async(count).get(60))
"""

# There is room for the solve, but not for the stack of a second thread.
NO_ROOM_FOR_A_THREAD = """
import os, resource
os.environ["OMP_STACKSIZE"] = "1G"
import floodbench
import numpy as np

checkers = np.tile(np.eye(2, dtype=bool), (1000, 1000))
used = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
resource.setrlimit(resource.RLIMIT_AS, (used + (256 << 20),) * 2)
print(floodbench.label(checkers, threads=2)[1])
"""


class Processes(unittest.TestCase):
    def expect_all_checkers(self, program):
        done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
        self.assertEqual((done.returncode, done.stdout, done.stderr), (0, "2000000\n", ""))

    def test_a_worker_that_imports_after_its_parent_used_openmp(self):
        self.expect_all_checkers(FORKED_BEFORE_THE_IMPORT)

    def test_a_thread_that_cannot_start(self):
        self.expect_all_checkers(NO_ROOM_FOR_A_THREAD)

    def test_threads_get_their_own_answers(self):
        seeds = [1, 2, 3] * 2
        with ThreadPoolExecutor(4) as pool:
            self.assertEqual(list(pool.map(count_regions, seeds)), list(map(count_regions, seeds)))

    def test_children_of_a_parent_that_has_solved(self):
        expected = [count_regions(1), count_regions(2)]
        for method in "fork", "spawn":
            with self.subTest(method), multiprocessing.get_context(method).Pool(1) as pool:
                self.assertEqual(pool.map_async(count_regions, [1, 2]).get(300), expected)

    def test_running_out_of_memory(self):
        with multiprocessing.get_context("spawn").Pool(1) as pool:
            with self.assertRaisesRegex(MemoryError, "out of memory"):
                pool.apply_async(run_out_of_memory).get(300)

    def test_the_gil_is_released(self):
        # With no forced switches, the other thread runs only while this one has let go of the GIL.
        # NumPy does no work on a packed array of bytes, so it is the package that lets go.
        grid = np.random.default_rng(1).integers(0, 2, (1000, 1000), np.uint8)
        go, ran = threading.Event(), []
        self.addCleanup(sys.setswitchinterval, sys.getswitchinterval())
        sys.setswitchinterval(1000)
        other = threading.Thread(target=lambda: ran.append(go.wait()))
        other.start()
        go.set()
        for _ in range(2000):
            if not ran:
                floodbench.label(grid, threads=1)
        self.assertTrue(ran)
        other.join()

    def test_no_reference_is_kept(self):
        grid, out = np.ones((3, 3), np.uint8), np.empty((3, 3), np.int32)
        before = sys.getrefcount(grid), sys.getrefcount(out)
        floodbench.regions(grid, out=out)
        self.assertRaises(ValueError, floodbench.ward, grid, (0, 0), "U")
        self.assertEqual((sys.getrefcount(grid), sys.getrefcount(out)), before)
