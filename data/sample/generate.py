#!/usr/bin/env python3
"""Make sample.jsonl, wrong-labels.tsv and log.tsv from the TOML files beside this script."""

import argparse
import json
import random
import re
import sys
import tomllib
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import cycle, repeat
from pathlib import Path
from typing import Any, NamedTuple

HERE = Path(__file__).resolve().parent
SEED = 1
SMALL_INTENT = "play_radio"
TRIGGER = re.compile(r"\b(radio|station|fm)\b")
SPLITS = ("train", "dev", "test")
# Of twenty rows in turn, 13 for train, 2 for dev, 5 for test. The small intent gets a
# larger share of test, so that its scores there mean something.
DEAL = [SPLITS[int(digit)] for digit in "02000201020002001020"]
SMALL_DEAL = [SPLITS[int(digit)] for digit in "02002001020"]
# Training rows draw on this share of each list of rare values; dev and test on all of it.
KNOWN_SHARE = 0.4

CHOICE = re.compile(r"<([^<>]*)>")
GAP = re.compile(r"\{(!?)(\w+)\}")
SPAN = re.compile(r"\[([^\[\]]+):(\w+)\]")
# In these slots a leading article, "my" or "on" is left outside the span.
BARE_SLOTS = frozenset({"contact", "date", "item", "place", "topic"})
LEAD = re.compile(r"(?:on )?(?:(?:the|an|a|my) )?")


class Tier(NamedTuple):
    """How a kind of phrasing is turned into rows."""

    rows: int  # at most, for each phrasing
    rare_values: float  # the chance that a gap takes a rare value
    rarity: float


TIERS = {
    "common": Tier(rows=15, rare_values=0.25, rarity=0.0),
    "usual": Tier(rows=8, rare_values=0.4, rarity=1.0),
    "diluting": Tier(rows=5, rare_values=0.15, rarity=1.3),
    "rare": Tier(rows=2, rare_values=0.6, rarity=2.3),
}
FAULT_TIER = Tier(rows=1, rare_values=0.1, rarity=1.4)


class Slot(NamedTuple):
    """A span of code points, end excluded."""

    label: str
    start: int
    end: int


@dataclass
class Row:
    """An utterance. Its count falls as its rarity rises."""

    text: str
    intent: str
    slots: list[Slot]
    rarity: float
    split: str
    count: int = 1
    right_intent: str | None = None  # set where `intent` is wrong on purpose


def load(name: str) -> dict[str, Any]:
    """Read one of the source files."""
    return tomllib.loads((HERE / name).read_text(encoding="utf-8"))


def parse(marked: str) -> tuple[str, list[Slot]]:
    """Take the [words:label] marks out of a text."""
    text, slots, done = "", [], 0
    for span in SPAN.finditer(marked):
        words, label = span.groups()
        text += marked[done : span.start()]
        lead = LEAD.match(words) if label in BARE_SLOTS else None
        slots.append(Slot(label, len(text) + (lead.end() if lead else 0), len(text) + len(words)))
        text += words
        done = span.end()
    text += marked[done:]
    if re.search(r"[][{}<>|]", text):
        raise ValueError(f"malformed phrasing: {marked}")
    return text, slots


class Writer:
    """Fills in phrasings, and never gives the same text twice."""

    def __init__(self, values: dict[str, Any]) -> None:
        self.values = values
        self.seen: set[str] = set()
        # Only random() is used: it alone is promised to stay the same across Python versions.
        self.random = random.Random(SEED).random

    def pick(self, options: Sequence[str]) -> str:
        """Choose one option."""
        return options[int(self.random() * len(options))]

    def choose(self, text: str) -> str:
        """Settle every <a|b>."""
        return CHOICE.sub(lambda choice: self.pick(choice[1].split("|")), text)

    def fill(self, phrasing: str, intent: str, tier: Tier, split: str) -> Row | None:
        """Make one row, or none if it came out with the same value twice."""
        used: list[str] = []
        kinds: list[str] = []

        def value(gap: re.Match[str]) -> str:
            taken_back, name = gap.groups()
            kinds.append("rare" if self.random() < tier.rare_values else "common")
            options = re.split(r", |\n", self.values[name][kinds[-1]])
            if kinds[-1] == "rare" and split == "train":
                options = options[: round(KNOWN_SHARE * len(options))]
            used.append(self.choose(self.pick(options)))
            return used[-1] if taken_back else f"[{used[-1]}:{self.values[name].get('slot', name)}]"

        text, slots = parse(" ".join(GAP.sub(value, self.choose(phrasing)).split()))
        if len(set(used)) < len(used):
            return None
        rarity = tier.rarity + 0.6 * kinds.count("rare") + 0.12 * len(text.split()) + self.random()
        return Row(text, intent, slots, rarity, split)

    def row(self, phrasing: str, intent: str, tier: Tier, split: str) -> Row | None:
        """Make a row with a new text, or none if the phrasing has run out of them."""
        for _ in range(30):
            row = self.fill(phrasing, intent, tier, split)
            if row and row.text.casefold() not in self.seen:
                self.seen.add(row.text.casefold())
                return row
        return None


def planted(writer: Writer) -> Iterator[Row]:
    """Make the wrongly labelled rows, and the rightly labelled ones that share their phrasing."""
    for fault in load("faults.toml")["faults"]:
        sizes = {"train": 1} | {split: fault[split] for split in SPLITS if split in fault}
        splits = [split for split, size in sizes.items() for _ in range(size)]
        for split in splits:
            row = writer.row(fault["text"], fault["right"], FAULT_TIER, split)
            if row is None:
                raise ValueError(f"too few different texts: {fault['text']}")
            if split == "train":
                yield replace(row, intent=fault["wrong"], right_intent=row.intent)
            if split != "train" or fault.get("twice"):
                yield row


def regular(writer: Writer) -> Iterator[Row]:
    """Make the rows of phrasings.toml, dealt to the splits in turn, which stratifies them."""
    main_deal, small_deal, diluting_deal = cycle(DEAL), cycle(SMALL_DEAL), cycle(DEAL)
    for intent, tiers in load("phrasings.toml").items():
        for name, phrasings in tiers.items():
            tier = TIERS[name]
            deal = small_deal if intent == SMALL_INTENT else main_deal
            deal = diluting_deal if name == "diluting" else deal
            for phrasing in phrasings.splitlines():
                # A rare phrasing stays in one split, so that those in test are new to a model.
                splits = repeat(next(deal)) if name == "rare" else deal
                for _ in range(tier.rows):
                    row = writer.row(phrasing, intent, tier, next(splits))
                    if row is None:
                        break
                    yield row


def set_counts(rows: list[Row]) -> None:
    """Give one split's rows Zipf-Mandelbrot counts."""
    for rank, row in enumerate(sorted(rows, key=lambda row: row.rarity)):
        row.count = max(1, round(20 / (1 + rank / len(rows)) ** 4.3))


def generate() -> list[Row]:
    """Make the corpus, split by split and shuffled within each."""
    writer = Writer(load("values.toml"))
    rows = [*planted(writer), *regular(writer)]
    for split in SPLITS:
        set_counts([row for row in rows if row.split == split])
    return sorted(rows, key=lambda row: (SPLITS.index(row.split), writer.random()))


def make_log() -> str:
    """Make a log of the bot's own intents and those of missing.toml, each line with its truth."""
    writer = Writer(load("values.toml"))
    sources = [
        (intent, tiers[name], tries)
        for intent, tiers in load("phrasings.toml").items()
        for name, tries in (("common", 4), ("usual", 2))
        if name in tiers
    ]
    sources += [(intent, phrasings, 10) for intent, phrasings in load("missing.toml").items()]
    made = (
        writer.row(phrasing, intent, TIERS["usual"], "test")
        for intent, phrasings, tries in sources
        for phrasing in phrasings.splitlines() * tries
    )
    rows = [row for row in made if row]
    set_counts(rows)
    lines = sorted(f"{row.text}\t{row.count}\t{row.intent}\n" for row in rows)
    return "text\tcount\tright_label\n" + "".join(lines)


def render(rows: list[Row]) -> dict[str, str]:
    """Give the content of each output file, by name."""
    records = (
        {
            "text": row.text,
            "intent": row.intent,
            "slots": [slot._asdict() for slot in row.slots],
            "split": row.split,
            "count": row.count,
        }
        for row in rows
    )
    wrong = sorted((row.right_intent, row.intent, row.text) for row in rows if row.right_intent)
    return {
        "log.tsv": make_log(),
        "sample.jsonl": "".join(json.dumps(each, ensure_ascii=False) + "\n" for each in records),
        "wrong-labels.tsv": "text\tlabel\tright_label\n"
        + "".join(f"{text}\t{label}\t{right}\n" for right, label, text in wrong),
    }


def within_a_tenth(counts: list[int]) -> int:
    """Say how many of the leading counts fit wholly in 10% of the traffic."""
    left = sum(counts) / 10
    for taken, count in enumerate(counts):
        left -= count
        if left < 0:
            return taken
    return len(counts)


def print_sizes(rows: list[Row]) -> None:
    """Print each split's traffic, and its distinct utterances by segment and by kind."""
    columns = ("split", "traffic", "distinct", "head", "body", "tail", SMALL_INTENT, "diluting")
    print("".join(f"{column:>11}" for column in columns))
    for split in SPLITS:
        part = [row for row in rows if row.split == split]
        traffic: Counter[str] = Counter()
        for row in part:
            traffic[row.text] += row.count
        counts = sorted(traffic.values())
        head, tail = within_a_tenth(counts[::-1]), within_a_tenth(counts)
        small = sum(row.intent == SMALL_INTENT for row in part)
        diluting = sum(
            SMALL_INTENT not in (row.intent, row.right_intent) and bool(TRIGGER.search(row.text))
            for row in part
        )
        body = len(counts) - head - tail
        cells = (split, sum(counts), len(counts), head, body, tail, small, diluting)
        print("".join(f"{cell:>11}" for cell in cells))


def main() -> int:
    """Write the files, or check that they are current."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="write nothing; exit 1 if stale")
    check = parser.parse_args().check
    rows = generate()
    status = 0
    for name, content in render(rows).items():
        path = HERE / name
        if not check:
            path.write_bytes(content.encode())
        elif not path.is_file() or path.read_bytes() != content.encode():
            print(f"{name} is stale: run generate.py", file=sys.stderr)
            status = 1
    print_sizes(rows)
    return status


if __name__ == "__main__":
    sys.exit(main())
