"""Finds lines, segments, circles, ellipses, arcs and templates in NumPy arrays, on any OpenCL device.

    detector = houghscope.Detector(preset="coins", radius_min=10)
    radii = detector(image).circles["r"]

The results are those of `houghscope detect`, to the digit.
"""

from __future__ import annotations

import difflib
import json as _json
import numbers
import os
import re
import textwrap
import threading
from functools import cached_property
from typing import Any, Callable, Iterator, Literal, NamedTuple, Sequence, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._native import DeviceError, Error, FileError, Frame, LimitError, ParamError

__all__ = ["Detector", "Device", "DeviceError", "Error", "FileError", "Frame", "LimitError", "ParamError", "Result",
           "detect", "devices", "read"]
__version__: str = _native.VERSION

_T = TypeVar("_T")
_KEYS = {row[0].replace("-", "_"): row[0] for row in _native.PARAMETERS}
_DASHED_KEY = re.compile(r"(?<![\w/.-])(" + "|".join(key for key in _KEYS.values() if "-" in key) + r")(?![\w/.-])")
_NATIVE_TYPES = frozenset(np.dtype(code) for code in "BbHhifd")
_KERNEL_SHAPES = ("auto", "gpu", "cpu")
_STAGES = [*_native.STAGES, "rectified"]

_opened_in: int | None = None


class Device(NamedTuple):
    """An OpenCL device. A Detector takes its number, part of its name, "gpu" or "cpu"."""

    number: int
    name: str
    platform: str
    is_gpu: bool
    memory_bytes: int


class Result:
    """What a Detector found in one picture.

    `lines`, `segments`, `circles` and so on are structured arrays, strongest first, with the fields of `detect`'s JSON
    and NaN where that has none. Positions are in pixels from the centre of the top-left one.
    """

    def __init__(self, analysis: _native.Analysis) -> None:
        self._analysis = analysis

    @cached_property
    def json(self) -> str:
        """The line that `houghscope detect` prints, or with a plan `houghscope inspect`."""
        return self._analysis.json().rstrip("\n")

    @cached_property
    def auto(self) -> dict[str, Any]:
        """The values that were chosen for parameters left at "auto", as keywords."""
        return _as_keywords(self._shapes["auto"])

    @property
    def warnings(self) -> list[str]:
        """What may be wrong with the result, such as a calibration for another size."""
        return list(self._fields["warnings"])

    @property
    def passed(self) -> bool | None:
        """Whether the part passed the plan; None without a plan."""
        return bool(self._fields["pass"]) if "pass" in self._fields else None

    @cached_property
    def checks(self) -> NDArray[np.void]:
        """The plan's checks: name, value, pass, uncertainty, min, max and unit. A missing feature's value is NaN."""
        fields = [("name", "O"), ("value", "f8"), ("pass", "?"), ("uncertainty", "f8"), ("min", "f8"), ("max", "f8"),
                  ("unit", "O")]
        return np.array([tuple(check[key] for key, _ in fields) for check in self._fields.get("checks", [])], fields)

    @property
    def reasons(self) -> list[str]:
        """All that is wrong with the part, such as "bore is missing"."""
        return list(self._fields.get("reasons", []))

    @property
    def counts(self) -> dict[str, int]:
        """With `classes`, how many shapes each class has."""
        return dict(self._shapes.get("counts", {}))

    @property
    def total(self) -> float | None:
        """The sum of the shapes' values, if their classes have any."""
        return float(self._shapes["total"]) if "total" in self._shapes else None

    @property
    def regions(self) -> dict[str, dict[str, Any]]:
        """For each named region and well: `count`, and with `classes` also `counts` and `total`."""
        return {region["name"]: region for region in self._shapes.get("regions", [])}

    @property
    def crossings(self) -> NDArray[np.void]:
        """With derive="crossings": x, y, angle_deg, lines, and row and column, which are 0 outside a grid."""
        return self._derived("crossings", [("x", "f8"), ("y", "f8"), ("angle_deg", "f8"), ("lines", "2i8"),
                                           ("row", "i8"), ("column", "i8")])

    @property
    def quadrilaterals(self) -> NDArray[np.void]:
        """With derive="quadrilaterals": x1, y1 to x4, y4, clockwise from the top left, and score."""
        corners = [(axis + corner, "f8") for corner in "1234" for axis in "xy"]
        return self._derived("quadrilaterals", [*corners, ("score", "f8")])

    @property
    def vanishing_points(self) -> NDArray[np.void]:
        """With derive="vanishing-points": homogeneous x, y and w, segments and significance."""
        return self._derived("vanishing_points", [("x", "f8"), ("y", "f8"), ("w", "f8"), ("segments", "i8"),
                                                  ("significance", "f8")])

    @property
    def tilt_deg(self) -> float | None:
        """With derive="tilt", how far the picture's rows or horizon are turned."""
        tilt = self._shapes.get("tilt_deg")
        return None if tilt is None else float(tilt)

    def _derived(self, name: str, fields: list[tuple[str, str]]) -> NDArray[np.void]:
        return np.array([tuple(one.get(key, 0) for key, _ in fields) for one in self._shapes.get(name, [])], fields)

    def __getstate__(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in ["json", "_shapes", *_native.KINDS]}

    def __repr__(self) -> str:
        counts = [f"{kind}: {len(getattr(self, kind))}" for kind in _native.KINDS if len(getattr(self, kind))]
        return f"<houghscope.Result {', '.join(counts) or 'without shapes'}>"

    @cached_property
    def _fields(self) -> Any:
        return _json.loads(self.json)

    @cached_property
    def _shapes(self) -> Any:
        return _json.loads(self._analysis.shapes_json())


class Detector:
    """Finds shapes in one picture after another. Keep it: making one costs far more than a call.

    `preset` is a file that the window saved, or coins, lanes, documents or circuit-boards. `plan` is an inspection
    plan, which holds its own parameters. The other keywords are the flags of `houghscope detect` and override those.
    `template` takes arrays as well as files: one, a list, or a dictionary by name.
    A call releases the GIL. Threads may share a detector and then take turns; give each its own to run side by side.
    """

    def __init__(self, preset: str | os.PathLike[str] | None = None, *, plan: str | os.PathLike[str] | None = None,
                 device: int | str | None = None, kernel_shape: Literal["auto", "gpu", "cpu"] = "auto",
                 **parameters: Any) -> None:
        self._settings = _settings_from(preset, plan, parameters)
        if kernel_shape not in _KERNEL_SHAPES:
            raise ParamError(f"kernel_shape: {kernel_shape!r} is not one of {', '.join(_KERNEL_SHAPES)}")
        _claim_opencl()
        self._detector = _native.Detector("" if device is None else str(device), _KERNEL_SHAPES.index(kernel_shape))
        self._lock = threading.Lock()
        self._next_frame = 0

    def __call__(self, image: ArrayLike | Frame, *, frame: int | None = None) -> Result:
        """Finds the shapes in H x W grey, or H x W x 3 or 4 in OpenCV's order: blue, green, red and alpha.

        Any strides will do, and the array may be changed once the call has returned. More than 8 bits are stretched
        between black_point and white_point. With track=True each call is the next frame, unless `frame` numbers it.
        """
        _claim_opencl()
        if frame is not None and not isinstance(frame, numbers.Integral):
            raise TypeError(f"frame: give a whole number, not {frame!r}")
        with self._lock:
            if isinstance(image, Frame):
                return Result(self._detector.run_frame(image, self._settings))
            if frame is None:
                frame = self._next_frame if self._settings.tracks() else 0
            try:
                analysis = self._detector.run_array(_as_picture(image), self._settings, frame)
            except LimitError as error:
                raise LimitError(f"image: {error}") from None
            self._next_frame = frame + 1 if self._settings.tracks() else 0
        return Result(analysis)

    def set(self, **parameters: Any) -> None:
        """Changes these parameters, or none of them if one is wrong."""
        with self._lock:
            self._settings = _changed(self._settings, parameters)

    def restart(self) -> None:
        """Says that the next picture does not follow the last, so that tracking begins anew."""
        with self._lock:
            self._detector.restart()
            self._next_frame = 0

    def stage(self, name: str, *, level: int = 0, radius: float | None = None, raw: bool = False) -> NDArray[Any]:
        """A stage of the last call, such as "gray", "edges" or "circle_votes", in the bytes that `--dump` saves.

        "source" and "rectified" are in colour. `raw` gives the others as unscaled floats. Each `level` halves
        "blurred", "gradient" and "edges", and `radius` picks the circle votes of one radius.
        """
        _claim_opencl()
        key = str(name).replace("_", "-")
        if key not in _STAGES:
            raise ParamError(f"name: {name!r} is not one of {', '.join(_STAGES).replace('-', '_')}")
        if not isinstance(level, numbers.Integral) or not 0 <= level < 32:
            raise ParamError(f"level: {level!r} is not a whole number from 0 to 31")
        if radius is not None and not (isinstance(radius, numbers.Real) and 0 < radius < 1e5):
            raise ParamError(f"radius: {radius!r} is not a radius in pixels")
        rectified = key == "rectified"
        with self._lock:
            return self._detector.stage(0 if rectified else _STAGES.index(key), level, radius, rectified, raw)

    @property
    def parameters(self) -> dict[str, Any]:
        """Every parameter, as keywords."""
        return _as_keywords(_json.loads(self.preset))

    @property
    def preset(self) -> str:
        """The parameters as the text of a preset file, which the window and the commands open."""
        return self._settings.preset()

    @property
    def device(self) -> Device:
        """The device in use."""
        return Device(*self._detector.device())


_shared: dict[str, Detector] = {}
_shared_lock = threading.Lock()


def detect(image: ArrayLike | Frame, preset: str | os.PathLike[str] | None = None, *,
           plan: str | os.PathLike[str] | None = None, device: int | str | None = None, **parameters: Any) -> Result:
    """As Detector(...)(image), for a picture that follows no other. The device stays open between calls."""
    settings = _settings_from(preset, plan, parameters)
    with _shared_lock:
        if str(device) not in _shared:
            _shared[str(device)] = Detector(device=device)
        detector = _shared[str(device)]
        detector._settings = settings
        detector.restart()
        return detector(image)


def read(*inputs: str | os.PathLike[str], program: str | os.PathLike[str] = "houghscope") -> Iterator[Frame]:
    """The frames of pictures, videos and folders, or of read("--camera", "0"), exactly as the window gets them.

    The houghscope program decodes them, so it must be installed. If an input fails, the Error follows the last frame.
    A camera's frame is the newest at the moment that it is asked for.
    """
    reader = _native.Reader([_path("inputs", word) for word in inputs], _path("program", program))
    while True:
        while not reader.wait(100):
            pass  # Ctrl-C is seen here.
        frame = reader.next()
        if frame is None:
            return
        yield frame


def devices() -> list[Device]:
    """Every usable OpenCL device, best first."""
    _claim_opencl()
    return [Device(*device) for device in _native.devices()]


def _claim_opencl() -> None:
    """A driver's threads do not survive a fork, and a child that called it would hang."""
    global _opened_in
    _opened_in = _opened_in or os.getpid()
    if _opened_in != os.getpid():
        raise DeviceError("OpenCL was in use before this process was forked; start processes with "
                          "multiprocessing.get_context('spawn'), or use threads")


def _as_picture(image: ArrayLike) -> NDArray[Any]:
    if image is None:
        raise TypeError("image: it is None, as cv2.imread() gives for a file that it cannot read")
    if isinstance(image, (str, bytes, os.PathLike)):
        raise TypeError("image: give an array; houghscope.read() gives the frames of a file")
    array = np.asarray(image)
    if array.dtype.kind not in "buif":
        raise TypeError(f"image: its dtype is {array.dtype}, not one of integers or floats")
    if array.ndim != 2 and (array.ndim != 3 or array.shape[2] not in (1, 3, 4)):
        raise ValueError(f"image: its shape is {array.shape}, not H x W, or H x W x 3 or 4")
    if array.dtype in _NATIVE_TYPES:
        return array
    if array.dtype.kind == "b":
        return array * np.uint8(255)
    swapped = array.dtype.newbyteorder("=")
    return array.astype(swapped if swapped in _NATIVE_TYPES else np.float32)


def _path(argument: str, path: str | os.PathLike[str]) -> bytes:
    if not isinstance(path, (str, bytes, os.PathLike)):
        raise TypeError(f"{argument}: give a path or a name, not {type(path).__name__}")
    return os.fsencode(path)


def _naming(argument: str, load: Callable[[bytes], _T], path: str | os.PathLike[str]) -> _T:
    try:
        return load(_path(argument, path))
    except ParamError as error:
        raise type(error)(f"{argument}: {error}") from None


def _settings_from(preset: str | os.PathLike[str] | None, plan: str | os.PathLike[str] | None,
                   parameters: dict[str, Any]) -> _native.Settings:
    if preset is not None and plan is not None:
        raise ParamError("preset: a plan holds its own parameters; override single ones with their keywords")
    if plan is not None:
        return _changed(_naming("plan", _native.Settings.from_plan, plan), parameters)
    start = _native.Settings() if preset is None else _naming("preset", _native.Settings.from_preset, preset)
    return _changed(start, parameters)


def _flag_text(keyword: str, value: object) -> str:
    if value is None:
        return "auto" if any(row[0] == _KEYS[keyword] and row[2] for row in _native.PARAMETERS) else ""
    if isinstance(value, (bool, np.bool_)):
        return "on" if value else "off"
    if isinstance(value, numbers.Real):
        return str(value)
    if isinstance(value, (str, os.PathLike)):
        return str(os.fspath(value))
    raise TypeError(f"{keyword}: give a number, a bool or the flag's text, not {type(value).__name__}")


def _template_texts(value: object) -> list[object]:
    """From a picture, a list of them or a dictionary of them by name. Each is an array or a file's name."""
    def text_of(picture: object) -> object:
        return _native.picture_text(_as_picture(picture)) if isinstance(picture, np.ndarray) else picture

    if isinstance(value, dict):
        return [f"{name}={_flag_text('template', text_of(picture))}" for name, picture in value.items()]
    pictures = value if isinstance(value, (list, tuple)) else [value]
    return [f"{number}={text_of(one)}" if isinstance(one, np.ndarray) else one
            for number, one in enumerate(pictures, 1)]


def _changed(settings: _native.Settings, parameters: dict[str, Any]) -> _native.Settings:
    flags: dict[str, list[str]] = {}
    for keyword, value in parameters.items():
        if keyword not in _KEYS:
            swapped = "_".join(reversed(keyword.split("_", 1)))
            near = [swapped] if swapped in _KEYS else difflib.get_close_matches(keyword, _KEYS, 1)
            raise TypeError(f"there is no parameter {keyword!r}" + (f"; did you mean {near[0]!r}?" if near else ""))
        if keyword == "template":
            value = _template_texts(value)
        values: Sequence[object] = value if isinstance(value, (list, tuple)) else [value]
        separator = "," if keyword in ("find", "angles", "derive") else ";"
        flags[_KEYS[keyword]] = [separator.join(_flag_text(keyword, one) for one in values)]
    try:
        return settings.changed(flags)
    except ParamError as error:
        raise type(error)(_DASHED_KEY.sub(lambda key: key[0].replace("-", "_"), str(error))) from None


def _as_keywords(values: dict[str, Any]) -> dict[str, Any]:
    return {keyword: values[key] for keyword, key in _KEYS.items() if key in values}


def _with_texts(records: NDArray[np.void], texts: list[tuple[str, list[str]]]) -> NDArray[np.void]:
    if not texts:
        return records
    whole = np.empty(len(records), records.dtype.descr + [(key, "O") for key, _ in texts])
    for key in records.dtype.names or ():
        whole[key] = records[key]
    for key, column in texts:
        whole[key] = column
    return whole


def _add_what_the_tables_hold() -> None:
    def records_of(index: int) -> Callable[[Result], NDArray[np.void]]:
        return lambda result: _with_texts(result._analysis.records(index), result._analysis.texts(index))

    for index, kind in enumerate(_native.KINDS):
        records = cached_property(records_of(index))
        records.__doc__ = f"The {kind}, as a structured array."
        records.__set_name__(Result, kind)
        setattr(Result, kind, records)
    for key, _, _, choices, default, help_text in _native.PARAMETERS:
        text = f"{key.replace('-', '_')}={default!r}: {help_text}" + (f" Of {', '.join(choices)}." if choices else "")
        Detector.__doc__ = f"{Detector.__doc__}\n" + textwrap.fill(text, 116, initial_indent=" " * 4,
                                                                   subsequent_indent=" " * 8)


_add_what_the_tables_hold()
