#!/usr/bin/env python3
"""Tries the program on other people's drivers: check.py PROGRAM WORK_FOLDER [PART...]

The parts are intel-cpu, pocl, rusticl, intel-gpu, amd-gpu and wayland; without any, all of them. Drivers from
conda-forge are installed in WORK_FOLDER. If HOUGHSCOPE_SAMPLES names the folder of samples, its cases run too.
"""

import os
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

import compilers
import runtimes


def main() -> int:
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    program, work = (Path(word).resolve() for word in sys.argv[1:3])
    work.mkdir(parents=True, exist_ok=True)
    trial = runtimes.Trial(program, work, os.environ.get("HOUGHSCOPE_SAMPLES"))
    parts: dict[str, Callable[[], list[str]]] = {
        "intel-cpu": trial.intel_cpu,
        "pocl": trial.current_pocl,
        "rusticl": trial.rusticl,
        "intel-gpu": compilers.intel_gpus,
        "amd-gpu": compilers.amd_gpus,
        "wayland": trial.wayland,
    }
    if unknown := set(sys.argv[3:]) - set(parts):
        sys.exit(f"there is no part {', '.join(unknown)}; use {', '.join(parts)}")
    status = 0
    for name in sys.argv[3:] or parts:
        try:
            faults = parts[name]()
        except subprocess.CalledProcessError as error:
            faults = [f"{error}\n{error.output}{error.stderr}"]
        except (subprocess.TimeoutExpired, OSError) as error:
            faults = [str(error)]
        print(f"{name}: {'FAILED' if faults else 'passed'}", *faults, sep="\n    ", flush=True)
        status |= bool(faults)
    return status


if __name__ == "__main__":
    sys.exit(main())
