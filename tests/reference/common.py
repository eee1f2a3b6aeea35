"""What the scripts of this folder share. Import it as `tests.reference.common`."""

import argparse
import json
import os
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]

# The first of each family is the one that a quick run checks.
MODELS = {
    "bert": [
        "sentence-transformers/all-MiniLM-L6-v2",
        "google-bert/bert-base-uncased",
        "google-bert/bert-base-cased",
        "google-bert/bert-base-multilingual-cased",
        "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
    ],
    "distilbert": ["distilbert/distilbert-base-uncased"],
    "roberta": ["FacebookAI/roberta-base"],
    "xlm-roberta": ["FacebookAI/xlm-roberta-base"],
    "albert": ["albert/albert-base-v2"],
    "mpnet": ["sentence-transformers/all-mpnet-base-v2"],
    "modernbert": ["ibm-granite/granite-embedding-small-english-r2"],
    "gpt2": ["distilbert/distilgpt2", "openai-community/gpt2"],
}


def parser(description: str) -> argparse.ArgumentParser:
    """With --quick, which every script must take."""
    result = argparse.ArgumentParser(description=description)
    result.add_argument("--quick", action="store_true", help="check a sample, in seconds")
    return result


def program(name: str) -> Path:
    """The program that is built from NAME.cpp of this folder."""
    return ROOT / "build/release/bin" / f"reference_{name}"


def data_folder() -> Path:
    folder = os.environ.get("TAILSCOPE_DATA", "")
    if not folder or not Path(folder, "snips").is_dir():
        sys.exit("error: Set TAILSCOPE_DATA to the folder that holds snips, hwu and formats/xsid.")
    return Path(folder)


def _lines(path: Path) -> list[str]:
    return path.read_text(encoding="utf-8").removesuffix("\n").split("\n")


def corpora() -> dict[str, list[str]]:
    """The utterances of every split, by corpus."""
    data = data_folder()
    splits = ["train", "dev", "test"]
    japanese = [
        line.removeprefix("# text = ")
        for split in ["valid", "test"]
        for line in _lines(data / f"formats/xsid/ja.{split}.conll")
        if line.startswith("# text = ")
    ]
    return {
        "snips": [line for split in splits for line in _lines(data / "snips" / split / "seq.in")],
        "hwu": [
            row["text"]
            for split in splits
            for row in json.loads((data / f"hwu/{split}.json").read_bytes())
        ],
        # xSID puts spaces between words, which Japanese as it is written does not.
        "xsid-ja": japanese + [text.replace(" ", "") for text in japanese],
    }
