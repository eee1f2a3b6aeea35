"""Exchange models with Transformers, tables with pandas, and training with scikit-learn.

Small random checkpoints cover each family. Without --quick, two real classifiers follow.
"""

import csv
import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import torch
import transformers

from tests.reference import common, states

TEXTS = ["Anna flew from São Paulo to the Acme office in Berlin", "what a dreadful film", "Hi"]
ROWS = [
    {"text": f"{verb} {city}", "intent": verb, "split": split, "slots": [slot]}
    for verb in ("play", "what", "and")
    for city, split in (("stones", "train"), ("kitchen", "train"), ("more", "test"))
    for slot in [{"label": "place", "start": len(verb) + 1, "end": len(verb) + 1 + len(city)}]
]
SEQUENCES = transformers.AutoModelForSequenceClassification
TOKENS = transformers.AutoModelForTokenClassification


def tailscope(*arguments):
    command = [common.ROOT / "build/release/bin/tailscope", *map(str, arguments), "--json"]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def write_lines(name, rows):
    Path(name).write_text("".join(json.dumps(row) + "\n" for row in rows))
    return name


def ours(model):
    return tailscope(
        "predict", model, "--file", write_lines("t.jsonl", ({"text": t} for t in TEXTS))
    )


def theirs(kind, folder):
    """Each text's logits and subwords. No weight may be missing from the folder."""
    model, loading = kind.from_pretrained(folder, output_loading_info=True, dtype=torch.float32)
    assert not loading["missing_keys"] and not loading["mismatched_keys"], loading
    tokenizer = (
        transformers.PreTrainedTokenizerFast(tokenizer_file=f"{folder}/tokenizer.json")
        if Path(folder, "tokenizer.json").exists()
        else transformers.AutoTokenizer.from_pretrained(folder)
    )
    for text in TEXTS:
        pieces = tokenizer(text, return_offsets_mapping=True)
        with torch.no_grad():
            logits = model.eval()(torch.tensor([pieces["input_ids"]])).logits[0]
        yield logits, pieces["offset_mapping"], model.config.id2label


def sequence_error(answers, folder):
    errors = []
    for answer, (logits, _, labels) in zip(answers, theirs(SEQUENCES, folder), strict=True):
        assert answer["intent"] == labels[logits.argmax().item()], folder
        errors.append(abs(answer["confidence"] - logits.softmax(0).max().item()))
    return max(errors)


def check_tags(answers, folder):
    """A word has the slot type of its first subword. Returns the number of tagged words."""
    tagged = 0
    for answer, (logits, spans, labels) in zip(answers, theirs(TOKENS, folder), strict=True):
        text = answer["text"]
        for start in (at for at in range(len(text)) if at == 0 or text[at - 1] == " "):
            piece = next(at for at, (_, end) in enumerate(spans) if end > start)
            own = [
                each["label"] for each in answer["slots"] if each["start"] <= start < each["end"]
            ]
            tag = labels[logits[piece].argmax().item()]
            if piece < len(spans) - 1:
                assert own == ([] if tag == "O" else [tag[2:]]), (folder, text, start)
                tagged += len(own)
    return tagged


def check_family(family, settings, tune):
    base = Path(tempfile.mkdtemp(dir=".")).resolve()
    states.save_small(base, family, torch.float32, settings)
    for kind, labels in ((SEQUENCES, ["a", "b", "c"]), (TOKENS, ["O", "B-x", "I-x", "B-y"])):
        config = transformers.AutoConfig.from_pretrained(base)
        config.id2label = dict(enumerate(labels))
        model = kind.from_config(config)
        for weights in model.parameters():
            weights.data += 0.15 * torch.randn_like(weights)
        folder = base / kind.__name__
        model.save_pretrained(folder)
        (folder / "tokenizer.json").write_bytes((base / "tokenizer.json").read_bytes())
        if kind is SEQUENCES:
            read = sequence_error(ours(folder), folder)
        else:
            check_tags(ours(folder), folder)

    flags = ["--encoder", base, "--tune", tune, "--epochs", 4, "--learning-rate", 0.01]
    run = tailscope("train", "toy", *flags)["run"]
    saved = base / "saved"
    tailscope("model", "save", run, "--output", saved, "--format", "transformers")
    written = sequence_error(ours(run), saved)
    check_tags(ours(saved), saved / "slots")
    print(f"{family}, {tune}: read within {read:.1e}, written within {written:.1e}")
    assert max(read, written) < 1e-3


def check_real():
    sentiment = "distilbert/distilbert-base-uncased-finetuned-sst-2-english"
    people = [{"label": "PER", "start": 0, "end": 4}]
    rows = [{"text": t, "intent": "negative", "split": "test", "slots": people} for t in TEXTS[:2]]
    tailscope("import", write_lines("real.jsonl", rows), "--name", "real")
    error = sequence_error(ours(tailscope("score", "real", "--model", sentiment)["run"]), sentiment)
    names = "dslim/bert-base-NER"
    tagged = check_tags(ours(tailscope("score", "real", "--model", names)["run"]), names)
    print(f"{sentiment}: within {error:.1e}; {names}: the same {tagged} tagged words")
    assert error < 1e-4 and tagged > 3


def check_parquet():
    tailscope("export", "toy", "--format", "parquet", "--output", "ours.parquet")
    table = pd.read_parquet("ours.parquet")
    assert list(table["text"]) == [row["text"] for row in ROWS] and table["count"].dtype == "int64"
    assert [json.loads(cell) for cell in table["slots"]] == [row["slots"] for row in ROWS]

    frame = pd.DataFrame(ROWS, index=range(20, 2, -2)).astype({"intent": "category"})
    frame.assign(day=pd.Timestamp("2026-01-02", tz="UTC")).to_parquet("pandas.parquet")
    names = {
        "label": {"names": ["stay", "go"]},
        "ner_tags": {"feature": {"names": ["O", "B-city"]}},
    }
    hub = pa.table({"tokens": [["to", "Oslo"]], "ner_tags": [[0, 1]], "label": [1]})
    metadata = {"huggingface": json.dumps({"info": {"features": names}})}
    pq.write_table(
        hub.replace_schema_metadata(metadata), "test-00000-of-00001.parquet", compression="zstd"
    )
    tailscope("import", "pandas.parquet", "test-00000-of-00001.parquet", "--name", "tables")
    tailscope("export", "tables", "--format", "jsonl", "--output", "tables.jsonl")
    city = {"label": "city", "start": 3, "end": 7}
    expected = [*ROWS, {"text": "to Oslo", "intent": "go", "split": "test", "slots": [city]}]
    read = map(json.loads, Path("tables.jsonl").read_text().splitlines())
    assert [{key: row[key] for key in ROWS[0]} for row in read] == expected
    print("Parquet: pandas reads ours, and we read its and the hub's")


def check_script(data):
    """A quarter of a real bot's phrases, and then all of them."""
    script = [sys.executable, str(common.ROOT / "tests/reference/models/sklearn_model.py")]
    commands = {
        "train": [*script, "train", "{rows}", "{model}"],
        "predict": [*script, "predict", "{model}"],
    }
    Path("own.yml").write_text(json.dumps(commands))
    with (data / "hint3/train/sofmattress_train.csv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file))
    test = data / "hint3/test/sofmattress_test.csv"
    tailscope("import", write_lines("few.jsonl", rows[::4]), test, "--name", "bot")
    before = tailscope("train", "bot", "--model", "own.yml")["run"]
    more = [row for at, row in enumerate(rows) if at % 4]
    tailscope("import", write_lines("more.jsonl", more), "--name", "bot", "--append")
    change = tailscope("compare", before, tailscope("train", "bot", "--model", "own.yml")["run"])
    print(f"scikit-learn: {100 * change['delta']:+.1f} points from retraining, {change['verdict']}")
    assert change["verdict"] == "better"


def main():
    arguments = common.parser(__doc__).parse_args()
    data = common.data_folder().resolve()
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        os.environ.pop("TAILSCOPE_WORKSPACE", None)
        os.environ["XDG_CONFIG_HOME"] = folder
        tailscope("import", write_lines("toy.jsonl", ROWS), "--name", "toy")
        check_parquet()
        check_script(data)
        for at, (family, _, settings) in enumerate(states.SMALL):
            if family != "gpt2":
                check_family(family, settings, "top:2" if at == 0 else "all")
        if not arguments.quick:
            check_real()


if __name__ == "__main__":
    main()
