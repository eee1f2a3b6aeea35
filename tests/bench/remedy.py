"""Print the tables of docs/results/dilution.md: a study of ten intents, as means over each five.

    ./run --json study data/studies/remedy.yaml > study.json
    ./run export hwu --format jsonl --split test > test.jsonl
    python3 tests/bench/remedy.py workspace.tailscope test.jsonl study.json

Scores are means over the seeds. Intervals are the middle 95% of 1,000 draws of the test rows, the
same draws for every run, so a difference is paired.
"""

import json
import random
import re
import sqlite3
import sys
from collections import Counter, defaultdict
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean

DRAWS = 1000
SET_SIZE = 5
WORD = re.compile(r"n't|(?:(?!n't)[^\W_])+")  # "can't" is "ca" and "n't", as for triggers.

Weights = Counter[int]


@dataclass
class Intent:
    """One intent under one remedy and size. The lists hold test rows' numbers, a list a seed."""

    gold: list[int]
    competing: list[int]
    predicted: list[list[int]]
    right: list[set[int]]

    def f1(self, weights: Weights) -> float:
        gold = sum(weights[row] for row in self.gold)
        return fmean(
            2
            * sum(weights[row] for row in said if row in right)
            / max(1, gold + sum(weights[row] for row in said))
            for said, right in zip(self.predicted, self.right, strict=True)
        )


def read_study(workspace: str, rows: list[dict[str, str]], study: str) -> dict[str, list[Intent]]:
    """By size and remedy, with the intents in the study's order."""
    database = sqlite3.connect(f"file:{workspace}?mode=ro", uri=True)
    query = "SELECT example, intent FROM predictions JOIN runs ON run = key WHERE id=? AND split=2"
    words = [set(WORD.findall(row["text"].lower())) for row in rows]
    found: dict[str, list[Intent]] = defaultdict(list)
    for group in json.loads(Path(study).read_text(encoding="utf-8"))["groups"]:
        settings = group["settings"]
        symbol, triggers = settings["symbol"], set(settings["triggers"].split(","))
        gold = [at for at, row in enumerate(rows) if row["intent"] == symbol]
        competing = [at for at in range(len(rows)) if words[at] & triggers and at not in gold]
        if len(competing) != group["symbol"]["competing_n"]:
            sys.exit(f"The competing rows of {symbol} are not the ones that Tailscope found.")
        intent = Intent(gold, competing, [], [])
        for run in group["runs"]:
            by_id = dict(database.execute(query, (run,)))
            said = [by_id[row["id"]] for row in rows]
            intent.predicted.append([at for at, label in enumerate(said) if label == symbol])
            intent.right.append({at for at, row in enumerate(rows) if said[at] == row["intent"]})
        found[f"{settings['size']} | `{settings['remedy']}`"].append(intent)
    return found


def measure(intents: list[Intent], draws: list[Weights]) -> list[list[float]]:
    """F1, competing accuracy and overall accuracy, each for every draw."""

    def accuracy(rows_of: list[list[int]]) -> list[float]:
        asked: Weights = Counter()
        won: Weights = Counter()
        for intent, rows in zip(intents, rows_of, strict=True):
            for right in intent.right:
                asked.update(rows)
                won.update(right.intersection(rows))
        return [
            sum(draw[row] * times for row, times in won.items())
            / sum(draw[row] * times for row, times in asked.items())
            for draw in draws
        ]

    return [
        [fmean(intent.f1(draw) for intent in intents) for draw in draws],
        accuracy([intent.competing for intent in intents]),
        accuracy([list(draws[0])] * len(intents)),
    ]


def describe(values: list[float], sign: str = "") -> str:
    ordered = sorted(values[1:])
    low, high = ordered[DRAWS // 40], ordered[-DRAWS // 40]
    return f"{100 * values[0]:{sign}.1f} ({100 * low:{sign}.1f} to {100 * high:{sign}.1f})"


def main() -> None:
    workspace, test, study = sys.argv[1:]
    rows = [json.loads(line) for line in Path(test).read_text(encoding="utf-8").splitlines()]
    generator = random.Random(1)
    numbers = range(len(rows))
    draws = [Counter(numbers)]
    draws += [Counter(generator.choices(numbers, k=len(rows))) for _ in range(DRAWS)]
    groups = read_study(workspace, rows, study)
    for first in (0, SET_SIZE):
        scores = {
            name: measure(intents[first : first + SET_SIZE], draws)
            for name, intents in groups.items()
        }
        print(f"\nIntents {first + 1} to {first + SET_SIZE}: F1, competing, overall")
        for name, each in scores.items():
            print(f"| {name} | {' | '.join(map(describe, each))} |")
        for name, each in scores.items():
            ours = scores[name.split("`")[0] + "`recommended`"]
            if ours is not each:
                gains = (
                    describe([b - a for a, b in zip(theirs, mine, strict=True)], "+")
                    for theirs, mine in zip(each, ours, strict=True)
                )
                print(f"| `recommended` less {name} | {' | '.join(gains)} |")


if __name__ == "__main__":
    main()
