"""Times the Python package against SciPy, OpenCV and scikit-image, one thread against one.

Each image's foreground is its pixels of 128 or more, or a .map file's passable cells. A sample is
one whole call, allocation included. It follows an untimed call on the image turned upside down, and
all the other images come between two samples of one, so the branch predictor cannot learn it.
"""
import argparse
import statistics
import sys
import time
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path
from typing import Any

import cv2
import numpy as np
import scipy
import skimage
from numpy.typing import NDArray
from scipy import ndimage
from skimage import measure

import floodbench

Mask = NDArray[np.bool_]
CONNECTIVITIES = (4, 8)
STRUCTURES = {4: ndimage.generate_binary_structure(2, 1), 8: np.ones((3, 3), bool)}

CALLS: dict[str, Callable[[Mask, int], Any]] = {
    "floodbench.label": lambda mask, neighbours: floodbench.label(mask, neighbours, threads=1)[0],
    "scipy.ndimage.label": lambda mask, neighbours: ndimage.label(mask, STRUCTURES[neighbours])[0],
    "cv2.connectedComponents": lambda mask, neighbours: cv2.connectedComponents(
        mask.view(np.uint8), connectivity=neighbours)[1],
    "floodbench.regions": lambda mask, neighbours: floodbench.regions(mask, neighbours, threads=1),
    "skimage.measure.regionprops_table": lambda mask, neighbours: measure.regionprops_table(
        measure.label(mask, connectivity=neighbours // 4),
        properties=("label", "area", "bbox", "centroid")),
}


def same_regions(ours: NDArray[np.int32], theirs: NDArray[np.int32]) -> bool:
    """OpenCV numbers 8-connected regions in another order."""
    renamed = np.zeros(ours.max() + 1, np.int32)
    renamed[ours] = theirs
    return renamed[0] == 0 and len(set(renamed)) == len(renamed) and np.array_equal(renamed[ours],
                                                                                    theirs)


def same_table(ours: dict[str, Any], theirs: dict[str, Any]) -> bool:
    return np.allclose(
        [ours["area"], ours["top"], ours["left"], ours["bottom"] + 1, ours["right"] + 1,
         ours["centroid_row"], ours["centroid_col"]],
        [column for name, column in theirs.items() if name != "label"], rtol=1e-12)


PAIRS: list[tuple[str, str, Callable[[Any, Any], bool]]] = [
    ("floodbench.label", "scipy.ndimage.label", np.array_equal),
    ("floodbench.label", "cv2.connectedComponents", same_regions),
    ("floodbench.regions", "skimage.measure.regionprops_table", same_table),
]


def read_mask(path: Path) -> Mask:
    if path.suffix == ".map":
        rows = path.read_text().split("map", 1)[1].split()
        return np.isin([list(row) for row in rows], list(".GS"))
    pixels = cv2.imread(str(path), cv2.IMREAD_GRAYSCALE)
    if pixels is None:
        sys.exit(f"{path} is neither an image nor a .map file")
    return np.asarray(pixels >= 128)


def check_answers(path: Path, mask: Mask) -> None:
    for neighbours in CONNECTIVITIES:
        for ours, theirs, agree in PAIRS:
            if not agree(CALLS[ours](mask, neighbours), CALLS[theirs](mask, neighbours)):
                sys.exit(f"{ours} and {theirs} differ on {path}, {neighbours}-connected")


def seconds_of(call: Callable[[Mask, int], Any], mask: Mask, neighbours: int) -> float:
    call(np.flip(mask).copy(), neighbours)
    fresh = mask.copy()
    start = time.perf_counter()
    call(fresh, neighbours)
    return time.perf_counter() - start


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/measure-python", description=__doc__)
    parser.add_argument("folder", type=Path, help="images, in it or in folders below it")
    parser.add_argument("--rounds", type=int, default=3, help="samples of each call (default: 3)")
    options = parser.parse_args()
    masks = {path: read_mask(path) for path in sorted(options.folder.rglob("*")) if path.is_file()}
    if not masks or options.rounds < 1:
        parser.error("nothing to measure")
    cv2.setNumThreads(1)
    for path, mask in masks.items():
        check_answers(path, mask)

    samples = defaultdict(list)
    for _ in range(options.rounds):
        for neighbours in CONNECTIVITIES:
            for path, mask in masks.items():
                for name, call in CALLS.items():
                    samples[name, neighbours, path].append(seconds_of(call, mask, neighbours))
    seconds = {key: statistics.median(times) for key, times in samples.items()}

    print(f"{len(masks)} images; floodbench {floodbench.__version__}, NumPy {np.__version__}, "
          f"SciPy {scipy.__version__}, OpenCV {cv2.__version__}, "
          f"scikit-image {skimage.__version__}\n")
    print("| call | against | 4-connected | 8-connected | both | least on any image |")
    print("| --- | --- | ---: | ---: | ---: | ---: |")
    for ours, theirs, _ in PAIRS:
        four, eight = ([seconds[theirs, neighbours, path] / seconds[ours, neighbours, path]
                        for path in masks] for neighbours in CONNECTIVITIES)
        figures = [*map(statistics.geometric_mean, (four, eight, four + eight)), min(four + eight)]
        print(f"| `{ours}` | `{theirs}` |", *(f"{figure:.1f}x |" for figure in figures))


if __name__ == "__main__":
    main()
