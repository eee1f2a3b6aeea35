"""Time Tailscope and its peers in turns, on SNIPS, and print the ratios."""

import argparse
import json
import os
import random
import re
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

import transformers

HERE = Path(__file__).resolve().parent
PROGRAMS = HERE.parents[2] / "build/release/bin"
MODELS = {
    "MiniLM": "sentence-transformers/all-MiniLM-L6-v2",
    "BERT": "google-bert/bert-base-uncased",
    "tiny": "tiny",
}
# Each measure's work, model, precision, and batches of 32 in a round.
MEASURES = {
    "train-minilm": ("train", "MiniLM", "fp32", 30),
    "train-bert": ("train", "BERT", "fp32", 8),
    "train-minilm-bf16": ("train", "MiniLM", "bf16", 30),
    "train-bert-bf16": ("train", "BERT", "bf16", 8),
    "predict-minilm": ("predict", "MiniLM", "fp32", 60),
    "predict-bert": ("predict", "BERT", "fp32", 12),
    "latency-minilm": ("latency", "MiniLM", "fp32", 10),
    "predict-minilm-int8": ("predict", "MiniLM", "int8", 120),
    "predict-bert-int8": ("predict", "BERT", "int8", 24),
    "latency-minilm-int8": ("latency", "MiniLM", "int8", 20),
    "latency-bert-int8": ("latency", "BERT", "int8", 6),
    "train-tiny": ("train", "tiny", "fp32", 400),
}


def run(*command):
    """Its standard output, and its peak memory in MB."""
    words = [str(PROGRAMS / command[0]), *map(str, command[1:])]
    with subprocess.Popen(words, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
        output = process.stdout.read().decode()
        _, status, usage = os.wait4(process.pid, 0)
    if status != 0:
        sys.exit(f"error: This failed: {' '.join(words)}")
    return output, usage.ru_maxrss / 1024


def spread(values, digits=2):
    low, middle, high = min(values), statistics.median(values), max(values)
    return f"{middle:.{digits}f} ({low:.{digits}f} to {high:.{digits}f})"


def snips():
    """Its training rows, with numbers for the intent and for each word's tag."""
    run("tailscope", "fetch", "snips")
    lines, _ = run("tailscope", "export", "snips", "--format", "jsonl", "--split", "train")
    rows = [json.loads(line) for line in lines.splitlines()]
    labels, tags = {}, {None: 0}
    for row in rows:
        row["label"] = labels.setdefault(row["intent"], len(labels))
        row["tags"] = []
        for start in (word.start() for word in re.finditer(r"\S+", row["text"])):
            slots = (slot for slot in row["slots"] if slot["start"] <= start < slot["end"])
            tag = next(((slot["label"], slot["start"] == start) for slot in slots), None)
            row["tags"].append(tags.setdefault(tag, len(tags)))
    return rows


def sample(rows, batches):
    """Evenly spaced batches of the corpus in order of length, so that bucketing loses nothing."""
    rows = sorted(rows, key=lambda row: row["pieces"])
    starts = (int((batch + 0.5) * (len(rows) - 32) / batches) for batch in range(batches))
    chosen = [row for start in starts for row in rows[start : start + 32]]
    return random.sample(chosen, len(chosen))


def ours(measure, rows, threads):
    """A function from the round to a rate and a peak memory."""
    work, model, precision, _ = MEASURES[measure]
    lessons = rows if work == "train" else rows[:64]
    held_out = [row | {"split": split} for split in ("dev", "test") for row in rows[:32]]
    lines = (json.dumps({**row, "id": None}) for row in [*lessons, *held_out])
    Path("rows.jsonl").write_text("\n".join(lines), encoding="utf-8")
    Path("texts").write_text("\n".join(row["text"] for row in rows), encoding="utf-8")
    run("tailscope", "import", "rows.jsonl", "--name", measure)

    def train(seed):
        flags = ["--encoder", MODELS[model], "--threads", threads]
        flags += ["--precision", precision] * (work == "train")
        flags += ["--set", "new-values=0"]  # The peers train on the rows as they are.
        flags += ["--epochs", 1, "--batch-size", 32, "--seed", seed, "--device", "cpu"]
        output, memory = run("tailscope", "train", measure, "--json", *flags)
        return json.loads(output), memory

    def training_rate(seed):
        result, memory = train(seed)
        return len(rows) / result["train_seconds"], memory

    if work == "train":
        return training_rate
    weights = f"workspace.tailscope.models/{train(1)[0]['run']}.safetensors"
    command = ["speed_bench", work, threads, weights, "texts", precision]
    return lambda _: (float(run(*command)[0]), None)


def peer(stack, measure, kind, threads):
    work, model, precision, _ = MEASURES[measure]
    is_onnx = kind.startswith("onnx")
    python = os.environ["ONNX_PYTHON"] if is_onnx else sys.executable
    script = HERE / ("onnx_peer.py" if is_onnx else "peer.py")
    command = [python, "-B", "-s", script, work, MODELS[model], kind, precision]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    processes = []

    def ask(_):
        if not processes:  # Started in its turn, so that its warm-up disturbs no other's round.
            process = subprocess.Popen([*command, str(threads), "rows.json"], **pipes)
            processes.append(stack.enter_context(process))
        print(file=processes[0].stdin, flush=True)
        return tuple(map(float, processes[0].stdout.readline().split()))

    return ask


def compare(measure, corpus, options):
    work, model, precision, batches = MEASURES[measure]
    threads = 1 if model == "tiny" else options.threads
    rows = sample(corpus, batches)
    Path("rows.json").write_text(json.dumps(rows), encoding="utf-8")
    kinds = ["careful"] + ["bucketed"] * (model != "tiny" and work != "latency")
    kinds += ["compiled"] * (model != "tiny" and not options.no_compile)
    if precision == "int8":
        kinds = ["onnx-fp32", "onnx-int8"]
    with ExitStack() as stack:
        sides = {"Tailscope": ours(measure, rows, threads)}
        sides |= {kind: peer(stack, measure, kind, threads) for kind in kinds}
        rounds = [{name: ask(at) for name, ask in sides.items()} for at in range(options.rounds)]
    rates = {name: [each[name][0] for each in rounds] for name in sides}
    print(f"\n{measure}, {threads} threads, utterances a second")
    for name, own in rates.items():
        ratios = [mine / theirs for mine, theirs in zip(rates["Tailscope"], own, strict=True)]
        memory = f", {max(each[name][1] for each in rounds):.0f} MB" if work == "train" else ""
        ratio = f"; Tailscope is {spread(ratios)} times as fast" if name in kinds else ""
        print(f"  {name:10} {spread(own, 1)}{memory}{ratio}", flush=True)
    if work == "train" and model != "tiny" and precision == "fp32":
        config = transformers.AutoConfig.from_pretrained(MODELS[model])
        layer = config.hidden_size * (4 * config.hidden_size + 2 * config.intermediate_size)
        pieces = statistics.mean(row["pieces"] for row in rows)
        best = float(run("speed_bench", "gemm", threads)[0])
        limit = best / (6 * layer * config.num_hidden_layers * pieces)
        shares = [100 * rate / limit for rate in rates["Tailscope"]]
        print(f"  limit      {limit:.1f} at {best / 1e9:.0f} GFLOP/s; {spread(shares, 0)}% of it")


def compare_study(options):
    """One run to a core, in a study and in as many processes with a workspace each."""
    ratios = []
    workspaces = [f"{core}.tailscope" for core in range(options.threads)]
    for workspace in workspaces:
        run("tailscope", "-w", workspace, "fetch", "snips")
    for turn in range(options.rounds):
        seeds = [turn * options.threads + core for core in range(options.threads)]
        Path("study.yaml").write_text(f"name: s\ndataset: snips\nepochs: 2\nseeds: {seeds}\n")
        start = time.perf_counter()
        run("tailscope", "study", "study.yaml", "--workers", options.threads)
        middle = time.perf_counter()
        with ExitStack() as stack:
            for workspace, seed in zip(workspaces, seeds, strict=True):
                flags = ["-w", workspace, "--epochs", "2", "--seed", str(seed)]
                quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
                command = [PROGRAMS / "tailscope", "train", "snips", *flags]
                stack.enter_context(subprocess.Popen(command, **quiet))
        ratios.append((time.perf_counter() - middle) / (middle - start))
    print(f"\nstudy: {spread(ratios)} times the rate of {options.threads} processes")


def main():
    parser = argparse.ArgumentParser(prog="speed.sh", description=__doc__)
    parser.add_argument("measures", nargs="*", choices=[*MEASURES, "study"], help="else all")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--threads", type=int, default=len(os.sched_getaffinity(0)))
    parser.add_argument("--no-compile", action="store_true", help="leave torch.compile out")
    options = parser.parse_args()
    random.seed(1)
    os.environ.pop("TAILSCOPE_WORKSPACE", None)
    if "TAILSCOPE_DATA" in os.environ:
        os.environ["TAILSCOPE_DATA"] = str(Path(os.environ["TAILSCOPE_DATA"]).resolve())
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        corpus = snips()
        tokenizer = transformers.AutoTokenizer.from_pretrained(MODELS["BERT"])
        for row in corpus:
            row["pieces"] = len(tokenizer(row["text"]).input_ids)
        for measure in options.measures or [*MEASURES, "study"]:
            if measure == "study":
                compare_study(options)
            else:
                compare(measure, corpus, options)


if __name__ == "__main__":
    main()
