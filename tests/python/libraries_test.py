"""The libraries as they are installed, outside the checkout, and the programs that Export writes for them."""

import os
import shlex
import shutil
import sys
from pathlib import Path

import cv2
import numpy as np
import pytest
from conftest import BUILD, PROGRAM, encoded, frames_of, run, scene

CMAKE = os.environ.get("CMAKE", "cmake")


@pytest.fixture(scope="module")
def prefix(tmp_path_factory):
    """Moved after installing, so that no path in it can be absolute."""
    folder = tmp_path_factory.mktemp("installed")
    for component in ["library", "python"]:
        run(CMAKE, "--install", BUILD, "--component", component, "--prefix", folder / "first")
    return (folder / "first").rename(folder / "a prefix")


def test_cmake_project_equals_detect(prefix):
    shutil.copytree(Path(__file__).with_name("consumer"), "consumer")
    run(CMAKE, "-S", "consumer", "-B", "build", "-G", "Ninja", f"-DCMAKE_PREFIX_PATH={prefix}")
    run(CMAKE, "--build", "build")
    pictures = {"a.png": scene(), "b.png": scene(5), "c.jpg": scene(9), "grey.png": scene()[..., 0],
                "deep.png": scene().astype(np.uint16) * 11}
    for name, picture in pictures.items():
        cv2.imwrite(name, picture)
    printed = run("build/consumer", "coins", *pictures).stdout
    assert printed == run(PROGRAM, "detect", *pictures, "--preset", "coins").stdout
    assert all(frame["circles"] for frame in frames_of(printed))


def test_headers_include_only_installed_ones(prefix):
    headers = prefix / "include/houghscope"
    included = {line.split('"')[1] for header in headers.rglob("*.h") for line in header.read_text().splitlines()
                if line.startswith('#include "')}
    assert "core/frame.h" in included and all((headers / name).is_file() for name in included)


@pytest.mark.parametrize("language", ["python", "cpp"])
def test_exported_program_equals_detect(prefix, language):
    picture = "it's \"%2\" \\ 円.png"
    cv2.imwrite(picture, scene())
    encoded("-vf", "setsar=4/3", "-pix_fmt", "yuv420p", "wide.mp4")
    run("ffmpeg", "-v", "error", "-i", "wide.mp4", "-c", "copy", "-metadata:s:v", "rotate=90", "turned.mp4")
    flags = ["--preset", "coins", "--find", "lines,circles", "--track", "--pixel-size", "0.25", "--unit", 'µ"m']
    code = run(PROGRAM, "code", picture, "--library", "houghscope", "--language", language, *flags).stdout

    if language == "python":
        Path("program.py").write_bytes(code)
        program = [sys.executable, "program.py"]
    else:
        Path("program.cpp").write_bytes(code)
        found = run("pkgconf", "--cflags", "--libs", "houghscope",
                    PKG_CONFIG_PATH=str(next(prefix.rglob("pkgconfig")))).stdout.decode()
        run(os.environ.get("CXX", "g++"), "-std=c++20", "-Wall", "-Wextra", "-Werror", "program.cpp",
            *shlex.split(found))
        program = ["./a.out"]
    installed = {"PYTHONPATH": str(next(prefix.rglob("*-packages")))}

    assert run(*program, **installed).stdout == run(PROGRAM, "detect", picture, *flags).stdout
    assert run(*program, "turned.mp4", **installed).stdout == run(PROGRAM, "detect", "turned.mp4", *flags).stdout
    camera = run(*program, "--camera", "0", "--frames", "2", LD_PRELOAD=str(BUILD / "tests/libtest_camera.so"),
                 **installed)
    assert [(frame["source"], bool(frame["circles"])) for frame in frames_of(camera.stdout)] == [
        ("/dev/video0", True)] * 2
    assert b"none.png: there is no such file" in run(*program, "none.png", status=1, **installed).stderr


def test_exported_program_holds_no_password():
    code = run(PROGRAM, "code", "--library", "houghscope", "--camera", "rtsp://me:secret@127.0.0.1/live").stdout
    assert b'["--camera", "rtsp://me:***@127.0.0.1/live"]' in code and b"secret" not in code
