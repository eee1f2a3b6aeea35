"""The `tiny` network in PyTorch, with sparse tables and features that are made beforehand.

It leaves out the slot lexicon, the unknown-word noise and the tag lattice, all in its favour.
"""

from itertools import pairwise

import torch
from torch import nn
from torch.nn.functional import cross_entropy, dropout, layer_norm
from torch.nn.utils.rnn import pad_sequence

TABLE = 64
HIDDEN = 128


def runs_of(word, lengths):
    marked = f" {word} "
    return [marked[at : at + size] for size in lengths for at in range(len(marked) - size + 1)]


def summed(table, bags, sizes, drop=0.0):
    rows, sizes = torch.cat(bags), torch.cat(sizes)
    weights = dropout(torch.full(rows.shape, 0.3), drop)
    return table(rows, sizes.cumsum(0) - sizes, weights)


class Tiny(nn.Module):
    def __init__(self, pieces, grams, intents, tags):
        super().__init__()
        self.tables = nn.ModuleList(
            nn.EmbeddingBag(rows, TABLE, mode="sum", sparse=True) for rows in (pieces, grams)
        )
        self.phrases = nn.Conv1d(TABLE, HIDDEN, 3, padding=1)
        self.context = nn.Linear(HIDDEN, HIDDEN)
        self.blocks = nn.ModuleList(
            nn.Conv1d(HIDDEN, HIDDEN, 3, padding=reach, dilation=reach) for reach in (1, 2)
        )
        self.intents = nn.Linear(HIDDEN + TABLE, intents)
        self.tags = nn.Linear(HIDDEN, tags)

    def forward(self, pieces, piece_counts, grams, gram_counts, real):
        def convolve(layer, tokens):
            return layer((tokens * real[..., None]).transpose(1, 2)).transpose(1, 2).relu()

        words = torch.zeros(*real.shape, TABLE)
        words[real] = dropout(summed(self.tables[0], pieces, piece_counts), 0.15)
        phrases = convolve(self.phrases, words)
        maxima = (phrases * real[..., None]).amax(1)
        sentences = torch.cat([maxima, summed(self.tables[1], grams, gram_counts, 0.4)], 1)
        tokens = phrases + self.context(maxima)[:, None]
        for block in self.blocks:
            tokens = tokens + convolve(block, dropout(layer_norm(tokens, [HIDDEN]), 0.1))
        tokens = dropout(layer_norm(tokens[real], [HIDDEN]), 0.05)
        return self.intents(dropout(sentences, 0.3)), self.tags(tokens)


def tiny_training(rows, batches_of, batch_size, intents, tags):
    torch.sparse.check_sparse_tensor_invariants.disable()
    pieces, grams, lessons = {}, {}, []

    def numbered(index, bags):
        numbers = [index.setdefault(feature, len(index)) for bag in bags for feature in bag]
        return torch.tensor(numbers), torch.tensor([len(bag) for bag in bags])

    for row in rows:
        words = row["text"].lower().split()
        of_words = [[(word,), word.isdigit(), *runs_of(word, (3, 4))] for word in words]
        of_text = {*zip(words), *pairwise(words)}
        of_text.update(run for word in words for run in runs_of(word, (3, 4, 5)))
        features = (*numbered(pieces, of_words), *numbered(grams, [of_text]))
        lessons.append((*features, torch.tensor(row["tags"]), row["label"]))
    model = Tiny(len(pieces), len(grams), intents, tags)
    dense = [each for name, each in model.named_parameters() if not name.startswith("tables")]
    optimisers = [
        torch.optim.AdamW(dense, 3e-3, fused=True),
        torch.optim.Adagrad(model.tables.parameters(), 0.3),
    ]

    def epoch(most=None):
        for batch in batches_of(lessons, batch_size)[:most]:
            *features, gold_tags, labels = zip(*batch, strict=True)
            of_intents, of_tags = model(*features, pad_sequence(gold_tags, True, -1) >= 0)
            loss = cross_entropy(of_intents, torch.tensor(labels))
            (loss + cross_entropy(of_tags, torch.cat(gold_tags))).backward()
            for optimiser in optimisers:
                optimiser.step()
                optimiser.zero_grad()

    return epoch
