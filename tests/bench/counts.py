#!/usr/bin/env python3
"""Prints what Zipf counts cost `tiny` on HWU's dev rows. Needs TAILSCOPE_DATA or a network."""

import json
import random
import subprocess
import tempfile
from collections import defaultdict
from pathlib import Path
from statistics import mean
from typing import Any

PROGRAM = Path(__file__).resolve().parents[2] / "build/release/bin/tailscope"
# The power of the counts that are imported. Training takes their square root.
WAYS = {"ignoring counts": 0, "square root, the default": 1, "by count": 2}


def tailscope(folder: str, *arguments: str) -> str:
    command = [str(PROGRAM), "-w", "counts.tailscope", *arguments]
    return subprocess.run(command, cwd=folder, check=True, capture_output=True, text=True).stdout


def accuracy(folder: str, rows: list[dict[str, Any]], each: int, power: int, seed: int) -> float:
    dice = random.Random(seed)
    by_intent = defaultdict(list)
    for row in rows:
        if row["split"] == "train":
            by_intent[row["intent"]].append(row)
    train = [row for own in by_intent.values() for row in dice.sample(own, min(each, len(own)))]
    dice.shuffle(train)
    data = [row | {"count": (20_000 // rank) ** power} for rank, row in enumerate(train, 1)]
    data += [row | {"split": "test"} for row in rows if row["split"] == "dev"]
    name = f"zipf-{each}-{power}-{seed}"
    Path(folder, "rows.jsonl").write_text("".join(json.dumps(row) + "\n" for row in data))
    tailscope(folder, "import", "rows.jsonl", "--name", name)
    run = json.loads(tailscope(folder, "--json", "train", name, "--seed", str(seed)))
    return 100 * float(run["metrics"]["test"]["all"]["intent_accuracy"])


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        tailscope(folder, "fetch", "hwu")
        lines = tailscope(folder, "export", "hwu", "--format", "jsonl").splitlines()
        rows = [json.loads(line) for line in lines]
        for each in (20, 60):
            for way, power in WAYS.items():
                scores = [accuracy(folder, rows, each, power, seed) for seed in (1, 2, 3)]
                print(f"{each} rows an intent, {way}: {mean(scores):.1f}", flush=True)


if __name__ == "__main__":
    main()
