"""Run each command at a usual size and at ten times it, and print how its cost grows."""

import argparse
import itertools
import json
import os
import random
import signal
import subprocess
import tempfile
import threading
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from workspace import PROGRAM

MOST_GROWTH = 15
USUAL = {"rows": 5000, "labels": 100, "words": 8, "long": 8, "count": 20, "new_answers": False}
# What each case changes in the usual data, and which of its sizes then grow.
CASES = {
    "rows": ({}, ["rows"]),
    "labels": ({"rows": 10_000, "labels": 250}, ["labels"]),
    "rows-and-labels": ({"rows": 10_000, "labels": 250}, ["rows", "labels"]),
    "new-answers": ({"new_answers": True}, ["rows"]),
    "text-length": ({"rows": 2000, "words": 20}, ["words"]),
    "one-long-text": ({"rows": 2000, "long": 1000}, ["rows", "long"]),
    "one-large-count": ({"rows": 2000, "count": 10**11}, ["count"]),
}
# In order, since later ones read what earlier ones store. A, B and T stand for runs.
COMMANDS = [
    "import data.jsonl --name d --out-of-scope intent_0",
    "import log.txt --name log --format log",
    "A = score d --predictions a.jsonl",
    "B = score d --predictions b.jsonl",
    "T = train d --tune few-shot",
    "train d --epochs 1",
    "info d",
    "export d --format csv",
    "entities d",
    "runs",
    "show A",
    "compare A B",
    "gate B --baseline A",
    "report B --baseline A --output report.html",
    "findings B --baseline A",
    "trend d",
    "segments d",
    "threshold A",
    "predictions A",
    "predict T --file log.txt",
    "robustness T",
    "audit d",
    "signal d --symbol intent_1",
    "agreement d counts words",
    "enrich d --name counted --counts",
    "enrich d --name worded --words --resample",
    "enrich d --name logged --log log.txt",
    "review list d --queue conflicts",
    "review list d --queue errors --encoder tiny",
    "review export log --output sheet.csv",
    "discover log --run T --encoder tiny",
    "import changed.jsonl --name d --update",
    "diff d",
    "storage",
]


def write_files(folder, size):
    draw = random.Random(1)
    syllables = [a + b for a in "bdfgklmnprstvz" for b in "aeiou"]
    lexicon = ["".join(each) for each in itertools.product(syllables, repeat=3)]
    draw.shuffle(lexicon)

    def row(at):
        label = at // 2 % size["labels"]
        own = [lexicon[1000 + 4 * label + draw.randrange(4)] for _ in range(2)]
        length = size["long" if at < 2 and size["long"] > size["words"] else "words"]
        words = own + [lexicon[int(draw.paretovariate(0.6)) % 1000] for _ in range(length - 2)]
        return {
            "id": f"r{at}",
            "text": " ".join(words),
            "intent": f"intent_{label}",
            "split": "test" if at % 2 else "train",
            "count": size["count"] if at < 2 else 1 + at % 3,
        }

    def answer(gold, share_right):
        other = f"intent_{draw.randrange(size['labels'])}"
        wrong = f"I think it is {gold['id']}" if size["new_answers"] else other
        intent = gold["intent"] if draw.random() < share_right else wrong
        return {"id": gold["id"], "intent": intent, "confidence": draw.random()}

    rows = [row(at) for at in range(size["rows"])]
    files = {
        "data.jsonl": rows,
        "changed.jsonl": [each | {"text": each["text"] + " now"} for each in rows],
        "a.jsonl": [answer(each, 0.8) for each in rows[1::2]],
        "b.jsonl": [answer(each, 0.85) for each in rows[1::2]],
    }
    for name, objects in files.items():
        (folder / name).write_text("".join(json.dumps(each) + "\n" for each in objects))
    (folder / "log.txt").write_text("".join(each["text"] + " please\n" for each in rows[::2]))


def call(folder, words, patience):
    """Its output, seconds and megabytes. After `patience` seconds it is asked to stop."""
    start = time.monotonic()
    with (
        tempfile.TemporaryFile() as output,
        subprocess.Popen([PROGRAM, *words], cwd=folder, stdout=output, stderr=output) as process,
    ):
        timers = [
            threading.Timer(patience + delay, os.kill, (process.pid, number))
            for delay, number in ((0, signal.SIGINT), (5, signal.SIGKILL))
        ]
        for timer in timers:
            timer.start()
        usage = os.wait4(process.pid, 0)[2]
        for timer in timers:
            timer.cancel()
        output.seek(0)
        text = output.read(1 << 20).decode(errors="replace")
    return text, time.monotonic() - start, usage.ru_maxrss / 1000


def costs_at(folder, size, options):
    folder.mkdir()
    # In a process of its own, since a child's peak memory starts at its parent's.
    with ProcessPoolExecutor(1) as writer:
        writer.submit(write_files, folder, size).result()
    runs, costs = {}, {}
    for command in COMMANDS:
        name, _, line = command.rpartition(" = ")
        is_needed = line.startswith("import") or name in {"A", "B"}
        is_needed |= name == "T" and any(" T" in each for each in options.chosen)
        if command not in options.chosen and not is_needed:
            continue
        text, *cost = call(
            folder, [runs.get(word, word) for word in line.split()], options.patience
        )
        if "error: " in text:
            print(f"  {line}: {text[text.index('error: ') :][:150].strip()}")
        if name and "Run " in text:
            runs[name] = text[text.index("Run ") + 4 :][:12]
        costs[line] = cost
    return costs


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", nargs="*", choices=CASES, help="else all")
    parser.add_argument("--only", nargs="+", help="the commands that start with these words")
    parser.add_argument("--patience", type=float, default=300, help="seconds until a signal")
    parser.add_argument("--keep", type=Path, help="a folder to leave the workspaces in")
    options = parser.parse_args()
    starts = tuple(options.only or [""])
    options.chosen = [each for each in COMMANDS if each.rpartition(" = ")[2].startswith(starts)]
    for case in options.cases or CASES:
        changes, growing = CASES[case]
        size = USUAL | changes
        print(f"\n{case}: seconds and megabytes at one and ten times the size", flush=True)
        with tempfile.TemporaryDirectory() as scratch:
            root = options.keep or Path(scratch)
            small = costs_at(root / f"{case}-1", size, options)
            larger = size | {key: 10 * size[key] for key in growing}
            large = costs_at(root / f"{case}-10", larger, options)
        for line, (seconds, memory) in large.items():
            ratios = [now / before for now, before in zip(large[line], small[line], strict=True)]
            late = seconds - options.patience
            verdict = f"stopped in {late:.1f} s" if late > 0 else "!" * (max(ratios) > MOST_GROWTH)
            print(
                f"  {line[:44]:44} {small[line][0]:6.2f} {seconds:6.2f} {ratios[0]:5.1f}x"
                f" {small[line][1]:5.0f} {memory:5.0f} {ratios[1]:5.1f}x {verdict}",
                flush=True,
            )


if __name__ == "__main__":
    main()
