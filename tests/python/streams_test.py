"""Standard input and network cameras, through the commands."""

import json
import re
import signal
import struct
import subprocess
import time
from contextlib import contextmanager
from itertools import groupby
from pathlib import Path
from urllib.parse import quote

import cv2
import houghscope
import numpy as np
import pytest
from cameras import MjpegCamera, RtspCamera
from conftest import PROGRAM, detected, encoded, frames_of, run, scene, unnamed

PASSWORD = "p@ss/w#rd"


@contextmanager
def started(*arguments):
    pipe = subprocess.PIPE
    with subprocess.Popen([PROGRAM, "detect", *arguments], stdin=pipe, stdout=pipe, stderr=pipe) as process:
        try:
            yield process
        finally:
            process.kill()


def file_of(extension, picture):
    return cv2.imencode(extension, picture)[1].tobytes()


def with_segment(jpeg, marker, contents):
    return jpeg[:2] + struct.pack(">HH", marker, len(contents) + 2) + contents + jpeg[2:]


def largest_x(frame):
    return round(max(frame["circles"], key=lambda circle: circle["r"])["x"])


def test_piped_pictures_equal_their_files():
    files = {f"a{extension}": file_of(extension, scene()) for extension in [".png", ".jpg", ".bmp", ".ppm"]}
    files["deep.pgm"] = file_of(".pgm", scene()[..., 0].astype(np.uint16) * 9)
    # As a phone saves it: with a thumbnail within, and a second picture and a trailer after it.
    small = file_of(".jpg", scene()[::4, ::4])
    index = b"MPF\0MM\0*\0\0\0\x08\0\x01" + struct.pack(">HHII", 0xb001, 4, 1, 2)
    photo = with_segment(with_segment(files["a.jpg"], 0xffe2, index), 0xffe3, small)
    files["phone.jpg"] = photo + small + b"SEFT BM P5"
    files["last.png"] = file_of(".png", scene(7))
    for name, contents in files.items():
        Path(name).write_bytes(contents)
    piped = detected("-", stdin=b"".join(files.values()))
    assert piped == [{**frame, "source": "-", "frame": index} for index, frame in enumerate(detected(*files))]


@pytest.mark.parametrize("options", [
    "-c:v rawvideo -f nut", "-pix_fmt yuv420p -f yuv4mpegpipe", "-c:v ffv1 -f matroska", "-pix_fmt yuv420p -f mpegts",
    "-pix_fmt yuv420p -f mp4", "-pix_fmt yuv420p -movflags frag_keyframe+empty_moov -f mp4", "-f gif",
    "-frames:v 1 -c:v tiff -f image2", "-c:v mjpeg -f avi", "-c:v mjpeg -f matroska", "-c:v png -f nut", "-f apng",
])
def test_piped_video_equals_its_file(options):
    encoded(*options.split(), "video")
    expected = detected("video")
    assert expected[-1]["circles"]
    assert unnamed(detected("-", stdin=Path("video").read_bytes())) == unnamed(expected)


def test_any_file_may_follow_another():
    files = {"a.png": file_of(".png", scene()), "b.tif": file_of(".tif", scene(1)), "c.tif": file_of(".tif", scene(2)),
             "d.webp": file_of(".webp", scene(3)), "e.jpg": file_of(".jpg", scene(4)),
             "f.pbm": file_of(".pbm", (scene()[..., 1] > 180).astype(np.uint8)),
             "g.pgm": cv2.imencode(".pgm", scene()[..., 1], [cv2.IMWRITE_PXM_BINARY, 0])[1].tobytes()}
    for name in ["h.gif", "i.mp4", "j.mov", "k.tif", "l.gif", "m.mkv"]:
        encoded(name, count=1 if name == "k.tif" else 2)
        files[name] = Path(name).read_bytes()
    for name, contents in files.items():
        Path(name).write_bytes(contents)
    by_name = {name: [frame["circles"] for frame in frames] for name, frames in
               groupby(detected(*files), lambda frame: frame["source"])}
    for first in ["a.png", "b.tif", "d.webp", "h.gif", "i.mp4"]:
        names = list(files)[list(files).index(first):]
        piped = detected("-", stdin=b"".join(files[name] for name in names))
        assert [frame["circles"] for frame in piped] == [circles for name in names for circles in by_name[name]]


@pytest.mark.parametrize("options", ["-f matroska", "-f avi", "-f mpegts", "-movflags frag_keyframe+empty_moov -f mp4"])
def test_reports_a_file_that_follows_a_stream(options):
    encoded("clip.mp4")
    stream = encoded("-pix_fmt", "yuv420p", *options.split(), "-")
    for follower in [Path("clip.mp4").read_bytes(), file_of(".tif", scene()), file_of(".jpg", scene())]:
        done = run(PROGRAM, "detect", "-", stdin=stream + follower, status=1)
        assert len(frames_of(done.stdout)) == 4 and b"a file follows the video" in done.stderr


def test_a_motion_photo_is_one_frame():
    encoded("clip.mp4")
    photo, clip = file_of(".jpg", scene()), Path("clip.mp4").read_bytes()
    google = with_segment(photo, 0xffe1, b"http://ns.adobe.com/xap/1.0/\0GCamera:MotionPhoto='1'") + clip
    samsung = photo + b"\0\0\x30\x0a\x10\0\0\0MotionPhoto_Data" + clip + b"SEFH\x01SEFT"
    assert len(detected("-", stdin=google + samsung + photo)) == 3


def test_reads_a_redirected_file():
    encoded("video.mp4")
    printed = run("sh", "-c", '"$0" detect - --dump "edges={name}-{frame}.png" < video.mp4', PROGRAM).stdout
    assert unnamed(frames_of(printed)) == unnamed(detected("video.mp4"))
    assert Path("stdin-000003.png").is_file()


@pytest.mark.parametrize("header, frame_of", [
    (b"", lambda picture: file_of(".jpg", picture)),
    (b"", lambda picture: file_of(".png", picture)),
    (b"YUV4MPEG2 W161 H123 F25:1 Cmono\n", lambda picture: b"FRAME\n" + picture[..., 1].tobytes()),
], ids=["jpeg", "png", "y4m"])
def test_answers_each_frame_before_the_next(header, frame_of):
    with started("-") as process:
        process.stdin.write(header)
        for shift in range(3):
            process.stdin.write(frame_of(scene(shift)))
            process.stdin.flush()
            assert largest_x(json.loads(process.stdout.readline())) == 45 + shift
        process.send_signal(signal.SIGINT)
        assert process.wait() == -signal.SIGINT


def test_survives_a_bad_picture_and_a_change_of_size():
    jpeg = file_of(".jpg", scene())
    done = run(PROGRAM, "detect", "-", "--track", "--overlay", "out.mp4", status=1,
               stdin=jpeg + jpeg[:2000] + file_of(".jpg", scene(size=(200, 140))))
    assert [(frame["frame"], frame["width"]) for frame in frames_of(done.stdout)] == [(0, 161), (2, 200)]
    assert b"standard input, frame 1: " in done.stderr


def test_says_what_is_wrong_with_a_pipe():
    video = encoded("-pix_fmt", "yuv420p", "-f", "yuv4mpegpipe", "-")
    for contents, count, words in [(b"", 0, b"it is empty"), (scene().tobytes(), 0, b"raw pixels need a header"),
                                   (video[:-999], 3, b"cut short after 3 frames")]:
        done = run(PROGRAM, "detect", "-", stdin=contents, status=1)
        assert len(frames_of(done.stdout)) == count
        assert b"standard input: " in done.stderr and words in done.stderr
    png = file_of(".png", scene())
    done = run(PROGRAM, "detect", "-", stdin=png + bytes(range(128, 192)) + png, status=1)
    assert len(frames_of(done.stdout)) == 2 and b"part of it is no picture" in done.stderr
    assert b"only once" in run(PROGRAM, "detect", "-", "-", status=2).stderr


def pictures_for(camera, size):
    if camera is MjpegCamera:
        return [file_of(".jpg", scene(shift, size)) for shift in range(4)]
    stream = encoded("-pix_fmt", "yuv420p", "-tune", "zerolatency", "-x264-params", "aud=1", "-f", "h264", "-",
                     size=size)
    return re.split(b"(?=\0\0\0\1\x09)", stream)[1:]


@pytest.mark.parametrize("camera", [MjpegCamera, RtspCamera])
def test_camera_survives_a_cut_a_stall_and_a_change_of_size(camera):
    first, second, third, fourth = (pictures_for(camera, (width, 120)) for width in [160, 176, 192, 208])
    with camera([(first, "cut"), (second, "stall"), (third + fourth, "go on")], "me:" + PASSWORD) as server:
        with started("--camera", server.address("me:" + PASSWORD), "--track", "--overlay", "{name}.mp4") as process:
            frames = []
            while {192, 208} - {frame["width"] for frame in frames}:
                frames.append(json.loads(process.stdout.readline() or process.stderr.read()))
            process.send_signal(signal.SIGINT)
            complaints = process.communicate()[1].decode()
    assert process.returncode == 0
    assert {frame["source"] for frame in frames} == {server.address("me:***")}
    assert all(44 <= largest_x(frame) <= 49 for frame in frames)
    assert all(a["frame"] < b["frame"] for a, b in zip(frames, frames[1:]))
    assert "connected again" in complaints and PASSWORD not in complaints
    assert Path("video.mp4").is_file()


def test_camera_gives_the_newest_frame():
    # Nothing is read until all twelve have been sent, and one of them fills the pipe.
    with MjpegCamera([(pictures_for(MjpegCamera, (320, 240)), "cut")]) as server:
        reader = subprocess.Popen([PROGRAM, "frames", "--camera", server.address(), "--reconnect", "0.1"],
                                  stdout=subprocess.PIPE, stderr=subprocess.PIPE)
        server.finished.wait()
        pixels, complaints = reader.communicate()
    assert 0 < pixels.count(b"houghscope v") < 12
    assert reader.returncode == 1 and b"did not come back within 0.1 seconds" in complaints


@pytest.mark.parametrize("camera", [MjpegCamera, RtspCamera])
def test_camera_refuses_a_wrong_password(camera):
    with camera([([b"-"], "go on")], "me:right") as server:
        done = run(PROGRAM, "detect", "--camera", server.address("me:" + PASSWORD), status=1)
    assert done.stderr.decode().startswith(f"houghscope: {server.address('me:***')}: it refused the login")


@pytest.mark.parametrize("camera", [MjpegCamera, RtspCamera])
def test_camera_takes_a_password_in_any_form(camera):
    with camera([(pictures_for(camera, (160, 120)), "go on")] * 4, "me:" + PASSWORD) as server:
        for address, environment in [(server.address("me:" + quote(PASSWORD, safe="")), {}),
                                     (server.address("me"), {"HOUGHSCOPE_CAMERA_PASSWORD": PASSWORD}),
                                     (server.address("me:***"), {"HOUGHSCOPE_CAMERA_PASSWORD": PASSWORD}),
                                     ("env:DOOR", {"DOOR": server.address("me:" + PASSWORD)})]:
            done = run(PROGRAM, "detect", "--camera", address, "--frames", "1", **environment)
            assert frames_of(done.stdout)[0]["source"] == server.address("me:***")
        assert b"fill in" in run(PROGRAM, "detect", "--camera", server.address("me:***"), status=2).stderr


def test_no_output_holds_a_value_of_the_query():
    with MjpegCamera([(pictures_for(MjpegCamera, (160, 120)), "go on")]) as server:
        run(PROGRAM, "detect", "--camera", server.address() + "?u=me&p=secret", "--frames", "1", "--output", "a.csv",
            "--report", "a.html", "--overlay", "{name}.svg")
    assert sorted(path.name for path in Path().iterdir()) == ["a.csv", "a.html", "video.svg"]
    assert all(b"p=***" in path.read_bytes() and b"secret" not in path.read_bytes() for path in Path().iterdir())


def test_library_keeps_the_password_out_of_arguments():
    Path("spy").write_text(f'#!/bin/sh\necho "$@" >> arguments\nexec "{PROGRAM}" "$@"\n')
    Path("spy").chmod(0o755)
    with MjpegCamera([(pictures_for(MjpegCamera, (160, 120)), "go on")] * 2, "me:secret") as server:
        address = server.address("me:secret")
        for words in [("--camera", address), ("--camera=" + address,)]:
            assert next(houghscope.read(*words, program="./spy")).width == 160
    assert Path("arguments").read_text().count("--camera") == 2 and "secret" not in Path("arguments").read_text()


def test_library_gets_the_newest_frame():
    # Small frames, so that many would fit into a pipe.
    with MjpegCamera([(pictures_for(MjpegCamera, (32, 24)), "go on")]) as server:
        frames = houghscope.read("--camera", server.address(), program=PROGRAM)
        first = next(frames)
        wanted = server.sent + 40
        while server.sent < wanted:
            time.sleep(0.05)
        assert next(frames).index - first.index > 20


def test_opening_can_be_cancelled():
    with RtspCamera([([], "stall")]) as server, started("--camera", server.address()) as process:
        server.connected.wait()
        process.send_signal(signal.SIGINT)
        assert b"connecting was cancelled" in process.communicate()[1]


def test_no_message_holds_a_password():
    with MjpegCamera([([b"<html>"], "cut")] * 2) as server:
        address = server.address("me:secret")
        for arguments in [("detect", address), ("code", address), (address, "b"), ("detect", "--camera", "s" + address),
                          ("detect", "--camera", address.removeprefix("http://")),
                          ("detect", "--camera", server.address() + "?user=me&pwd=secret")]:
            done = subprocess.run([PROGRAM, *arguments], capture_output=True)
            assert done.returncode > 0 and b"***" in done.stderr and b"secret" not in done.stderr + done.stdout
