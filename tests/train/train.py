#!/usr/bin/python3
"""Draws scenes, lets the detector propose outlines in them, trains the verifier on those and writes its weights."""

import argparse
import functools
import multiprocessing
import os
from pathlib import Path

import cv2
import numpy as np
import torch

from examples import EXAMPLE, Examples, Proposer, examples_of
from lines import drawn_lines, line_examples, photo_lines
from network import Verifier, loss_of, rank_loss_of
from scenes import drawn_scene, varied_photo

LEARNING_RATE, RESUMED_RATE, WEIGHT_DECAY = 6e-3, 3e-4, 0.02
# Variations of photos for each drawn scene. Those with ellipses hold few true shapes, and so weigh more.
PHOTO_SHARES, PHOTO_WEIGHT = {"closed": 0.4, "straight": 0.1}, 3.5
# The chance that a line in a photo has a label.
LABELLED_LINES = 0.6
proposer_of = functools.cache(Proposer)


def make_examples(options: argparse.Namespace, grounds: list[Path], photos: list[Path], index: int) -> Examples:
    cv2.setNumThreads(0)
    rng = np.random.default_rng([options.seed, index])
    propose = proposer_of(options.strips)
    photo = photos[index % len(photos)] if index >= options.scenes else None
    if options.outlines == "closed":
        examples = examples_of(rng, varied_photo(rng, photo) if photo else drawn_scene(rng, grounds), propose)
        examples["weight"] *= PHOTO_WEIGHT if photo else 1
        return examples
    pixels, truth = photo_lines(rng, photo) if photo else drawn_lines(rng, grounds)
    return line_examples(rng, pixels, truth, LABELLED_LINES if photo else 1, propose)


def gather(options: argparse.Namespace) -> Examples:
    def photos_in(name: str) -> list[Path]:
        found = sorted((options.samples / "labelled" / name).glob("*.jpg")) if options.samples else []
        return [path for path in found if path.stem.split("_")[0] != options.leave_out]

    grounds = photos_in("training")
    photos = grounds if options.outlines == "closed" else photos_in("segments")
    count = options.scenes + (int(PHOTO_SHARES[options.outlines] * options.scenes) if photos else 0)
    with multiprocessing.Pool(options.jobs) as pool:
        return np.concatenate(pool.map(functools.partial(make_examples, options, grounds, photos), range(count), 8))


def weights_path(options: argparse.Namespace) -> Path:
    return Path(options.folder, f"{options.outlines}_weights.inc")


def train(examples: Examples, options: argparse.Namespace) -> Verifier:
    torch.manual_seed(options.seed)
    torch.set_num_threads(options.jobs)
    device = "cuda" if torch.cuda.is_available() else "cpu"
    data = {name: torch.from_numpy(examples[name].copy()).to(device) for name in EXAMPLE.names or ()}
    verifier = Verifier(data["strip"])
    if options.resume:
        verifier.load(weights_path(options))
    verifier.to(device)
    optimiser = torch.optim.AdamW(verifier.parameters(), weight_decay=WEIGHT_DECAY)
    rate = RESUMED_RATE if options.resume else LEARNING_RATE
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, rate, options.steps, pct_start=0.1)
    contested = data["rival"].nonzero()[:, 0]
    recent = torch.zeros((), device=device)
    for step in range(1, options.steps + 1):
        chosen = torch.randint(len(examples), (options.batch,), device=device)
        loss = loss_of(verifier, {name: values[chosen] for name, values in data.items()})
        if len(contested):
            own = contested[torch.randint(len(contested), (options.batch // 4,), device=device)]
            rivals = data["strip"][own + data["rival"][own]]
            loss += rank_loss_of(verifier, data["strip"][own], rivals, data["lead"][own])
        optimiser.zero_grad()
        loss.backward()
        torch.nn.utils.clip_grad_norm_(verifier.parameters(), 1)
        optimiser.step()
        schedule.step()
        recent += loss.detach()
        if step % (options.steps // 10) == 0:
            print(f"Step {step}: loss {recent.item() / (options.steps // 10):.4f}", flush=True)
            recent.zero_()
    return verifier


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.ArgumentDefaultsHelpFormatter)
    parser.add_argument("strips", type=Path, help="the program houghscope-strips")
    parser.add_argument("folder", type=Path, help="where to write OUTLINES_weights.inc")
    parser.add_argument("outlines", choices=PHOTO_SHARES, help="which weights to train")
    parser.add_argument("--samples", type=Path, help="the folder that holds labelled/training and labelled/segments")
    parser.add_argument("--leave-out", metavar="SOURCE", help="train without these photos, to validate on them")
    parser.add_argument("--resume", action="store_true", help="start from the present weights, for a short training")
    parser.add_argument("--scenes", type=int, default=12000, help="how many to draw")
    parser.add_argument("--steps", type=int, default=30000, help="of the optimiser")
    parser.add_argument("--batch", type=int, default=4096, help="the examples in each step")
    parser.add_argument("--seed", type=int, default=1, help="of the scenes and the first weights")
    parser.add_argument("--jobs", type=int, default=os.cpu_count(), help="the processes that draw")
    options = parser.parse_args()
    examples = gather(options)
    print(f"{len(examples)} examples, {examples['real'].mean():.0%} of them real", flush=True)
    train(examples, options).save(weights_path(options))


if __name__ == "__main__":
    main()
