"""What crosses between NumPy and the module. It runs under NumPy 1 and 2, and so does without OpenCV."""

import json
import multiprocessing
import os
import pickle

import houghscope
import numpy as np
import pytest
from conftest import PROGRAM, scene


def test_runs_under_the_numpy_that_was_asked_for():
    assert np.__version__.startswith(os.environ.get("HOUGHSCOPE_NUMPY", ""))


@pytest.mark.parametrize("picture", [scene(), scene()[..., 1], scene()[..., 1].astype(np.uint16) * 13,
                                     scene()[::-1, ::-1] / 7])
def test_every_record_equals_the_json(picture):
    result = houghscope.detect(picture, track=True)
    printed = json.loads(result.json)["circles"]
    assert sorted(result.circles["r"].round()) == [10, 16, 24]
    for name in ["x", "y", "r", "id"]:
        assert list(result.circles[name]) == [circle[name] for circle in printed]
    assert list(result.circles["raw"]["r"]) == [circle["raw"]["r"] for circle in printed]


def test_stages_have_their_pixels():
    detector = houghscope.Detector()
    detector(scene())
    assert np.array_equal(detector.stage("source"), scene())
    detector(scene()[..., 1])
    assert np.array_equal(detector.stage("gray"), scene()[..., 1])
    assert np.array_equal(detector.stage("gray", raw=True), scene()[..., 1])


def test_a_result_pickles():
    result = houghscope.detect(scene())
    copy = pickle.loads(pickle.dumps(pickle.loads(pickle.dumps(result))))
    assert len(copy.circles) == 3 and copy.circles.tobytes() == result.circles.tobytes()
    for name in ["json", "auto", "warnings", "passed"]:
        assert getattr(copy, name) == getattr(result, name)
    assert len(copy.checks) == 0 and repr(copy) == repr(result)


def test_frames_and_results_cross_processes():
    with open("a.ppm", "wb") as file:
        file.write(b"P6 161 123 255\n" + scene().tobytes())
    frames = list(houghscope.read("a.ppm", program=PROGRAM))
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        results = pool.map(houghscope.detect, frames)
    assert len(results[0].circles) == 3 and results[0].json == houghscope.detect(frames[0]).json


def test_a_template_is_an_array_and_its_name_is_a_field():
    picture = scene()
    result = houghscope.detect(picture, template={"big": picture[10:71, 15:76]})
    assert list(result.templates["template"]) == ["big"]
    assert np.allclose([result.templates["x"][0], result.templates["y"][0]], [45, 40], atol=0.2)
    assert len(result.circles) == 0


def test_classes_velocities_and_the_tilt_are_there():
    detector = houghscope.Detector(classes="big=48px:#f0dcc8:2.5", derive=["tilt"], track=True, pixel_size=2)
    result = [detector(scene(shift)) for shift in range(4)][-1]
    big = result.circles[result.circles["class"] == "big"]
    assert (result.counts, result.total) == ({"big": 1, "other": 2}, 2.5)
    assert np.allclose([big["vx"][0], big["world"]["vx"][0]], [30, 60], atol=4)
    assert abs(result.tilt_deg - 4.57) < 0.3
    assert pickle.loads(pickle.dumps(result)).counts == result.counts
