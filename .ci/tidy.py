"""Run clang-tidy on sources that GCC builds, and remember which ones were clean.

Most of clang-tidy's time goes on the libraries' headers and templates. So the sources of a folder
are checked together, which also shows that their private names differ; and folders with the same
flags share a precompiled header of the headers that many of them include.

A folder's key is the hash of its sources, the project's headers that they include, its flags and
the configuration. The flags name the build environment, whose folder is named by its pins, and so
stand for every other header. The checkout's own path is left out, so that clones share the results.
"""

import hashlib
import json
import re
import shlex
import subprocess
import sys
import tempfile
from collections import Counter, defaultdict
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cache
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
INCLUDE = re.compile(r'^\s*#\s*include\s*"([^"]+)"', re.MULTILINE)
SYSTEM_INCLUDE = re.compile(r"^#include <[^>]+>", re.MULTILINE)
FEWEST_TO_PRECOMPILE = 4
NOISE = re.compile(r"^\d+ warnings?( and \d+ errors?)? generated\.\n", re.MULTILINE)


@dataclass(frozen=True)
class Unit:
    sources: tuple[Path, ...]
    flags: tuple[str, ...]


@cache
def included_by(file: Path) -> list[Path]:
    names = INCLUDE.findall(file.read_text(encoding="utf-8"))
    candidates = (folder / name for name in names for folder in (file.parent, ROOT))
    return [path.resolve() for path in candidates if path.is_file()]


def with_headers(sources: Sequence[Path]) -> list[Path]:
    found = list(sources)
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


def common_includes(units: Sequence[Unit]) -> list[str]:
    counts: Counter[str] = Counter()
    for unit in units:
        text = "".join(file.read_text(encoding="utf-8") for file in with_headers(unit.sources))
        counts.update(set(SYSTEM_INCLUDE.findall(text)))
    return sorted(line for line, count in counts.items() if count >= max(2, len(units) / 10))


class Tidy:
    def __init__(self, tools: Path, build: Path, results: Path) -> None:
        self.program = tools / "clang-tidy"
        self.clang = tools / "clang-22"
        self.build = build
        self.results = results

    def check(self, files: Sequence[Path], jobs: int) -> bool:
        """Check the sources among `files`, with the headers that they include."""
        units = self.units(set(files))
        keys = {unit: self.results / self.key(unit) for unit in units}
        stale = [unit for unit in units if not keys[unit].exists()]
        known = len(units) - len(stale)
        print(f"==> clang-tidy: {len(stale)} units, and {known} known clean", file=sys.stderr)
        self.results.mkdir(parents=True, exist_ok=True)
        groups: dict[tuple[str, ...], list[Unit]] = defaultdict(list)
        for unit in stale:
            groups[unit.flags].append(unit)
        with tempfile.TemporaryDirectory() as folder, ThreadPoolExecutor(jobs) as pool:
            made = pool.map(lambda group: self.precompile(group, Path(folder)), groups.values())
            first = dict(zip(groups, made, strict=True))
            stale.sort(key=lambda unit: -len(unit.sources))
            passed = pool.map(
                lambda unit: self.run(unit, first[unit.flags], keys[unit], Path(folder)), stale
            )
            return all(list(passed))

    def precompile(self, group: Sequence[Unit], folder: Path) -> list[str]:
        """The flags that make these sources start with the headers that they share."""
        if len(group) < FEWEST_TO_PRECOMPILE:
            return []
        header = folder / f"{self.key(group[0])}.h"
        header.write_text("\n".join(common_includes(group)), encoding="utf-8")
        command: list[str | Path] = [self.clang, "--no-default-config", "-xc++-header", header]
        command += ["-fpch-instantiate-templates", *group[0].flags, f"-o{header}.pch"]
        subprocess.run(command, cwd=ROOT, check=True)
        return ["-include-pch", f"{header}.pch"]

    def units(self, files: set[Path]) -> list[Unit]:
        # Sources may have come or gone since the build was configured.
        refresh: list[str | Path] = ["ninja", "-C", self.build, "build.ninja"]
        subprocess.run(
            ["flock", self.build / ".lock", *refresh], check=True, stdout=subprocess.PIPE
        )
        entries = json.loads((self.build / "compile_commands.json").read_text(encoding="utf-8"))
        together: dict[tuple[Path, tuple[str, ...]], list[Path]] = defaultdict(list)
        for entry in entries:
            compiled = Path(entry["file"]).resolve()
            is_batch = compiled.parent.name == "Unity"
            for source in files.intersection(included_by(compiled) if is_batch else [compiled]):
                place = source.parent if is_batch else source
                together[place, clang_flags(entry["command"])].append(source)
        return [Unit(tuple(sorted(sources)), flags) for (_, flags), sources in together.items()]

    def key(self, unit: Unit) -> str:
        parts = [str(self.program), *unit.flags]
        for file in [ROOT / ".clang-tidy", *with_headers(unit.sources)]:
            parts += [str(file), file.read_text(encoding="utf-8")]
        text = json.dumps(parts, ensure_ascii=False)
        # `./run` names the checkout as the caller did, which may be through a link.
        for root in (self.build.parent.parent, ROOT):
            text = re.sub(re.escape(str(root)) + r'(?=[/"\\])', "ROOT", text)
        return hashlib.sha256(text.encode()).hexdigest()

    def run(self, unit: Unit, first: Sequence[str], mark: Path, folder: Path) -> bool:
        batch = folder / f"{mark.name}.cpp"
        lines = (f'#include "{source}"  // NOLINT\n' for source in unit.sources)
        batch.write_text("".join(lines), encoding="utf-8")
        command: list[str | Path] = [self.program, "--quiet", "--config-file=.clang-tidy", batch]
        command += ["--", *first, *unit.flags]
        result = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=False)
        if result.returncode != 0:
            print(result.stdout + NOISE.sub("", result.stderr), end="", flush=True)
        elif mark.name == self.key(unit):  # Not if the source was edited meanwhile.
            mark.touch()
        return result.returncode == 0
