"""Running the command from a test, in the folder that python_test.sh made."""
import pathlib
import subprocess
import unittest

import numpy as np
from numpy.testing import assert_array_equal
from skimage import measure


def run(*arguments, **options):
    return subprocess.run(["floodbench", *map(str, arguments)], capture_output=True, **options)


def write(name, content):
    pathlib.Path(name).write_bytes(content.encode() if isinstance(content, str) else content)
    return name


def regions_of(array, background=0):
    """scikit-image's labels, for values of any type."""
    ranks = np.unique(array, return_inverse=True)[1].reshape(array.shape) + 1
    return measure.label(ranks * ~np.isin(array, background), connectivity=1)


class CommandTest(unittest.TestCase):
    def succeed(self, *arguments, **options):
        """Returns standard output and standard error."""
        done = run(*arguments, **options)
        self.assertEqual(done.returncode, 0, (arguments, done.stderr))
        return done.stdout.decode(), done.stderr.decode()

    def expect_labels(self, expected, name, *options, warning=None):
        """The label map is this one, and the only warning has that text."""
        _, message = self.succeed("solve", "label", name, *options, "--labels", "labels.npy")
        assert_array_equal(np.load("labels.npy"), expected, f"{name} {options}")
        self.assertEqual(message.count("\n"), warning is not None, (name, options, message))
        self.assertIn(warning or "", message)

    def expect_refusal(self, name, cause, *options, **process):
        """Status 2, no output, and one line of printable text that names the cause."""
        done = run("solve", "label", name, *options, **process)
        self.assertEqual((done.returncode, done.stdout), (2, b""), (name, done.stderr))
        self.assertRegex(done.stderr, rb"\A[ -~]+\n\Z")
        self.assertIn(cause, done.stderr.decode())
