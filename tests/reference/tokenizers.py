"""Compare token ids and offsets with those of the Transformers library's fast tokenizers.

Each model's tokenizer is read in three layouts: as published, as Transformers saves it, and from
the older files alone (vocab.txt, vocab.json with merges.txt, or a SentencePiece model).
"""

import json
import random
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from huggingface_hub import hf_hub_download
from huggingface_hub.errors import EntryNotFoundError
from transformers import AutoTokenizer, PreTrainedTokenizerFast, logging

from tests.reference import common

OLDER_FILES = {
    "bert": ["vocab.txt"],
    "distilbert": ["vocab.txt"],
    "roberta": ["vocab.json", "merges.txt"],
    "gpt2": ["vocab.json", "merges.txt"],
    "xlm-roberta": ["sentencepiece.bpe.model"],
    "albert": ["spiece.model"],
}

AWKWARD = [
    "",
    " ",
    "  two  spaces   and more  ",
    "tab\tline\nreturn\r\nend\r",
    "I'm sure they've said it's John's, we'LL see ''twas ``quoted'' '''",
    "1,000.50 at 9, 10:30pm, 3rd \u00bd \u00b2 \u2163 \u0663\u0664 $5 \u20ac6 \u00a37",
    "Caf\u00e9 cafe\u0301 \u00c5ngstr\u00f6m A\u030a \u212b e\u0301\u0323 a\u0323\u0301\u0328",
    "\u0130stanbul \u0131I Stra\u00dfe \u1e9e \u039f\u0394\u039f\u03a3 \u01c5",
    "\ufb01ne \ufb03 \u2122 \u2026 \u3231 \u337f \ufdfa \u00a8 \u00b4",
    "\uff26\uff55\uff4c\uff4c\u3000\uff76\uff9e\uff8a\uff9f \uff1c\uff53\uff1e",
    "東京タワーに行きたい。がぎぐ か\u3099 你好，世界 \U00020bb7\U0002b820\uf900",  # noqa: RUF001
    "안녕하세요 \u1112\u1161\u11ab สวัสดีครับ น้ำ नमस्ते क्षत्रिय مرحبًا שָׁלוֹם",
    "\U0001f600 \U0001f468\u200d\U0001f469\u200d\U0001f467 \U0001f1ef\U0001f1f5 1\ufe0f\u20e3",
    "no\u00a0break zero\u200bwidth soft\u00adhyphen \u202eturn \u2028\u2029\u0085\u1680\u180e",
    "\ufeffmark \x00null \x01\x1c\x7f \ufffd \ue000 \u0378 \U0010ffff",
    "\x01\x02control first",
    "\u0301mark first \u2581 \u2581own\u2581\u2581mark \u0120 \u0120x ##ing",
    "[CLS] a [MASK] b[SEP][SEP] [mask] [UNK] [PAD] [MASK",
    "<s> a <mask> b  <mask>c</s></s> <unk><pad> <MASK> \t<mask> <|endoftext|> x<|endoftext|>",
    "a" * 100 + " " + "b" * 101 + " " + "!?" * 70,
]


def awkward_texts(count: int) -> list[str]:
    """The list above, then seeded mixtures of its parts."""
    generator = random.Random(1)
    parts = sorted({*"".join(AWKWARD), *" ".join(AWKWARD[:-1]).split(" ")})
    parts += [" "] * (len(parts) // 5)
    return AWKWARD + [
        "".join(generator.choices(parts, k=generator.randint(1, 12))) for _ in range(count)
    ]


def every_code_point() -> list[str]:
    """Of the planes in use, each inside a word and before an accent."""
    codes = [*range(0xD800), *range(0xE000, 0x34000), *range(0xE0000, 0xE0200)]
    return [
        " ".join(f"a{chr(code)}\u0323b" for code in codes[start : start + 16])
        for start in range(0, len(codes), 16)
    ]


def gather(model: str, names: list[str], folder: Path) -> Path:
    folder.mkdir()
    for name in ["config.json", "tokenizer_config.json", *names]:
        shutil.copy(hf_hub_download(model, name), folder / name)
    return folder


def layouts(family: str, model: str, scratch: Path, quick: bool) -> Iterator[tuple]:
    """Each is a title, a folder, and the tokenizer that ours must agree with."""
    published = gather(model, ["tokenizer.json"], scratch / "published")
    # Transformers 5.9 builds ALBERT's tokenizer anew, without the table of characters that the
    # model was trained with. Its generic class follows the published file, as Tailscope does.
    loader = PreTrainedTokenizerFast if family == "albert" else AutoTokenizer
    reference = loader.from_pretrained(published)
    yield "published", published, reference

    if not quick:
        AutoTokenizer.from_pretrained(published).save_pretrained(scratch / "saved")
        yield "saved", scratch / "saved", AutoTokenizer.from_pretrained(scratch / "saved")

    try:
        older = gather(model, OLDER_FILES[family], scratch / "older")
    except EntryNotFoundError:
        if model == common.MODELS[family][0]:
            raise
        return
    # The published tokenizer.json is Transformers' own conversion of the SentencePiece model.
    is_sentencepiece = OLDER_FILES[family][0].endswith(".model")
    yield "older", older, reference if is_sentencepiece else AutoTokenizer.from_pretrained(older)


def cut(folder: Path, texts: list[str]) -> tuple[dict, list[list[int]]]:
    data = b"".join(b"%d\n%b" % (len(text), text) for text in map(str.encode, texts))
    command = [common.program("cut"), folder]
    output = subprocess.run(command, input=data, stdout=subprocess.PIPE, check=True).stdout
    about, *lines = output.splitlines()
    return json.loads(about), [list(map(int, line.split())) for line in lines]


def count_differences(folder: Path, reference, texts: list[str]) -> tuple[int, dict]:
    about, ours = cut(folder, texts)
    theirs = reference(texts, return_offsets_mapping=True)
    differences = 0
    for text, flat, ids, offsets in zip(
        texts, ours, theirs["input_ids"], theirs["offset_mapping"], strict=True
    ):
        found = list(zip(flat[::3], zip(flat[1::3], flat[2::3], strict=True), strict=True))
        found[:0] = [(piece, (0, 0)) for piece in about["opening"]]
        found += [(piece, (0, 0)) for piece in about["closing"]]
        expected = list(zip(ids, offsets, strict=True))
        if found != expected:
            differences += 1
            if differences <= 3:
                print(f"  {text!a}\n    only ours:   {[p for p in found if p not in expected][:6]}")
                print(f"    only theirs: {[p for p in expected if p not in found][:6]}")
    return differences, about


def main() -> int:
    parser = common.parser(__doc__)
    parser.add_argument("--only", default="", help="check the models whose name holds this")
    arguments = parser.parse_args()
    logging.set_verbosity_error()
    quick = arguments.quick
    utterances = [text for texts in common.corpora().values() for text in texts]
    utterances = utterances[:: 50 if quick else 1]
    awkward = awkward_texts(500 if quick else 5000)
    awkward += every_code_point()[:: 50 if quick else 1]
    print(f"{len(utterances):,} utterances and {len(awkward):,} awkward texts")

    failed = False
    for family, models in common.MODELS.items():
        for model in (name for name in models[: 1 if quick else None] if arguments.only in name):
            with tempfile.TemporaryDirectory() as scratch:
                for title, folder, reference in layouts(family, model, Path(scratch), quick):
                    plain, about = count_differences(folder, reference, utterances)
                    odd, _ = count_differences(folder, reference, awkward)
                    failed |= plain + odd > 0
                    print(
                        f"{model}, {title}: {plain} and {odd} differ; loads in "
                        f"{about['load']:.2f} s, {about['cut'] / len(utterances) * 1e6:.1f} "
                        "microseconds an utterance",
                        flush=True,
                    )
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
