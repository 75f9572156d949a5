from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import NDArray

# Key, kind, whether it may be auto, choices, default and help.
PARAMETERS: list[tuple[str, str, bool, list[str], str, str]]
KINDS: list[str]
STAGES: list[str]
VERSION: str


class Error(RuntimeError):
    """Whatever the library refuses. The message names the cause."""


class ParamError(Error, ValueError):
    """A parameter, preset, plan or lens is wrong."""


class FileError(ParamError, OSError):
    """A preset or plan is missing or cannot be read."""


class LimitError(Error, ValueError):
    """The picture is past a limit. The detector stays usable."""


class DeviceError(Error):
    """There is no usable OpenCL device, or it failed. Make a new detector to go on."""


class Frame:
    """A frame that read() gave, for a Detector. Its pixels are stage('source')."""

    source: str
    index: int
    time_s: float
    width: int
    height: int


class Settings:
    @staticmethod
    def from_preset(path: bytes, /) -> Settings: ...
    @staticmethod
    def from_plan(path: bytes, /) -> Settings: ...
    def changed(self, keywords: dict[str, list[str]], /) -> Settings: ...
    def preset(self) -> str: ...
    def tracks(self) -> bool: ...


class Analysis:
    def records(self, kind: int, /) -> NDArray[np.void]: ...
    def texts(self, kind: int, /) -> list[tuple[str, list[str]]]: ...
    def json(self) -> str: ...
    def shapes_json(self) -> str: ...


class Detector:
    def __init__(self, selector: str, shape: int, /) -> None: ...
    def device(self) -> tuple[int, str, str, bool, int]: ...
    def run_array(self, image: NDArray[Any], settings: Settings, index: int, /) -> Analysis: ...
    def run_frame(self, frame: Frame, settings: Settings, /) -> Analysis: ...
    def restart(self) -> None: ...
    def stage(self, stage: int, level: int, radius: float | None, rectified: bool, raw: bool, /) -> NDArray[Any]: ...


class Reader:
    def __init__(self, inputs: list[bytes], program: bytes, /) -> None: ...
    def wait(self, milliseconds: int, /) -> bool: ...
    def next(self) -> Frame | None: ...


def devices() -> list[tuple[int, str, str, bool, int]]: ...
def picture_text(image: NDArray[Any], /) -> str: ...
