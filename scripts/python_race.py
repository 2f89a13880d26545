"""Times the Python package against other libraries, one thread against one.

Every library is timed in the loop that users write, which keeps each result until the next one
replaces it. The loop goes over mirror images of the input, so the branch predictor cannot learn it.
An image's foreground is its pixels of 128 or more, or a .map file's passable cells. A volume keeps
the type and the order that its file has. A library that is not installed is left out, visibly.
"""
import argparse
import gzip
import importlib
import importlib.util
import statistics
import sys
import time
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import cv2
import dask
import dask.array as da
import nibabel
import numpy as np
import tifffile
from numpy.typing import NDArray
from scipy import ndimage
from skimage import measure

import floodbench

Array = NDArray[Any]
Call = Callable[[Any, int], Any]
CONNECTIVITIES = {2: (4, 8), 3: (6, 26)}
STRUCTURES = {neighbours: ndimage.generate_binary_structure(ndim, steps)
              for neighbours, ndim, steps in ((4, 2, 1), (8, 2, 2), (6, 3, 1), (26, 3, 3))}
OPTIONAL = {name: importlib.import_module(module) for name, module in (
    ("cc3d", "cc3d"), ("dask_image", "dask_image.ndmeasure")) if importlib.util.find_spec(name)}
TILE, MOST_TILES, CHUNK = 32, 150, 128

CALLS: dict[str, Call] = {
    "label": lambda array, neighbours: floodbench.label(array, neighbours, 1)[0],
    "regions": lambda array, neighbours: floodbench.regions(array, neighbours, 1),
    "fill_holes": lambda array, neighbours: floodbench.fill_holes(array, neighbours, 1),
    "scipy.ndimage.label": lambda array, neighbours: ndimage.label(
        array, STRUCTURES[neighbours])[0],
    "scipy.ndimage.binary_fill_holes": lambda array, neighbours: ndimage.binary_fill_holes(
        array, STRUCTURES[neighbours]),
    "cv2.connectedComponents": lambda array, neighbours: cv2.connectedComponents(
        array, connectivity=neighbours)[1],
    "cc3d.connected_components": lambda array, neighbours: OPTIONAL["cc3d"].connected_components(
        array, connectivity=neighbours),
    "dask_image.ndmeasure.label": lambda array, neighbours: OPTIONAL["dask_image"].label(
        array, STRUCTURES[neighbours])[0],
    "skimage.measure.regionprops_table": lambda array, neighbours: measure.regionprops_table(
        measure.label(array, connectivity=neighbours // 4),
        properties=("label", "area", "bbox", "centroid")),
}


def mirrored(array: Array) -> list[Any]:
    """Six arrays in the same layout. The first two, which warm the loop up, are also shifted."""
    flips = [np.flip(array, axes) for axes in ((), (0,), (-1,), (0, -1))]
    return [np.array(each, order="F" if np.isfortran(array) else "C")
            for each in (np.roll(flips[1], 3, 0), np.roll(flips[2], 3, 0), *flips)]


def tiles(mask: Array) -> list[Any]:
    """As bytes, which OpenCV needs."""
    rows, cols = (range(0, max(side - TILE, 0) + 1, TILE) for side in mask.shape)
    cut = [mask[row:row + TILE, col:col + TILE].astype(np.uint8) for row in rows for col in cols]
    return cut[::len(cut) // MOST_TILES + 1]


def same_regions(ours: Array, theirs: Array) -> bool:
    """Up to their numbering."""
    renamed = np.zeros(ours.max() + 1, np.int64)
    renamed[ours] = theirs
    return renamed[0] == 0 and len(set(renamed)) == len(renamed) and np.array_equal(renamed[ours],
                                                                                    theirs)


def same_table(ours: dict[str, Any], theirs: dict[str, Any]) -> bool:
    return np.allclose(
        [ours["area"], ours["top"], ours["left"], ours["bottom"] + 1, ours["right"] + 1,
         ours["centroid_row"], ours["centroid_col"]],
        [column for name, column in theirs.items() if name != "label"], rtol=1e-12)


@dataclass(frozen=True)
class Race:
    ours: str
    theirs: str
    inputs: str
    ndim: int
    loop_over: Callable[[Array], list[Any]] = mirrored
    agree: Callable[[Any, Any], bool] = same_regions


RACES = {
    "scipy": Race("label", "scipy.ndimage.label", "images", 2),
    "opencv": Race("label", "cv2.connectedComponents", "images", 2,
                   lambda mask: mirrored(mask.view(np.uint8))),
    "tiles": Race("label", "cv2.connectedComponents", f"{TILE}x{TILE} tiles", 2, tiles),
    "fortran": Race("label", "cc3d.connected_components", "images in Fortran order", 2,
                    lambda mask: mirrored(np.asfortranarray(mask))),
    "volumes": Race("label", "cc3d.connected_components", "volumes", 3),
    "dask": Race("label", "dask_image.ndmeasure.label", f"volumes in chunks of {CHUNK} a side", 3,
                 lambda volume: [da.from_array(volume != 0, CHUNK)]),
    "regions": Race("regions", "skimage.measure.regionprops_table", "images", 2, agree=same_table),
    "holes": Race("fill_holes", "scipy.ndimage.binary_fill_holes", "images", 2,
                  agree=np.array_equal),
    "cavities": Race("fill_holes", "scipy.ndimage.binary_fill_holes", "volumes", 3,
                     lambda volume: [volume != 0], np.array_equal),
}


def read_array(path: Path) -> Array:
    if ".npy" in path.suffixes:
        with gzip.open(path) if path.suffix == ".gz" else path.open("rb") as file:
            array = np.load(file)
    elif ".nii" in path.suffixes:
        array = nibabel.load(path).dataobj
    elif path.suffix in (".tif", ".tiff") and cv2.imcount(str(path)) > 1:
        array = tifffile.imread(path)
    elif path.suffix == ".map":
        rows = path.read_text().split("map", 1)[1].split()
        array = np.isin([list(row) for row in rows], list(".GS"))
    else:
        pixels = cv2.imread(str(path), cv2.IMREAD_GRAYSCALE)
        if pixels is None:
            sys.exit(f"{path} is no image, volume or .map file")
        array = pixels >= 128
    if array.ndim not in CONNECTIVITIES:
        sys.exit(f"{path} has the shape {array.shape}, expected 2 or 3 dimensions")
    return np.asarray(array != 0 if array.ndim == 2 else array)


def time_loop(call: Call, inputs: list[Any], neighbours: int) -> tuple[float, Any]:
    """The seconds for all but the first third of the inputs, and the last result."""
    untimed = len(inputs) // 3
    for array in inputs[:untimed]:
        result = call(array, neighbours)
    timed = inputs[untimed:]
    start = time.perf_counter()
    for array in timed:
        result = call(array, neighbours)
    if isinstance(result, da.Array):
        result = result.compute()
    return time.perf_counter() - start, result


def settle_difference(race: Race, path: Path, array: Any, neighbours: int, ours: Any) -> None:
    """The race goes on only if scikit-image finds our regions."""
    difference = f"{race.ours} and {race.theirs} differ on {path}, {neighbours}-connected"
    steps = 1 if neighbours == CONNECTIVITIES[race.ndim][0] else race.ndim
    if race.ours != "label" or not same_regions(ours, measure.label(np.asarray(array),
                                                                    connectivity=steps)):
        sys.exit(difference)
    print(f"{difference}: scikit-image agrees with floodbench", file=sys.stderr)


def ratios_of(race: Race, arrays: dict[Path, Array], rounds: int) -> dict[tuple[Path, int], float]:
    samples = defaultdict(list)
    for name in race.ours, race.theirs:
        # A library may import more on its first call.
        time_loop(CALLS[name], race.loop_over(np.ones((TILE,) * race.ndim, bool)),
                  CONNECTIVITIES[race.ndim][0])
    for round_number in range(rounds):
        for path, array in arrays.items():
            inputs = race.loop_over(array)
            for neighbours in CONNECTIVITIES[race.ndim]:
                results = {}
                for name in (race.ours, race.theirs)[::-1 if round_number % 2 else 1]:
                    seconds, results[name] = time_loop(CALLS[name], inputs, neighbours)
                    samples[path, neighbours, name].append(seconds)
                if round_number == 0 and not race.agree(results[race.ours], results[race.theirs]):
                    settle_difference(race, path, inputs[-1], neighbours, results[race.ours])
    return {(path, neighbours): statistics.median(samples[path, neighbours, race.theirs])
            / statistics.median(times)
            for (path, neighbours, name), times in samples.items() if name == race.ours}


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/measure-python", description=__doc__)
    parser.add_argument("folders", type=Path, nargs="+", metavar="folder",
                        help="images and volumes, in it or in folders below it")
    parser.add_argument("--rounds", type=int, default=3, help="samples of each loop (default: 3)")
    parser.add_argument("--only", action="append", choices=RACES, help="run this row; may repeat")
    parser.add_argument("--each", action="store_true", help="also print the ratio on each input")
    options = parser.parse_args()
    arrays = {path: read_array(path) for folder in options.folders
              for path in sorted(folder.rglob("*")) if path.is_file()}
    if not arrays or options.rounds < 1:
        parser.error("nothing to measure")
    cv2.setNumThreads(1)
    dask.config.set(scheduler="synchronous")

    print(", ".join(f"{name} {sys.modules[name].__version__}"
                    for name in ("floodbench", "numpy", "scipy", "cv2", "skimage", "dask")))
    print("\n| call | on | against | 4 or 6 | 8 or 26 | least on any input |")
    print("| --- | --- | --- | ---: | ---: | ---: |")
    for race in (RACES[name] for name in options.only or RACES):
        chosen = {path: array for path, array in arrays.items() if array.ndim == race.ndim}
        library = race.theirs.split(".")[0]
        if not chosen or library not in sys.modules:
            print(f"left out {race.theirs} on {race.inputs}:",
                  "it is not installed" if chosen else "there are none", file=sys.stderr)
            continue
        ratios = ratios_of(race, chosen, options.rounds)
        means = [statistics.geometric_mean(ratios[path, neighbours] for path in chosen)
                 for neighbours in CONNECTIVITIES[race.ndim]]
        print(f"| `{race.ours}` | {race.inputs} | `{race.theirs}` |",
              *(f"{figure:.1f}x |" for figure in (*means, min(ratios.values()))), flush=True)
        for (path, neighbours), ratio in ratios.items() if options.each else ():
            print(f"    {path.name}, {neighbours}-connected: {ratio:.2f}x")


if __name__ == "__main__":
    main()
