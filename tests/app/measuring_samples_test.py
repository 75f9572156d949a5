"""Usage: measuring_samples_test.py PROGRAM SAMPLES part|lens. Exits with 77 if the samples are not there."""

import json
import subprocess
import sys
from pathlib import Path

import cv2
import numpy as np


def run(*words):
    done = subprocess.run(words, capture_output=True, check=False, text=True)
    return done.returncode, json.loads(done.stdout)


def check_part(program, folder):
    """Every value within 0.03 of the truth, and every verdict right."""
    limits = {check["name"]: check for check in json.loads((folder / "plan.json").read_text())["checks"]}
    worst = 0
    for name, truths in json.loads((folder / "truth.json").read_text()).items():
        status, result = run(program, "inspect", folder / name, "--plan", folder / "plan.json")
        assert len(result["checks"]) == len(truths), name
        for check in result["checks"]:
            truth, limit = truths[check["name"]], limits[check["name"]]
            assert check["pass"] == (truth is not None and limit["min"] <= truth <= limit["max"]), (name, check)
            assert (check["value"] is None) == (truth is None), (name, check)
            worst = max(worst, 0 if truth is None else abs(check["value"] - truth))
        assert result["pass"] == all(check["pass"] for check in result["checks"]), name
        assert status == (0 if result["pass"] else 4), name
    print(f"worst error {worst:.4f}")
    assert worst <= 0.03


def check_lens(program, path):
    """Each row and column of the chessboard is found as one line, within a pixel of all its corners."""
    gray = cv2.imread(str(path), cv2.IMREAD_GRAYSCALE)
    criteria = (cv2.TERM_CRITERIA_COUNT, 50, 0)
    corners = cv2.cornerSubPix(gray, cv2.findChessboardCorners(gray, (9, 6))[1], (7, 7), (-1, -1), criteria)
    result = run(program, "detect", path, "--lens", "auto", "--find", "lines")[1]
    (fx, fy, cx, cy), distortion = (np.array(part.split(","), float) for part in result["auto"]["lens"].split(":")[1:])
    camera = np.array([[fx, 0, cx], [0, fy, cy], [0, 0, 1]])
    grid = cv2.undistortPointsIter(corners, camera, distortion, None, camera, criteria).reshape(6, 9, 2)
    bend = worst = 0
    for row in [*grid, *grid.transpose(1, 0, 2)]:
        strays = []
        for line in result["lines"]:
            theta = np.radians(line["theta_deg"])
            strays.append(np.abs(row @ [np.cos(theta), np.sin(theta)] - line["rho"]).max())
        assert sum(stray < 5 for stray in strays) == 1, (row[0], sorted(strays)[:3])
        centred = row - row.mean(axis=0)
        bend = max(bend, np.abs(centred @ np.linalg.svd(centred)[2][1]).max())
        worst = max(worst, min(strays))
    print(f"corners are within {bend:.2f} px of straight, and within {worst:.2f} px of the detected lines")
    assert worst <= 1


def main():
    program, samples, name = sys.argv[1:]
    check, path = {"part": (check_part, "cases/part"), "lens": (check_lens, "photos/left01.jpg")}[name]
    if not Path(samples, path).exists():
        sys.exit(77)
    check(program, Path(samples, path))


main()
