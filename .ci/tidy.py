"""Run clang-tidy on sources that GCC builds, and remember which ones were clean.

A source's key is the hash of its text, the project's headers that it includes, its flags and the
configuration. The flags name the build environment, whose folder is named by its pins, and so stand
for every other header. The checkout's own path is left out, so that all clones share the results.
"""

import hashlib
import json
import re
import shlex
import subprocess
import sys
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cache
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
INCLUDE = re.compile(r'^\s*#\s*include\s*"([^"]+)"', re.MULTILINE)
NOISE = re.compile(r"^\d+ warnings?( and \d+ errors?)? generated\.\n", re.MULTILINE)


@dataclass(frozen=True)
class Unit:
    source: Path
    flags: tuple[str, ...]


@cache
def included_by(file: Path) -> list[Path]:
    names = INCLUDE.findall(file.read_text(encoding="utf-8"))
    candidates = (folder / name for name in names for folder in (file.parent, ROOT))
    return [path.resolve() for path in candidates if path.is_file()]


def with_headers(source: Path) -> list[Path]:
    found = [source]
    for file in found:
        found += [header for header in dict.fromkeys(included_by(file)) if header not in found]
    return found


@cache
def system_flags(compiler: str) -> tuple[str, ...]:
    """Make clang search where this GCC does, but for the headers that belong to a compiler."""
    command = [compiler, "-E", "-v", "-x", "c++", "-"]
    log = subprocess.run(command, input="", capture_output=True, text=True, check=True).stderr
    search = log.split("#include <...> search starts here:")[1].split("End of search list.")[0]
    flags = ["-nostdlibinc"]
    for folder in (Path(line.strip()).resolve() for line in search.strip().splitlines()):
        if "c++" in folder.parts:
            flags.append(f"-isystem{folder}")
        elif folder.name != "include-fixed" and not (folder / "stdarg.h").exists():
            flags.append(f"-idirafter{folder}")
    return tuple(flags)


def clang_flags(command: str) -> tuple[str, ...]:
    """Keep what changes the meaning of the source. Warnings are GCC's business."""
    compiler, *words = shlex.split(command)
    flags = ["-w"]
    for previous, word in zip(["", *words], words, strict=False):
        if previous == "-isystem":
            flags += [previous, word]
        elif word.startswith(("-D", "-U", "-I", "-std=", "-fPIC", "-mavx", "-mfma")):
            flags.append(word)
    return (*flags, *system_flags(compiler))


class Tidy:
    def __init__(self, tools: Path, build: Path, results: Path) -> None:
        self.program = tools / "clang-tidy"
        self.build = build
        self.results = results

    def check(self, files: Sequence[Path], jobs: int) -> bool:
        """Check the sources among `files`, with the headers that they include."""
        units = self.units(set(files))
        keys = {unit: self.results / self.key(unit) for unit in units}
        stale = [unit for unit in units if not keys[unit].exists()]
        known = len(units) - len(stale)
        print(f"==> clang-tidy: {len(stale)} sources, and {known} known clean", file=sys.stderr)
        self.results.mkdir(parents=True, exist_ok=True)
        with ThreadPoolExecutor(jobs) as pool:
            passed = list(pool.map(lambda unit: self.run(unit, keys[unit]), stale))
        return all(passed)

    def units(self, files: set[Path]) -> list[Unit]:
        # Sources may have come or gone since the build was configured.
        refresh: list[str | Path] = ["ninja", "-C", self.build, "build.ninja"]
        subprocess.run(
            ["flock", self.build / ".lock", *refresh], check=True, stdout=subprocess.PIPE
        )
        entries = json.loads((self.build / "compile_commands.json").read_text(encoding="utf-8"))
        commands = {Path(entry["file"]).resolve(): entry["command"] for entry in entries}
        return [Unit(file, clang_flags(commands[file])) for file in sorted(files & commands.keys())]

    def key(self, unit: Unit) -> str:
        parts = [str(self.program), *unit.flags]
        for file in [ROOT / ".clang-tidy", *with_headers(unit.source)]:
            parts += [str(file), file.read_text(encoding="utf-8")]
        text = json.dumps(parts, ensure_ascii=False)
        # `./run` names the checkout as the caller did, which may be through a link.
        for root in (self.build.parent.parent, ROOT):
            text = re.sub(re.escape(str(root)) + r'(?=[/"\\])', "ROOT", text)
        return hashlib.sha256(text.encode()).hexdigest()

    def run(self, unit: Unit, mark: Path) -> bool:
        command: list[str | Path] = [self.program, "--quiet", unit.source, "--", *unit.flags]
        result = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=False)
        if result.returncode != 0:
            print(result.stdout + NOISE.sub("", result.stderr), end="", flush=True)
        elif mark.name == self.key(unit):  # Not if the source was edited meanwhile.
            mark.touch()
        return result.returncode == 0
