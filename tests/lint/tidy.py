#!/usr/bin/env python3
"""Runs clang-tidy on FILES in parallel, with the flags of a build: tidy.py BUILD_FOLDER FILES...

Most of its time would go into libraries' headers. So files that a unity build compiles as one are also checked as one,
and files that are alike share a precompiled header. Each file is still parsed alone, with only what it includes
itself, so a missing include shows.
"""

import json
import os
import re
import shlex
import subprocess
import sys
import tempfile
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

CLANG, SCAN, TIDY = "clang++-22", "clang-scan-deps-22", "clang-tidy-22"
CORES = len(os.sched_getaffinity(0))
# Files are alike if they have the same flags, and the same of these large headers.
LARGE_HEADERS = ("QTest", "QWidget", "QString", "opencv2/core.hpp", "core/opencl.h", "filesystem")
# For fewer, precompiling costs more than it saves.
MIN_GROUP = 4
ROOT = Path(__file__).resolve().parents[2]
# As core/runtime/runtime.cpp gives them.
KERNEL_FLAGS = ("-x", "cl", "-cl-std=CL1.2", f"-I{ROOT}", "-DCORES=2", "-Wall")
KERNEL_VARIANTS = (("-DCPU_VARIANT=1", "-DTEAM_SIZE=1"), ("-DCPU_VARIANT=0", "-DTEAM_SIZE=32"))
SETTINGS = (f"--config-file={ROOT}/.clang-tidy",
            f"--extra-arg=--warning-suppression-mappings={ROOT}/tests/lint/suppressions.txt")
# These, and some of the compiler's warnings, pass over an included file.
MAIN_FILE_CHECKS = ("--checks=-*,clang-diagnostic-*,misc-unused-*-decls,modernize-concat-nested-namespaces,"
                    "modernize-deprecated-headers,readability-duplicate-include,readability-redundant-preprocessor")

Flags = tuple[str, ...]


def read_units(build: Path) -> dict[tuple[Path, ...], Flags]:
    """The files that are compiled together, and their flags without the build's own precompiled header."""
    units: dict[tuple[Path, ...], Flags] = {}
    for entry in json.loads((build / "compile_commands.json").read_text()):
        words = shlex.join(shlex.split(entry["command"])[1:-4])  # Between the compiler and -o OBJECT -c SOURCE.
        words = re.sub(r"-Winvalid-pch .*cmake_pch\.hxx'?", "", words)
        source = Path(entry["file"])
        united = re.findall(r'#include "(.*)"', source.read_text()) if source.parent.name == "Unity" else [source]
        units[tuple(Path(file).resolve() for file in united)] = (*shlex.split(words), "-Wno-unknown-warning-option")
    return units


def unite(source: Path, files: list[Path]) -> Path:
    source.write_text("".join(f'#include "{file}" // NOLINT(bugprone-suspicious-include)\n' for file in files))
    return source


def write_database(folder: Path, flags: dict[Path, Flags]) -> Path:
    folder.mkdir()
    entries = [{"directory": str(folder), "file": str(file), "arguments": [CLANG, *words, "-c", str(file)]}
               for file, words in flags.items()]
    database = folder / "compile_commands.json"
    database.write_text(json.dumps(entries))
    return database


def library_headers(database: Path, files: list[Path]) -> dict[Path, set[str]]:
    """Those that each file comes to include, of all the C++ headers that any of them names in angle brackets."""
    named = re.compile(r"^#include <(\w+|opencv2/.*)>", re.MULTILINE)
    known = {*LARGE_HEADERS, *(name for file in files for name in named.findall(file.read_text()))}
    # A file that cannot be scanned is left out, for clang-tidy to say why.
    scan = subprocess.run([SCAN, "-compilation-database", database, "-format", "experimental-full", "-j", str(CORES)],
                          capture_output=True, check=False)
    headers = {}
    for unit in json.loads(scan.stdout or "{}").get("translation-units", []):
        command = unit["commands"][0]
        paths = "".join(path + "\n" for path in command["file-deps"])
        # <QString> is qstring.h, which Qt's own headers include by that name.
        headers[Path(command["input-file"])] = {
            name for name in known if f"/{name}\n" in paths or (name[0] == "Q" and f"/{name.lower()}.h\n" in paths)}
    return headers


def shared_flags(flags: Flags) -> Flags:
    """Without those that differ between targets and mean nothing to a library."""
    return tuple(flag for flag in flags if not re.search(r"_autogen/include$|^-D(?!QT_|NDEBUG)|QT_TESTCASE", flag))


def precompile(header: Path, names: set[str], flags: Flags) -> Flags:
    # Qt comes last, because of its macros.
    header.write_text("".join(f"#include <{name}>\n" for name in sorted(names, key=str.swapcase)))
    output = f"{header}.pch"
    subprocess.run([CLANG, *flags, "-fpch-instantiate-templates", "-x", "c++-header", header, "-o", output], check=True)
    return ("-include-pch", output)


def add_precompiled_headers(scratch: Path, flags: dict[Path, Flags], files: list[Path]) -> None:
    headers = library_headers(write_database(scratch / "scan", {file: flags[file] for file in files}), files)
    alike = defaultdict(list)
    for file, names in headers.items():
        alike[shared_flags(flags[file]), frozenset(names.intersection(LARGE_HEADERS))].append(file)

    def serve(index: int, group: list[Path]) -> None:
        common = set.intersection(*(headers[file] for file in group))
        use = precompile(scratch / f"{index}.h", common, shared_flags(flags[group[0]]))
        for file in group:
            flags[file] += use

    groups = [group for group in alike.values() if len(group) >= MIN_GROUP]
    with ThreadPoolExecutor(CORES) as pool:
        list(pool.map(serve, range(len(groups)), groups))


def passes(arguments: list[str]) -> bool:
    tidy = subprocess.run([TIDY, "--quiet", *arguments], env=os.environ | {"GLIBC_TUNABLES": "glibc.malloc.hugetlb=1"},
                          stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, check=False)
    if tidy.returncode != 0:
        print(tidy.stdout or f"{shlex.join([TIDY, *arguments])} failed", flush=True)
    return tidy.returncode == 0


def main(build: Path, files: list[Path]) -> int:
    units = read_units(build)
    built = {file: words for unit, words in units.items() for file in unit}
    groups = [group for unit in units if len(group := [file for file in unit if file in files]) > 1]
    with tempfile.TemporaryDirectory(dir=build) as scratch:
        # The static analyser follows included files only from a source of this name.
        united = {unite(Path(scratch, f"UnifiedSource{index}.cpp"), group): built[group[0]]
                  for index, group in enumerate(sorted(groups, key=len, reverse=True))}
        flags = built | united
        add_precompiled_headers(Path(scratch), flags, [file for file in (*united, *files) if file in flags])
        # A file that this build leaves out gets the flags of a neighbour, which must not bring a precompiled header.
        databases = {True: write_database(Path(scratch, "built"), flags),
                     False: write_database(Path(scratch, "others"), built)}

        def runs_of(file: Path) -> list[list[str]]:
            if file.suffix == ".cl":
                return [[str(file), "--", *KERNEL_FLAGS, *shape] for shape in KERNEL_VARIANTS]
            checks = [MAIN_FILE_CHECKS] if any(file in group for group in groups) else []
            return [["-p", str(databases[file in flags].parent), *SETTINGS, *checks, str(file)]]

        with ThreadPoolExecutor(CORES) as pool:
            passed = list(pool.map(passes, [run for file in (*united, *files) for run in runs_of(file)]))
    return 0 if all(passed) else 1


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]).resolve(), [Path(name).resolve() for name in sys.argv[2:]]))
