"""An array gives the same regions in each table that NumPy or pandas makes of it."""
import io
import unittest

import numpy as np
import pandas as pd
from skimage import measure

from command import CommandTest, run, write


def savetxt(array, **options):
    file = io.StringIO()
    np.savetxt(file, array, **options)
    return file.getvalue()


def saved_again(text, **options):
    return pd.read_csv(io.StringIO(text)).to_csv(**options)


def clear_tables(array):
    frame = pd.DataFrame(array)
    named = frame.add_prefix("col_")
    yield savetxt(array, header="made by a test", footer="the end")
    yield frame.to_csv()
    yield frame.to_csv(sep="\t", index_label="row")
    yield frame.astype(float).to_csv(sep=";", decimal=",")
    yield frame.to_csv(quoting=1)
    yield frame.to_string()
    yield named.to_csv()
    yield named.to_string()
    yield named.rename(index="row_{}".format).to_csv(index_label="name")
    yield named.rename(index=lambda row: str(row + 1)).to_csv(sep=" ", quoting=2, index_label=False)
    yield saved_again(frame.to_csv())
    yield saved_again(saved_again(named.to_csv()), index=False)
    yield frame.reset_index().to_csv()


def tables_with_options(array):
    """These may be ambiguous if they are small."""
    frame = pd.DataFrame(array)
    yield frame.to_csv(index=False), "--header", "--no-index"
    yield frame.to_csv(header=False), "--no-header", "--index"
    yield savetxt(array, fmt="%d", delimiter=","), "--no-header", "--no-index"


class Tables(CommandTest):
    def arrays(self):
        random = np.random.default_rng(20)
        for shape in (2, 2), (2, 7), (3, 3), (4, 4), (5, 5), (6, 2), (9, 12):
            for values in (0, 1), (0, 1, 2, 300):
                array = random.choice(values, shape)
                yield array, measure.label(array, connectivity=1)

    def test_clear_tables_need_no_option(self):
        for array, labels in self.arrays():
            for text in clear_tables(array):
                with self.subTest(text):
                    self.expect_labels(labels, write("table", text))

    def test_the_rest_are_right_or_refused_and_options_settle_them(self):
        for array, labels in self.arrays():
            for text, *options in tables_with_options(array):
                with self.subTest(text):
                    self.expect_labels(labels, write("table", text), *options)
                    if min(array.shape) < 5 and run("solve", "label", "table").returncode:
                        self.expect_refusal("table", "--no-")
                    else:
                        self.expect_labels(labels, "table")

    def test_fractions_need_a_threshold(self):
        write("table", "0.9,0.1,1\n0.5,nan,0.75\n")
        self.expect_refusal("table", "--threshold")
        self.expect_labels([[1, 0, 2], [1, 0, 2]], "table", "--threshold", 0.5)
        self.expect_labels([[1, 1, 1], [1, 0, 1]], "table", "--nonzero")

    def test_nan_is_background(self):
        write("table", f"nan nan nan\n7 NA {2**62 + 1}\n7.0 NaN {2**62}\n")
        self.expect_labels([[0, 0, 0], [1, 0, 2], [1, 0, 3]], "table")

    def test_numbers_name_the_background(self):
        for size_line in "", "2,3\n":
            write("table", size_line + "2,5,0\n5,5,1\n")
            self.expect_labels([[1, 2, 0], [2, 2, 3]], "table", "--background", "255,0")
            self.expect_labels([[0, 1, 2], [1, 1, 0]], "table", "--background", "1,2")
            self.expect_labels([[0, 1, 0], [1, 1, 0]], "table", "--foreground", 5)
            self.expect_labels([[1, 1, 0], [1, 1, 0]], "table", "--threshold", 2)

    def test_an_esri_grid_is_named(self):
        write("table", "ncols 2\nnrows 1\nxllcorner 0\nyllcorner 0\ncellsize 1\n 0 1\n")
        self.expect_refusal("table", "ESRI")


if __name__ == "__main__":
    unittest.main()
