"""What the suites share. HOUGHSCOPE_BUILD names the build folder."""

import json
import os
import subprocess
from pathlib import Path
from typing import Any, Optional

import numpy as np
import pytest
from numpy.typing import NDArray

BUILD = Path(os.environ["HOUGHSCOPE_BUILD"])
PROGRAM = str(BUILD / "houghscope")


@pytest.fixture(autouse=True)
def scratch_folder(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.chdir(tmp_path)


def scene(shift: int = 0, size: tuple[int, int] = (161, 123)) -> NDArray[np.uint8]:
    """Three coloured discs and a slanted edge, with noise. The largest is at (45 + shift, 40)."""
    y, x = np.mgrid[:size[1], :size[0]]
    picture = np.where((y > 100 + 0.08 * x)[..., None], (110.0, 150, 170), (50.0, 40, 30))
    for left, top, radius, colour in [(45, 40, 24, (200, 220, 240)), (115, 40, 16, (90, 210, 250)),
                                      (85, 80, 10, (250, 200, 120))]:
        cover = np.clip(radius + 0.5 - np.hypot(x - left - shift, y - top), 0, 1)[..., None]
        picture += cover * (np.array(colour) - picture)
    noisy: NDArray[np.uint8] = (picture + np.random.default_rng(shift).uniform(0, 4, picture.shape)).astype(np.uint8)
    return noisy


def run(*command: Any, stdin: Optional[bytes] = None, status: int = 0,
        **environment: str) -> "subprocess.CompletedProcess[bytes]":
    done = subprocess.run(command, input=stdin or b"", capture_output=True, env={**os.environ, **environment})
    assert done.returncode == status, (done.stdout + done.stderr).decode()
    return done


def frames_of(output: bytes) -> list[Any]:
    return [json.loads(line) for line in output.splitlines()]


def detected(*arguments: Any, stdin: Optional[bytes] = None) -> list[Any]:
    return frames_of(run(PROGRAM, "detect", *arguments, stdin=stdin).stdout)


def unnamed(frames: list[Any]) -> list[Any]:
    return [{**frame, "source": ""} for frame in frames]


def encoded(*options: str, count: int = 4, size: tuple[int, int] = (160, 120)) -> bytes:
    """What ffmpeg makes of the moving scene; the last option is the output."""
    pixels = b"".join(scene(shift, size).tobytes() for shift in range(count))
    return run("ffmpeg", "-v", "error", "-f", "rawvideo", "-pix_fmt", "bgr24", "-s", f"{size[0]}x{size[1]}", "-i", "-",
               *options, stdin=pixels).stdout
