import ast
import json
import math
import multiprocessing
import sys
import threading
import weakref
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import cv2
import houghscope
import numpy as np
import pytest
from conftest import PROGRAM, detected, encoded, frames_of, run, scene, unnamed

KINDS = ["lines", "segments", "circles", "ellipses", "arcs"]


@pytest.fixture(scope="module")
def detector():
    return houghscope.Detector()


def as_json(record):
    """With what is NaN left out."""
    values = {name: as_json(record[name]) if record.dtype[name].names else record[name] for name in record.dtype.names}
    return {name: value for name, value in values.items() if isinstance(value, dict) or not math.isnan(value)}


def without_nulls(shape):
    return {name: without_nulls(value) if isinstance(value, dict) else value
            for name, value in shape.items() if value is not None}


def assert_equal(result, printed):
    assert unnamed([json.loads(result.json)]) == unnamed([printed])
    for kind in KINDS:
        assert [as_json(record) for record in getattr(result, kind)] == list(map(without_nulls, printed[kind]))


def translucent(picture):
    return np.dstack([picture, np.broadcast_to(np.linspace(120, 255, picture.shape[1]), picture.shape[:2])])


@pytest.mark.parametrize("name, picture", {
    "grey.png": scene()[..., 1].copy(),
    "colour.png": scene(),
    "translucent.png": translucent(scene()).astype(np.uint8),
    "12-bit.png": scene()[..., 1].astype(np.uint16) * 13 + 100,
    "16-bit.png": (translucent(scene()) * 257).astype(np.uint16),
    "signed.tif": scene()[..., 1].astype(np.int16) * 9 - 1000,
    "float.tif": scene()[..., 1].astype(np.float32) / 7,
}.items())
def test_equals_detect(detector, name, picture):
    cv2.imwrite(name, picture)
    result = detector(picture)
    assert len(result.circles) == 3 and len(result.lines) == 1
    assert_equal(result, detected(name)[0])


def test_finds_what_only_a_dim_or_a_fourth_channel_shows():
    dim = scene()[..., 1].astype(np.uint16)
    bright = np.broadcast_to(np.linspace(9000, 40000, dim.shape[1]), dim.shape).astype(np.uint16)
    assert len(houghscope.detect(np.dstack([dim, bright, bright]), channel="blue").circles) == 3
    assert len(houghscope.detect(np.dstack([0 * dim] * 3 + [dim])).circles) == 3


def test_keywords_are_the_flags():
    cv2.imwrite("a.png", scene())
    plane = ["0,0=0,0", "160,0=80,0", "160,120=80,60", "0,120=0,60"]
    result = houghscope.detect(scene(), "coins", find=KINDS, radius_min=np.float32(12), blur=np.int64(3), plane=plane,
                               canny_low=None, line_refine=True)
    assert sorted(result.circles["world"]["r"].round()) == [8, 12]
    assert_equal(result, detected("a.png", "--preset", "coins", "--find", ",".join(KINDS), "--radius-min", "12",
                                  "--blur", "3", "--plane", ";".join(plane))[0])
    assert_equal(houghscope.detect(scene()), detected("a.png")[0])


@pytest.mark.parametrize("view", [
    lambda a: a[5:, 7:-3], lambda a: a[5:, 7:-3, 1], lambda a: a[::-1], lambda a: a[:, ::-1, ::-1],
    lambda a: a.transpose(1, 0, 2), np.asfortranarray, lambda a: a[..., 1].copy()[::2, 3:], lambda a: a[..., :1],
    lambda a: np.broadcast_to(a[..., :1], a.shape), lambda a: a.astype(np.uint16)[::-1, 3:],
    lambda a: np.dstack([a, np.full(a.shape[:2], 255, np.uint8)])[3:, 5:],
])
def test_takes_any_strides(detector, view):
    strided = view(scene())
    expected = detector(np.ascontiguousarray(strided)).json
    pixels = detector.stage("source")
    result = detector(strided)
    assert len(result.lines) > 0 and result.json == expected
    assert np.array_equal(detector.stage("source"), pixels)


def test_takes_other_types(detector):
    deep = scene().astype(np.uint16) * 257
    assert detector(deep.astype(">u2")).json == detector(deep).json
    assert detector(scene().astype(np.int64)).json == detector(scene().astype(np.float64)).json
    assert len(detector(scene()[..., 1] > 180).circles) == 3
    captured = np.dstack([scene(), np.zeros(scene().shape[:2], np.uint8)])
    assert detector(captured).json == detector(scene()).json


@pytest.mark.parametrize("picture", [scene(), scene()[..., 1].copy()])
def test_sees_an_array_change(detector, picture):
    before = detector(picture)
    picture[:] = np.roll(picture, 9, axis=1)
    after = detector(picture)
    assert sorted(after.circles["x"] - 9) == pytest.approx(sorted(before.circles["x"]), abs=0.1)


def test_holds_only_the_last_array(detector):
    pictures = [scene(shift) for shift in range(5)]
    watched = [weakref.ref(picture) for picture in pictures]
    results = [detector(picture) for picture in pictures]
    del pictures
    assert [ref() is None for ref in watched] == [True] * 4 + [False]
    assert all(len(result.circles) == 3 for result in results)

    picture = scene()[:40, :40]
    blocks = []
    for _ in range(2):
        for _ in range(100):
            detector(picture).circles
        blocks.append(sys.getallocatedblocks())
    assert blocks[1] - blocks[0] < 50


def test_tracks_as_detect_does():
    pictures = [scene(2 * shift) for shift in range(4)]
    cv2.imwritemulti("stack.tif", pictures)
    detector = houghscope.Detector(track=True, pixel_size=0.5)
    results = [detector(picture) for picture in pictures]
    for result, printed in zip(results, detected("stack.tif", "--track", "--pixel-size", "0.5"), strict=True):
        assert_equal(result, printed)
    assert len(set(np.concatenate([result.circles for result in results])["id"])) == 3
    assert detector(np.zeros((50, 50), np.uint8)).circles.dtype == results[0].circles.dtype
    detector.restart()
    assert detector(pictures[0]).json == results[0].json


def test_inspects_as_inspect_does():
    Path("plan.json").write_text(json.dumps({
        "version": 1, "parameters": {"pixel-size": 0.5},
        "features": {"A": {"circle": [0, 0, 12]}, "B": {"circle": [35, 0, 8]}, "C": {"circle": [20, 20, 5]}},
        "checks": [{"name": "A", "diameter": "A", "min": 23.8, "max": 24.2},
                   {"name": "B", "diameter": "B", "max": 15}]}))
    cv2.imwrite("a.png", scene())
    result = houghscope.detect(scene(), plan=Path("plan.json"))
    assert unnamed([json.loads(result.json)]) == unnamed(frames_of(
        run(PROGRAM, "inspect", "a.png", "--plan", "plan.json", status=4).stdout))
    assert result.passed is False and list(result.checks["pass"]) == [True, False]
    assert result.checks["value"] == pytest.approx([24, 16], abs=0.1)
    assert houghscope.detect(scene()).passed is None


def test_gives_the_stages(detector):
    cv2.imwrite("a.png", scene())
    detected("a.png", "--dump", "edges=edges.png", "--dump", "circle-votes=circle_votes.png")
    picture = scene()
    detector(picture)
    picture[:] = 0
    assert np.array_equal(detector.stage("source"), scene())
    for name in ["edges", "circle_votes"]:
        assert np.array_equal(detector.stage(name), cv2.imread(name + ".png", cv2.IMREAD_UNCHANGED))
    assert detector.stage("gradient", raw=True).max() > 255
    assert detector.stage("blurred", level=1).shape == (62, 81)


def test_keeps_parameters_and_presets():
    detector = houghscope.Detector("coins", blur=3)
    with pytest.raises(houghscope.ParamError):
        detector.set(blur=7, radius_min=-1)
    detector.set(radius_min=12)
    Path("mine.json").write_text(detector.preset, encoding="utf-16")
    assert houghscope.Detector("mine.json").parameters == detector.parameters
    assert (detector.parameters["blur"], detector.parameters["radius_min"]) == (3, 12)
    assert detector(scene()).auto["canny_high"] > 0
    assert detector.device in houghscope.devices()


@pytest.mark.parametrize("image, keywords, error, words", [
    (None, {}, TypeError, "image: it is None"),
    ("a.png", {}, TypeError, "image: give an array"),
    (np.zeros((9, 9, 2)), {}, ValueError, "image: its shape is"),
    (np.zeros((9, 9), complex), {}, TypeError, "image: its dtype is complex"),
    (np.zeros((0, 9)), {}, ValueError, "image: .* has no pixels"),
    (np.broadcast_to(0.0, (40000, 40000)), {}, houghscope.LimitError, "image: .* over the limit"),
    (scene(), {"min_radius": 3}, TypeError, "'min_radius'; did you mean 'radius_min'"),
    (scene(), {"radius_min": 9, "radius_max": 3}, ValueError, "radius_min 9 is above radius_max 3"),
    (scene(), {"blur": {}}, TypeError, "blur: give a number"),
    (scene(), {"canny_low": math.nan}, ValueError, "canny_low: "),
    (scene(), {"preset": "coin"}, OSError, "preset: coin: there is no such"),
    (scene(), {"plan": "none.json"}, OSError, "plan: none.json: "),
    (scene(), {"device": "no such one"}, ValueError, "device"),
], ids=lambda value: value if isinstance(value, str) else "")
def test_names_what_is_wrong(image, keywords, error, words):
    with pytest.raises(error, match=words):
        houghscope.detect(image, **keywords)


def test_releases_the_gil(detector):
    # With so long an interval, the other thread runs only if the GIL is given up.
    picture = np.tile(scene(), (4, 4, 1))
    go, ran = threading.Event(), threading.Event()
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1000)
    try:
        threading.Thread(target=lambda: go.wait() and ran.set()).start()
        go.set()
        assert any(detector(picture) and ran.is_set() for _ in range(100))
    finally:
        sys.setswitchinterval(interval)


def test_threads_may_share_a_detector(detector):
    pictures = [scene(shift) for shift in range(8)]
    with ThreadPoolExecutor(4) as pool:
        together = [result.json for result in pool.map(detector, pictures)]
    assert together == [detector(picture).json for picture in pictures]


def test_refuses_to_hang_after_a_fork(detector):
    with multiprocessing.get_context("fork").Pool(1) as pool, pytest.raises(houghscope.DeviceError, match="spawn"):
        pool.apply(houghscope.detect, [scene()])


def test_reads_as_detect_does(detector):
    encoded("-vf", "setsar=4/3", "-pix_fmt", "yuv420p", "wide.mp4")
    cv2.imwrite("deep.png", scene().astype(np.uint16) * 13)
    frames = houghscope.read("wide.mp4", Path("deep.png"), program=PROGRAM)
    assert [json.loads(detector(frame).json) for frame in frames] == detected("wide.mp4", "deep.png")
    with pytest.raises(houghscope.Error, match="none.png: there is no such file"):
        list(houghscope.read("none.png", program=PROGRAM))
    with pytest.raises(houghscope.Error, match="cannot be started"):
        list(houghscope.read("deep.png", program="./none"))


def test_stub_and_help_have_every_keyword(detector):
    stub = ast.parse(Path(houghscope.__file__ + "i").read_text())
    functions = {node.name: node for node in ast.walk(stub) if isinstance(node, ast.FunctionDef)}
    assert [argument.arg for argument in functions["set"].args.kwonlyargs] == list(detector.parameters)
    assert set(KINDS) < set(functions)
    assert all(f"{keyword}=" in houghscope.Detector.__doc__ for keyword in detector.parameters)
