#!/usr/bin/env python3
"""Checks that the includes of FILES run one way, as docs/architecture.md has it: layers.py FILES..."""

import re
import sys
from pathlib import Path, PurePath

# Each may include those before it.
TOP = ("kernels", "core", "ui", "app", "tests")
CORE = ("text", "geometry", "runtime", "frames", "parameters", "calibration", "edges", "evidence", "shapes", "gauge",
        "pipeline", "tracking", "grouping", "metrology", "analysis", "formats", "tuning")


def is_public(path: PurePath) -> bool:
    """A header at the top of core/, or one that core/shape.h includes for a kind's struct."""
    return path.parts[0] == "core" and path.suffix == ".h" and (
        len(path.parts) == 2 or path.name == "kind_params.h" or path == PurePath("core/shapes", path.stem, path.name))


def fault(file: PurePath, header: PurePath) -> str | None:
    here, there = file.parts[0], header.parts[0]
    if TOP.index(there) > TOP.index(here):
        return f"{here} comes before {there}"
    if there not in ("kernels", "core") or here in ("kernels", "tests") or is_public(header):
        return None
    if here != "core" or is_public(file):
        return "that header is not public"
    if there == "core" and not {file.parts[1], header.parts[1]} <= set(CORE):
        return f"a folder has no place in the order of {__file__}"
    if there == "core" and CORE.index(header.parts[1]) > CORE.index(file.parts[1]):
        return f"core/{file.parts[1]} comes before core/{header.parts[1]}"
    return None


def main(files: list[Path]) -> int:
    include = re.compile(rf'^#include "((?:{"|".join(TOP)})/.*)"', re.MULTILINE)
    faults = [f"{file}: includes {header}, but {reason}" for file in files
              for header in include.findall(file.read_text()) if (reason := fault(file, PurePath(header)))]
    for line in faults:
        print(line)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main([Path(name).resolve().relative_to(Path.cwd()) for name in sys.argv[1:]]))
