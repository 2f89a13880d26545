"""Has setuptools build the extension module with CMake.

The metadata is here because Ubuntu 22.04's setuptools, 59.6, reads none from pyproject.toml.
"""
import os
import re
import shlex
import shutil
import sys
import tempfile
from pathlib import Path

from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

ROOT = Path(__file__).resolve().parent


class BuildWithCMake(build_ext):  # type: ignore[misc]
    def build_extension(self, extension: Extension) -> None:
        module = Path(self.get_ext_fullpath(extension.name))
        module.parent.mkdir(parents=True, exist_ok=True)
        # A kept folder would remember the tools of pip's last, deleted, build environment.
        self.mkpath(self.build_temp)
        with tempfile.TemporaryDirectory(dir=self.build_temp) as build:
            self.spawn(["cmake", "-S", str(ROOT), "-B", build, "-DFLOODBENCH_PYTHON=ON",
                        f"-DPython_EXECUTABLE={sys.executable}",
                        *(f"-DFLOODBENCH_{part}=OFF"
                          for part in ("HARNESS", "TESTS", "INSTALL", "PNG", "DECODERS")),
                        *shlex.split(os.environ.get("CMAKE_ARGS", ""))])
            self.spawn(["cmake", "--build", build, "--target", "floodbench_python",
                        "--parallel", str(len(os.sched_getaffinity(0)))])
            [built] = Path(build, "python", "floodbench").glob("_core*.so")
            shutil.copy(built, module)


setup(
    name="floodbench",
    description="Fast connected-component labelling and region statistics for NumPy arrays",
    long_description=(ROOT / "docs" / "python.md").read_text(encoding="utf-8"),
    long_description_content_type="text/markdown",
    classifiers=[
        "Operating System :: POSIX :: Linux",
        "Programming Language :: C",
        "Programming Language :: Python :: 3",
        "Topic :: Scientific/Engineering :: Image Processing",
        "Typing :: Typed",
    ],
    python_requires=">=3.10",
    install_requires=["numpy>=1.21"],
    packages=["floodbench"],
    package_dir={"": "solvers/python"},
    package_data={"floodbench": ["py.typed", "*.pyi"]},
    version=re.findall(r"project\(floodbench VERSION (\S+)",
                       (ROOT / "CMakeLists.txt").read_text())[0],
    ext_modules=[Extension("floodbench._core", sources=[])],
    cmdclass={"build_ext": BuildWithCMake},
    setup_requires=[] if shutil.which("cmake") else ["cmake>=3.21"],
    options={"build": {"build_base": "build/setuptools"}},
)
