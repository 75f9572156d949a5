"""Compiles the GPU shape for GPUs that are not here. Each function returns its faults; a spilled register is one."""

import os
import platform
import re
import subprocess
import tempfile
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
TEAMS = {"Small": 32, "Double": 64, "Medium": 128, "": 256, "Large": 1024}
# With the largest work-group of each: Skylake, Iris Xe and Arc; then a Ryzen's Vega, and RDNA 2.
INTEL = {"skl": 256, "tgllp": 512, "dg2": 1024}
AMD = {"gfx90c": 256, "gfx1030": 256}

Compiler = Callable[[str, Path, list[str]], list[str]]


def programs(largest_team: int) -> list[tuple[Path, int]]:
    """Each kernel file, with each size of team that the host launches it with."""
    launch = re.compile(r'\{"(\w+/\w+\.cl)",[^{}]*?(?:Team::(\w+))?\}')
    host = "".join(file.read_text() for file in (ROOT / "core").rglob("*.cpp"))
    return sorted({(ROOT / "kernels" / name, min(TEAMS[team], largest_team)) for name, team in launch.findall(host)})


def compile_all(gpus: dict[str, int], compiler: Compiler) -> list[str]:
    def faults(gpu: str, file: Path, team: int) -> list[str]:
        options = ["-cl-std=CL1.2", f"-I{ROOT}", "-DCPU_VARIANT=0", "-DCORES=32", f"-DTEAM_SIZE={team}"]
        return [f"{gpu}, {file.relative_to(ROOT)}: {fault}" for fault in compiler(gpu, file, options)]

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        runs = [pool.submit(faults, gpu, *program) for gpu, team in gpus.items() for program in programs(team)]
    missed = set(ROOT.glob("kernels/*/*.cl")) - {file for file, _ in programs(1)}
    return [fault for run in runs for fault in run.result()] + [
        f"no launch of {file.relative_to(ROOT)} was found" for file in missed if file.name != "kernels.cl"]


def ocloc(gpu: str, file: Path, options: list[str]) -> list[str]:
    with tempfile.TemporaryDirectory() as folder:
        command = ["ocloc", "compile", "-device", gpu, "-file", str(file), "-options", " ".join(options)]
        log = subprocess.run(command, cwd=folder, check=True, capture_output=True, text=True).stdout
    return [line for line in log.splitlines() if "spill" in line]


def clang(gpu: str, file: Path, options: list[str]) -> list[str]:
    libraries = f"/usr/lib/{platform.machine()}-linux-gnu/amdgcn/bitcode"
    command = ["clang-15", "--target=amdgcn-amd-amdhsa", f"-mcpu={gpu}", f"--rocm-device-lib-path={libraries}", "-O3",
               "-w", "-S", "-o-", *options, str(file)]
    assembly = subprocess.run(command, check=True, capture_output=True, text=True).stdout
    kernels = re.findall(r"\.symbol: +(\w+)\.kd.*?\.vgpr_spill_count: +(\d+)", assembly, re.DOTALL)
    if not kernels:
        return ["the assembly describes no kernel"]
    return [f"{kernel} spills {count} vector registers" for kernel, count in kernels if count != "0"]


def intel_gpus() -> list[str]:
    return compile_all(INTEL, ocloc)


def amd_gpus() -> list[str]:
    return compile_all(AMD, clang)
