"""The memory that is kept between calls."""
import mmap
import pickle
import resource
import unittest
from concurrent.futures import ThreadPoolExecutor

import numpy as np
from numpy.testing import assert_array_equal

import floodbench
from arrays import TYPES, reference


class KeptMemory(unittest.TestCase):
    def setUp(self):
        self.random = np.random.default_rng(8)
        floodbench.release_memory()

    def test_the_plain_loop_takes_no_page_faults(self):
        mask = self.random.random((333, 516)) < 0.5
        faults = []
        for _ in range(60):
            labels, _ = floodbench.label(mask)
            faults.append(resource.getrusage(resource.RUSAGE_THREAD).ru_minflt)
        self.assertLess(faults[-1] - faults[9], labels.nbytes // mmap.PAGESIZE)

    def test_a_view_keeps_its_result_from_later_calls(self):
        mask = self.random.random((200, 200)) < 0.5
        view = floodbench.label(mask)[0][50:].T
        for _ in range(3):
            floodbench.label(~mask)
        assert_array_equal(view.T, reference(mask)[50:])
        view += 1
        assert_array_equal(pickle.loads(pickle.dumps(view)).T, reference(mask)[50:] + 1)

    def test_threads_never_share_a_block(self):
        masks = [self.random.random((100, 100)) < 0.5 for _ in range(4)]

        def always_right(mask):
            expected = reference(mask)
            return all(np.array_equal(floodbench.label(mask)[0], expected) for _ in range(300))

        with ThreadPoolExecutor(4) as pool:
            self.assertTrue(all(pool.map(always_right, masks)))

    def test_the_kept_memory_is_bounded(self):
        blocks = [floodbench._core.Block(size << 20) for size in (100, 100, 100, 300)]
        blocks.clear()
        self.assertEqual(floodbench.release_memory(), 200 << 20)
        self.assertEqual(floodbench.release_memory(), 0)

    def test_packed_rows_and_columns_are_not_copied(self):
        def kept_after(array):
            floodbench.regions(array, threads=1)
            return floodbench.release_memory()

        for dtype in "?", *TYPES:
            frame = np.ones((600, 800), dtype)
            without_a_copy = kept_after(frame[:300, :400].copy())
            self.assertEqual(kept_after(frame[::2, 50:450]), without_a_copy, dtype)
            self.assertEqual(kept_after(frame[::2, 50:450].T),
                             kept_after(frame[:300, :400].copy().T))
            self.assertEqual(kept_after(frame[::2, ::2]), without_a_copy + frame.nbytes // 4)
