"""Print the figures of docs/results/traffic.md. The corpora's own labels stand in for a reviewer.

TAILSCOPE_DATA must hold hint3, banking77 and clinc150.
"""

import argparse
import csv
import json
import random
import tempfile
from collections import Counter
from statistics import mean

from workspace import DATA, Workspace, banking77, hint3

BALANCED = "sentence-transformers/all-MiniLM-L6-v2"
RANDOM_SIZES = [400, 800, 1000, 1200, 1600]


def corpus(name):
    if name == "banking77":
        return banking77()
    splits = json.loads((DATA / "clinc150/data_full.json").read_text())
    return [[tuple(row) for row in splits[split]] for split in ("train", "test")]


def key_of(text):
    return " ".join(text.casefold().split())


class Loop(Workspace):
    """A bot and its log."""

    def __init__(self, folder, train, test, log, arguments):
        super().__init__(folder, train, test, arguments.cache)
        self.encoder = arguments.encoder
        self.truth = {key_of(text): intent for text, intent in log}
        file = self.write("log.jsonl", ({"text": text} for text, _ in log))
        self.call("import", file, "--name", "log", "--format", "log")

    def fit(self):
        return self.call("train", "bot", "--encoder", self.encoder, "--tune", "few-shot")[0]

    def label_next(self, run, rows):
        sheet = self.folder / "sheet.csv"
        queue = ["--queue", "next", "--run", run["run"], "--encoder", self.encoder]
        self.call("review", "export", "log", *queue, "--limit", rows, "--output", sheet, "--force")
        with sheet.open(encoding="utf-8-sig", newline="") as file:
            lines = list(csv.DictReader(file))
        with sheet.open("w", encoding="utf-8", newline="") as file:
            writer = csv.DictWriter(file, lines[0])
            writer.writeheader()
            for line in lines:
                text = key_of(line["text"].replace("\\", ""))
                intent = self.truth.get(text) or self.truth[text.removeprefix("'")]
                writer.writerow({**line, "decision": f"new:{intent}"})
        self.call("review", "apply", "log", sheet)
        self.call("review", "train-set", "log", "--into", "bot")
        return self.fit()

    def found(self, run, hidden):
        """The hidden intents that have a 60% pure topic among the first 1.5 times as many."""
        self.call("export", "log", "--format", "jsonl", "--output", "ids.jsonl")
        rows = map(json.loads, (self.folder / "ids.jsonl").read_text().split("\n")[:-1])
        intents = {row["id"]: self.truth[key_of(row["text"])] for row in rows}
        topics = self.call("discover", "log", "--run", run["run"], "--encoder", self.encoder)[0]
        pure = set()
        for topic in topics["topics"][: int(1.5 * len(hidden))]:
            intent, count = Counter(intents[each] for each in topic["ids"]).most_common(1)[0]
            if count >= 0.6 * len(topic["ids"]):
                pure.add(intent)
        return len(pure & hidden)


def score(run, key="intent_accuracy"):
    return 100 * run["metrics"]["test"]["all"][key]


def hidden_intents(name, seed, arguments):
    train, test = corpus(name)
    random.Random(seed).shuffle(train)
    hidden = set(sorted({intent for _, intent in train})[::4])
    taken, bot, rest = Counter(), [], []
    for row in train:
        taken[row[1]] += 1
        (bot if row[1] not in hidden and taken[row[1]] <= 5 else rest).append(row)
    random.Random(seed).shuffle(rest)
    log = rest[:8000]
    with tempfile.TemporaryDirectory() as folder:
        loop = Loop(folder, bot, test, log, arguments)
        run = loop.fit()
        figures = {f"found, of {len(hidden)}": loop.found(run, hidden), "start": score(run)}
        for _ in range(4):
            run = loop.label_next(run, 100)
        figures["400 chosen"] = score(run)
    with tempfile.TemporaryDirectory() as folder:
        loop = Loop(folder, bot, test, log, arguments)
        for start, end in zip([0, *RANDOM_SIZES], RANDOM_SIZES, strict=False):
            loop.add(log[start:end], "train", "--append")
            figures[f"{end} random"] = score(loop.fit())
    return figures


def real_bot(name, seed, arguments):
    train, traffic = hint3(name)
    random.Random(seed).shuffle(traffic)
    with tempfile.TemporaryDirectory() as folder:
        loop = Loop(folder, train, traffic[::2], traffic[1::2], arguments)
        before = after = loop.fit()
        for _ in range(3):
            after = loop.label_next(after, 50)
        change = loop.call("compare", before["run"], after["run"])[0]
    figures = {"p": change["p_value"]}
    for key in ("intent_accuracy", "in_scope_accuracy", "in_scope_top1", "out_of_scope_recall"):
        figures |= {f"{key} before": score(before, key), f"{key} after": score(after, key)}
    return figures


def scale(lines, arguments):
    """The log is CLINC150's rows, each with two more words so that they all differ."""
    train, test = corpus("clinc150")
    draw = random.Random(1)
    words = sorted({word for text, _ in train for word in text.split()})
    log = {}
    while len(log) < lines:
        text, intent = draw.choice(train)
        log[" ".join([text, *draw.sample(words, 2)])] = intent
    with tempfile.TemporaryDirectory() as folder:
        loop = Loop(folder, train[::20], test, list(log.items()), arguments)
        command = ["discover", "log", "--run", loop.fit()["run"], "--encoder", arguments.encoder]
        for when in ("first", "embedded"):
            found, seconds, peak = loop.call(*command)
            print(f"{lines} lines, {when}: {seconds:.1f} s, {peak:.0f} MB,", end=" ")
            print(f"{len(found['topics'])} topics, sampled: {found['sampled']}", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--corpora", nargs="*", default=["banking77", "clinc150", "sofmattress", "curekart"]
    )
    parser.add_argument("--lines", nargs="*", type=int, default=[], help="sizes of log to time")
    parser.add_argument("--seeds", nargs="+", type=int, default=[1, 2, 3])
    parser.add_argument("--encoder", default=BALANCED)
    parser.add_argument("--cache", help="a folder that keeps the embeddings")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as cache:
        arguments.cache = arguments.cache or cache
        for name in arguments.corpora:
            measure = hidden_intents if name in {"banking77", "clinc150"} else real_bot
            seeds = [measure(name, seed, arguments) for seed in arguments.seeds]
            for key in seeds[0]:
                values = [each[key] for each in seeds]
                each = ", ".join(f"{value:.3g}" for value in values)
                print(f"{name}, {key}: {mean(values):.3g} ({each})", flush=True)
        for lines in arguments.lines:
            scale(lines, arguments)


if __name__ == "__main__":
    main()
