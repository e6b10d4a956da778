"""What pip cannot install is out of a test's reach until the test says that it needs it.

So a test that leans on one of these in silence fails everywhere, and not just on a bare machine.
"""

import os
import re
import shutil
import subprocess
import sys
from importlib.machinery import PathFinder
from pathlib import Path

import pytest

from benchmarks.common import DATA

_MODEL = "en_core_web_sm"
_BROWSERS = ["chromium", "chromium-browser", "google-chrome"]
_PROGRAMS = {name: shutil.which(name) for name in ["java", "pdflatex", *_BROWSERS]}
_HAS_MODEL = PathFinder.find_spec(_MODEL) is not None
_USUAL = {name: os.environ.get(name) for name in ("JAVA_HOME", "PYTHONPATH")}


def hide(folder):
    """Put stand-ins that fail before the real things, for this process and its children."""
    said = "This test does not say that it needs {}. See tests/needs.py."
    (folder / "bin").mkdir()
    for name in _PROGRAMS:
        (folder / "bin" / name).write_text(f"#!/bin/sh\necho '{said.format(name)}' >&2\nexit 1\n")
        (folder / "bin" / name).chmod(0o755)
    (folder / f"{_MODEL}.py").write_text(f"raise ImportError('{said.format(_MODEL)}')\n")
    os.environ["PATH"] = f"{folder / 'bin'}{os.pathsep}{os.environ['PATH']}"
    os.environ["JAVA_HOME"] = os.environ["PYTHONPATH"] = str(folder)
    sys.modules[_MODEL] = None


def require(is_there, what):
    """Skip aloud. CI has all of these, and may not skip."""
    if not is_there:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"This test needs {what}.")


def real_data(name):
    require((DATA / name).exists(), f"the public data set {name} (docs/benchmarks.md, Data)")
    return DATA / name


def client(name):
    """R with its package duckdb, or DuckDB's shell. Only conda-forge has both built."""
    path = Path(sys.prefix, "clients", "bin", name)
    if not path.exists():
        pytest.skip(f"{name} is not in {path.parent}; .ci/run shows how to install it")
    return path


def chromium():
    program = next(filter(None, map(_PROGRAMS.get, _BROWSERS)), None)
    require(program, "Chromium")
    return program


def program(name):
    require(_PROGRAMS[name], name)
    return _PROGRAMS[name]


def java(patch):
    program = _PROGRAMS["java"]
    said = program and subprocess.run([program, "--version"], capture_output=True).stdout
    require(said and int(re.search(rb"\d+", said)[0]) >= 17, "Java 17 or later")
    patch.setenv("JAVA_HOME", _USUAL["JAVA_HOME"] or str(Path(program).resolve().parents[1]))


def english_model(patch):
    require(_HAS_MODEL, f"the spaCy model {_MODEL}")
    patch.setenv("PYTHONPATH", _USUAL["PYTHONPATH"] or "")
    patch.delitem(sys.modules, _MODEL)
    return f"spacy:{_MODEL}"
