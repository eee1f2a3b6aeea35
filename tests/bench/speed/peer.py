"""A PyTorch peer. After a warm-up, it answers each line on standard input with one rate."""

import argparse
import json
import random
import resource
import statistics
import sys
import time
from pathlib import Path

import torch
import transformers
from tiny_peer import tiny_training
from torch import nn
from torch.nn.functional import cross_entropy
from torch.nn.utils.rnn import pad_sequence

BATCH = 32
PREDICTION_BATCH = 64
INTENTS = 7
TAGS = 79


class Joint(nn.Module):
    def __init__(self, name, compiled):
        super().__init__()
        self.encoder = transformers.AutoModel.from_pretrained(
            name, attn_implementation="sdpa", add_pooling_layer=False
        )
        self.dropout = nn.Dropout(0.1)
        self.intents = nn.Linear(self.encoder.config.hidden_size, INTENTS)
        self.tags = nn.Linear(self.encoder.config.hidden_size, TAGS)
        for layer in self.encoder.encoder.layer if compiled else []:
            layer.compile(dynamic=True)

    def forward(self, ids):
        states = self.dropout(self.encoder(ids, attention_mask=ids != 0).last_hidden_state)
        return self.intents(states[:, 0]), self.tags(states)


def batches_of(items, size, length=None):
    """Shuffled; with `length`, of rows that are about as long as each other."""
    items = sorted(items, key=length) if length else random.sample(items, len(items))
    batches = [items[at : at + size] for at in range(0, len(items), size)]
    return random.sample(batches, len(batches))


def training(model, tokenizer, rows, options):
    lessons = []
    for row in rows:
        pieces = tokenizer(row["text"].split(), is_split_into_words=True)
        words = pieces.word_ids()
        tags = [
            -100 if word is None or word == before else row["tags"][word]
            for before, word in zip([None, *words], words, strict=False)
        ]
        lessons.append((torch.tensor(pieces.input_ids), torch.tensor(tags), row["label"]))
    optimiser = torch.optim.AdamW(model.train().parameters(), 5e-5, fused=True)
    length = (lambda lesson: len(lesson[0])) if options.kind != "careful" else None

    def epoch(most=None):
        for batch in batches_of(lessons, BATCH, length)[:most]:
            ids, tags, labels = zip(*batch, strict=True)
            with torch.autocast("cpu", torch.bfloat16, enabled=options.precision == "bf16"):
                of_intents, of_tags = model(pad_sequence(ids, True))
                loss = cross_entropy(of_intents, torch.tensor(labels)) + cross_entropy(
                    of_tags.flatten(0, 1), pad_sequence(tags, True, -100).flatten()
                )
            loss.backward()
            optimiser.step()
            optimiser.zero_grad()

    return epoch


@torch.inference_mode()
def read(model, ids):
    intents, tags = model(pad_sequence([torch.tensor(each) for each in ids], True))
    return intents.softmax(1).topk(3), tags.argmax(2).tolist()


def prediction(model, tokenizer, rows, options):
    def read_all(most=None):
        ids = tokenizer([row["text"] for row in rows]).input_ids
        length = len if options.kind != "careful" else None
        for batch in batches_of(ids, PREDICTION_BATCH, length)[:most]:
            read(model, batch)

    return read_all


def seconds_of(work):
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def measurement(options, rows):
    """A function that returns utterances a second."""
    if options.model == "tiny":
        work = tiny_training(rows, batches_of, BATCH, INTENTS, TAGS)
    else:
        model = Joint(options.model, options.kind == "compiled").eval()
        tokenizer = transformers.AutoTokenizer.from_pretrained(options.model)
        if options.work == "latency":
            calls = [
                lambda row=row: read(model, [tokenizer(row["text"]).input_ids]) for row in rows
            ]
            for call in calls[:20]:
                call()
            return lambda: 1 / statistics.median(map(seconds_of, calls))
        work = (training if options.work == "train" else prediction)(
            model, tokenizer, rows, options
        )
    # Compiled layers meet each kind of batch before they are timed.
    work(None if options.kind == "compiled" else 2)
    return lambda: len(rows) / seconds_of(work)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("work", "model", "kind", "precision", "threads", "rows"):
        parser.add_argument(name)
    options = parser.parse_args()
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    torch.set_num_threads(int(options.threads))
    random.seed(1)
    measure = measurement(options, json.loads(Path(options.rows).read_text(encoding="utf-8")))
    for _ in sys.stdin:
        print(measure(), resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024, flush=True)


if __name__ == "__main__":
    main()
