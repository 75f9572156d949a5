"""Runs the program on other drivers, where it must give what Debian's PoCL gives. Each trial returns its faults."""

import json
import os
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

PICTURE = Path(__file__).resolve().parents[2] / "docs" / "window.png"
KINDS = ("lines", "segments", "circles", "ellipses", "arcs")

Environment = dict[str, str]


def output_of(command: list[str | Path], environment: Environment) -> str:
    return subprocess.run(command, env=os.environ | environment, check=True, capture_output=True, text=True,
                          timeout=3600).stdout


@dataclass
class Trial:
    program: Path
    work: Path
    samples: str | None

    def only_driver(self, name: str, library: str | Path) -> Environment:
        folder = self.work / "vendors" / name
        folder.mkdir(parents=True, exist_ok=True)
        (folder / "only.icd").write_text(f"{library}\n")
        return {"OCL_ICD_VENDORS": str(folder), "XDG_CACHE_HOME": str(self.work / "cache" / name)}

    def debians_pocl(self) -> Environment:
        return self.only_driver("debian", "libpocl.so.2")

    def from_conda(self, package: str) -> Environment:
        prefix = self.work / package
        if not (prefix / "etc" / "OpenCL").exists():
            output_of(["micromamba", "create", "-y", "-p", prefix, "-c", "conda-forge", package], {})
        library = next((prefix / "etc" / "OpenCL" / "vendors").glob("*.icd")).read_text().strip()
        # The program would load Debian's C++ library first, which is too old for these.
        return self.only_driver(package, library) | {"LD_PRELOAD": str(prefix / "lib" / "libstdc++.so.6")}

    def findings(self, driver: Environment, shape: str) -> dict[str, object]:
        with tempfile.TemporaryDirectory() as folder:
            overlay = Path(folder) / "overlay.png"
            frame = json.loads(output_of([self.program, "detect", PICTURE, "--find", ",".join(KINDS), "--equalize",
                                          "clahe", "--kernel-shape", shape, "--overlay", overlay], driver))
            return {kind: frame[kind] for kind in KINDS} | {"overlay's pixels": overlay.read_bytes()}

    def compare(self, driver: Environment, shapes: list[str]) -> list[str]:
        print(output_of([self.program, "devices"], driver).splitlines()[1].strip(), flush=True)
        expected = self.findings(self.debians_pocl(), "auto")
        faults = [f"there are no {name} to compare" for name, value in expected.items() if not value]
        for shape in shapes:
            found = self.findings(driver, shape)
            faults += [f"the {name} differ in shape {shape}" for name in expected if found[name] != expected[name]]
        if self.samples:
            print(output_of([sys.executable, Path(self.samples) / "tools" / "check-cases", self.program,
                             *(f"--group={group}" for group in ("parity", "shapes", "curves"))], driver), end="")
        else:
            print("The cases are skipped: HOUGHSCOPE_SAMPLES is not set.")
        return faults

    def intel_cpu(self) -> list[str]:
        return self.compare(self.from_conda("intel-opencl-rt"), ["cpu", "gpu"])

    def current_pocl(self) -> list[str]:
        return self.compare(self.from_conda("pocl-cpu"), ["cpu", "gpu"])

    def rusticl(self) -> list[str]:
        driver = self.only_driver("rusticl", "libRusticlOpenCL.so.1") | {"LP_CL": "1", "RUSTICL_ENABLE": "llvmpipe"}
        return self.compare(driver, ["auto"])

    def wayland(self) -> list[str]:
        with tempfile.TemporaryDirectory() as folder:
            socket, shot = Path(folder) / "wayland", Path(folder) / "window.png"
            session = self.debians_pocl() | {"XDG_RUNTIME_DIR": folder, "XDG_CONFIG_HOME": folder,
                                             "WAYLAND_DISPLAY": socket.name, "QT_QPA_PLATFORM": "wayland"}
            command = ["weston", "--backend=headless-backend.so", f"--socket={socket.name}", "--width=1600",
                       "--height=1000", "--scale=2"]
            with subprocess.Popen(command, env=os.environ | session, stderr=subprocess.DEVNULL) as weston:
                try:
                    while weston.poll() is None and not socket.exists():
                        time.sleep(0.1)
                    output_of([self.program, PICTURE, "--screenshot", shot], session)
                finally:
                    weston.terminate()
            # A window that shows no picture compresses to less.
            return [] if shot.stat().st_size > PICTURE.stat().st_size / 2 else ["the window shows no picture"]
