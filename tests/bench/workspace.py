"""A scratch workspace that the benchmarks drive through the command line."""

import csv
import json
import os
import subprocess
import time
from pathlib import Path

PROGRAM = Path(__file__).resolve().parents[2] / "build/release/bin/tailscope"
DATA = Path(os.environ.get("TAILSCOPE_DATA", "."))
OUT_OF_SCOPE = "NO_NODES_DETECTED"


def table(path, text, label):
    with path.open(encoding="utf-8", newline="") as file:
        return [(row[text], row[label]) for row in csv.DictReader(file)]


def hint3(name):
    """The training rows and the test rows, as pairs of a text and an intent."""
    files = (DATA / f"hint3/{split}/{name}_{split}.csv" for split in ("train", "test"))
    return [table(file, "sentence", "label") for file in files]


def banking77():
    return [table(DATA / f"banking77/{s}.csv", "text", "category") for s in ("train", "test")]


class Workspace:
    """The data set `bot`. Embeddings are cached in `cache`, or else start from nothing."""

    def __init__(self, folder, train, test, cache=None):
        self.folder = Path(folder)
        self.cache = cache or folder
        self.train, self.test = train, test
        self.add(train, "train")
        declines = any(intent == OUT_OF_SCOPE for _, intent in test)
        self.add(test, "test", "--append", *["--out-of-scope", OUT_OF_SCOPE] * declines)

    def call(self, *arguments):
        """The command's JSON, its seconds and its peak megabytes."""
        start = time.monotonic()
        with subprocess.Popen(
            [PROGRAM, *map(str, arguments), "--json"],
            cwd=self.folder,
            env={**os.environ, "TAILSCOPE_CACHE": str(self.cache)},
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
        ) as process:
            output = process.stdout.read()
            peak = os.wait4(process.pid, 0)[2].ru_maxrss / 1000
        if not output:
            raise RuntimeError(f"tailscope failed: {arguments}")
        return json.loads(output), time.monotonic() - start, peak

    def write(self, name, objects):
        (self.folder / name).write_text("".join(json.dumps(each) + "\n" for each in objects))
        return name

    def add(self, rows, split, *flags):
        file = self.write("rows.jsonl", ({"text": text, "intent": intent} for text, intent in rows))
        self.call("import", file, "--name", "bot", "--split", split, *flags)
