"""Compare hidden states, BERT's gradients and GPT-2's likelihoods with the Transformers library's.

Small random checkpoints, saved by Transformers, cover each family and each way of storing weights.
Without --quick, the real models follow.
"""

import subprocess
import sys
import tempfile
from pathlib import Path

import tokenizers
import torch
import transformers
from safetensors.torch import load_file

from tests.reference import common

TOLERANCE = 1e-4
TEXTS = [
    "play something by the rolling stones on the kitchen speaker",
    "Hi",
    "What's the weather in São Paulo at 7:45pm, and will I need an umbrella?",
    "明日の朝7時にアラームをかけて 👍",
    "and then some more " * 40,  # Beyond MPNet's last distance and ModernBERT's window.
]
REAL = [
    "sentence-transformers/all-MiniLM-L6-v2",
    "google-bert/bert-base-uncased",
    "distilbert/distilbert-base-uncased",
    "FacebookAI/roberta-base",
    "FacebookAI/xlm-roberta-base",
    "albert/albert-base-v2",
    "sentence-transformers/all-mpnet-base-v2",
    "ibm-granite/granite-embedding-small-english-r2",
    "openai-community/gpt2",
]
MODERN_IDS = {f"{name}_token_id": 1 for name in ("pad", "bos", "eos", "cls", "sep")}
SMALL = [
    ("bert", torch.float32, {}),
    ("bert", torch.float16, {"hidden_act": "relu"}),
    ("distilbert", torch.bfloat16, {}),
    ("roberta", torch.float32, {}),
    ("xlm-roberta", torch.float32, {}),
    ("albert", torch.float32, {"embedding_size": 20, "num_hidden_groups": 2}),
    ("mpnet", torch.float32, {}),
    ("modernbert", torch.float32, {"local_attention": 8, **MODERN_IDS}),
    ("gpt2", torch.float32, {"bos_token_id": 0, "eos_token_id": 0}),
]


def save_small(folder, family, dtype, settings):
    """In shards and with a task's head, whose tensors have a prefix."""
    torch.manual_seed(1)
    sizes = {"hidden_size": 36, "num_hidden_layers": 4, "num_attention_heads": 3, "vocab_size": 300}
    config = transformers.AutoConfig.for_model(family, **sizes, **settings)
    config.intermediate_size = config.hidden_dim = 50 if family != "gpt2" else None
    model = transformers.AutoModelForTokenClassification.from_config(config)
    for weights in model.parameters():
        weights.data += 0.15 * torch.randn_like(weights)
    model.to(dtype).save_pretrained(folder, max_shard_size="100KB")
    tokenizer = tokenizers.ByteLevelBPETokenizer()
    tokenizer.train_from_iterator(TEXTS, 300, show_progress=False, special_tokens=["<s>", "<pad>"])
    tokenizer.save(str(folder / "tokenizer.json"))


def gradient_pairs(model, ours):
    """Each of our tensors' gradients, with Transformers' laid out alike."""
    embeddings = model.embeddings
    yield ours["words"], embeddings.word_embeddings.weight.grad[ours["ids"].unique()]
    yield ours["model.positions"], embeddings.position_embeddings.weight.grad
    parts = {"model.norm": [embeddings.LayerNorm]}
    for number, layer in enumerate(model.encoder.layer):
        own = layer.attention.self
        parts |= {
            f"model.layer{number}.queries": [own.query, own.key, own.value],
            f"model.layer{number}.mix": [layer.attention.output.dense],
            f"model.layer{number}.first_norm": [layer.attention.output.LayerNorm],
            f"model.layer{number}.up": [layer.intermediate.dense],
            f"model.layer{number}.down": [layer.output.dense],
            f"model.layer{number}.second_norm": [layer.output.LayerNorm],
        }
    for name, modules in parts.items():
        yield ours[f"{name}.weight"], torch.cat([each.weight.grad for each in modules]).t()
        yield ours[f"{name}.bias"], torch.cat([each.bias.grad for each in modules])


def log_likelihood(model, ids):
    before = torch.cat([torch.tensor([model.config.bos_token_id]), ids[:-1]])
    scores = model(before[None]).last_hidden_state[0] @ model.wte.weight.t()
    return scores.log_softmax(1).gather(1, ids[:, None]).sum()


def errors_of(name, folder):
    """Against Transformers in double precision, so that the error is ours alone."""
    model = transformers.AutoModel.from_pretrained(name, dtype=torch.float64).eval()
    learns = model.config.model_type == "bert"
    (folder / "texts").write_text("\n".join(TEXTS), encoding="utf-8")
    command = [
        common.program("states"),
        name,
        folder / "texts",
        folder / "out",
        *(["gradients"] * learns),
    ]
    subprocess.run(command, check=True)
    ours = load_file(folder / "out")
    texts = ours["ids"].split(ours["starts"].diff().tolist())
    with torch.set_grad_enabled(learns):
        states = torch.cat([model(ids[None]).last_hidden_state[0] for ids in texts])
        # A few of GPT-2's states pass 250, where single precision itself is off by 1e-4.
        scale = states.abs().clamp_min(1) if "likelihoods" in ours else 1
        paths = ("default", "plain")
        errors = {path: ((ours[path] - states) / scale).abs().max() for path in paths}
        if "likelihoods" in ours:
            wanted = torch.stack([log_likelihood(model, ids) for ids in texts])
            errors["likelihoods"] = (ours["likelihoods"] / wanted - 1).abs().max()
    if learns:
        (states * torch.arange(states.numel()).sin().view_as(states)).sum().backward()
        pairs = gradient_pairs(model, ours)
        errors["gradients"] = max((got - wanted).norm() / wanted.norm() for got, wanted in pairs)
    return {what: error.item() for what, error in errors.items()}


def main():
    real = [] if common.parser(__doc__).parse_args().quick else REAL
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    passed = True
    for case in [*SMALL, *real]:
        with tempfile.TemporaryDirectory() as scratch:
            folder = Path(scratch)
            if case in SMALL:
                save_small(folder / "model", *case)
            errors = errors_of(folder / "model" if case in SMALL else case, folder)
        fits = all(error <= TOLERANCE for error in errors.values())
        passed &= fits
        title = f"random {case[0]}, {case[1]}" if case in SMALL else case
        figures = ", ".join(f"{what} {error:.1e}" for what, error in errors.items())
        print(f"{'ok  ' if fits else 'FAIL'} {title}: {figures}", flush=True)
    return 0 if passed else 1


if __name__ == "__main__":
    sys.exit(main())
