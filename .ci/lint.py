"""Check the format and style of the project's C++, Python and shell. `./run lint` starts this."""

import argparse
import os
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

from tidy import ROOT, Tidy

SAMPLE = Path("data/sample")


def project_files(only: Sequence[Path]) -> list[Path]:
    """What git tracks or would track, relative to the root."""
    command = ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", "--"]
    command += map(str, only)
    names = subprocess.run(command, cwd=ROOT, check=True, stdout=subprocess.PIPE, text=True).stdout
    return sorted({Path(name) for name in names.split("\0") if (ROOT / name).is_file()})


def is_shell(path: Path) -> bool:
    if path.suffix:
        return path.suffix == ".sh"
    with (ROOT / path).open("rb") as file:
        first = file.readline(80)
    return first.startswith(b"#!") and first.rstrip().endswith(b"sh")


def check(title: str, command: Sequence[str | Path], files: Sequence[Path]) -> bool:
    if not files:
        return True
    print(f"==> {title}", file=sys.stderr, flush=True)
    return subprocess.run([*command, *files], cwd=ROOT, check=False).returncode == 0


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="./run lint", description=__doc__)
    parser.add_argument("paths", nargs="*", type=Path, help="check only these files and folders")
    parser.add_argument("--fix", action="store_true", help="rewrite the format")
    parser.add_argument(
        "--no-tidy", action="store_true", help="leave out clang-tidy, the slow part"
    )
    parser.add_argument("--jobs", type=int, default=len(os.sched_getaffinity(0)))
    parser.add_argument("--tools", type=Path, required=True, help="the folder of the linters")
    parser.add_argument("--build", type=Path, required=True, help="a configured build folder")
    parser.add_argument("--cache", type=Path, required=True, help="for clang-tidy's results")
    return parser.parse_args()


def main() -> int:
    arguments = parse_arguments()
    tools: Path = arguments.tools
    files = project_files([path.resolve() for path in arguments.paths])
    if not files:
        print("error: No file of the project is under those paths.", file=sys.stderr)
        return 2
    cpp = [path for path in files if path.suffix in {".cpp", ".h"}]
    python = [path for path in files if path.suffix == ".py"]
    fix: bool = arguments.fix
    mypy_cache = f"--cache-dir={arguments.build / 'mypy'}"

    checks: dict[str, tuple[list[str | Path], list[Path]]] = {
        "clang-format": (
            [tools / "clang-format", *(["-i"] if fix else ["--dry-run", "--Werror"])],
            cpp,
        ),
        "ruff check": ([tools / "ruff", "check", "--quiet", *(["--fix"] if fix else [])], python),
        "ruff format": (
            [tools / "ruff", "format", "--quiet", *([] if fix else ["--diff"])],
            python,
        ),
        "mypy": (
            [tools / "mypy", "--strict", "--no-error-summary", mypy_cache],
            [path for path in python if path.parts[0] != "tests"],
        ),
        "shellcheck": ([tools / "shellcheck", "--external-sources"], list(filter(is_shell, files))),
    }
    failed = [title for title, (command, on) in checks.items() if not check(title, command, on)]

    generate: list[str | Path] = [sys.executable, SAMPLE / "generate.py", "--check"]
    has_sample = any(path.is_relative_to(SAMPLE) for path in files)
    if has_sample and subprocess.run(generate, cwd=ROOT, stdout=subprocess.DEVNULL).returncode != 0:
        failed.append("the sample corpus")
    if cpp and not arguments.no_tidy:
        tidy = Tidy(tools, arguments.build, arguments.cache)
        if not tidy.check([ROOT / path for path in cpp], arguments.jobs):
            failed.append("clang-tidy")

    print(f"error: Failed: {', '.join(failed)}." if failed else "==> All clean", file=sys.stderr)
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
