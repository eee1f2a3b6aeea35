"""Compare token ids and offsets with those of the Transformers library's fast tokenizers.

Each model's tokenizer is read in three layouts: as published, as Transformers saves it, and from
the older files alone (vocab.txt, vocab.json with merges.txt, or a SentencePiece model).
"""

import json
import random
import re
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
    # It also rebuilds MPNet's, with other offsets for the spaces before a <mask>.
    loader = PreTrainedTokenizerFast if family in {"albert", "mpnet"} else AutoTokenizer
    reference = loader.from_pretrained(published)
    yield "published", published, reference

    if not quick:
        AutoTokenizer.from_pretrained(published).save_pretrained(scratch / "saved")
        yield "saved", scratch / "saved", AutoTokenizer.from_pretrained(scratch / "saved")

    if family not in OLDER_FILES:
        return
    try:
        older = gather(model, OLDER_FILES[family], scratch / "older")
    except EntryNotFoundError:
        if model == common.MODELS[family][0]:
            raise
        return
    # The published tokenizer.json is Transformers' own conversion of the SentencePiece model.
    is_sentencepiece = OLDER_FILES[family][0].endswith(".model")
    yield "older", older, reference if is_sentencepiece else AutoTokenizer.from_pretrained(older)


def cut(folder: Path, texts: list[str]) -> tuple[dict, list[str]]:
    """What Tailscope says of the tokenizer, and for each text "ID BEGIN END " of every piece."""
    data = b"".join(b"%d\n%b" % (len(text), text) for text in map(str.encode, texts))
    command = [common.program("cut"), folder]
    output = subprocess.run(command, input=data, stdout=subprocess.PIPE, check=True).stdout
    first, *lines = output.decode().splitlines()
    about = json.loads(first)
    before, after = ("".join(f"{n} 0 0 " for n in about[end]) for end in ["opening", "closing"])
    return about, [before + line + after for line in lines]


def expected(reference, texts: list[str]) -> list[str]:
    result = reference(texts, return_offsets_mapping=True, return_attention_mask=False)
    return [
        "".join(f"{n} {begin} {end} " for n, (begin, end) in zip(ids, offsets, strict=True))
        for ids, offsets in zip(result["input_ids"], result["offset_mapping"], strict=True)
    ]


def check(title: str, folder: Path, texts: list[str], answers: list[str]) -> bool:
    about, found = cut(folder, texts)
    wrong = [row for row in zip(texts, found, answers, strict=True) if row[1] != row[2]]
    print(
        f"{title}: {len(wrong):,} of {len(texts):,} texts differ (processor time: "
        f"{about['load']:.2f} s to load, {about['cut'] / len(texts) * 1e6:.1f} us a text)",
        flush=True,
    )
    for text, ours, theirs in sorted(wrong, key=lambda row: len(row[0]))[:5]:
        print(f"  {text!a}\n    Tailscope:    {ours}\n    Transformers: {theirs}", flush=True)
    return not wrong


def check_model(family: str, model: str, texts: list[str], quick: bool) -> bool:
    passed = True
    answers: dict[str, list[str]] = {}  # By tokenizer, since most layouts load as the same one.
    with tempfile.TemporaryDirectory() as scratch:
        for layout, folder, reference in layouts(family, model, Path(scratch), quick):
            key = reference.backend_tokenizer.to_str()
            if key not in answers:
                answers[key] = expected(reference, texts)
            passed &= check(f"{model}, {layout}", folder, texts, answers[key])
            if layout == "published" and model == common.MODELS[family][0]:
                sweep = every_code_point()[:: 50 if quick else 1]
                passed &= check(f"{model}, code points", folder, sweep, expected(reference, sweep))
    return passed


def main() -> int:
    parser = common.parser(__doc__)
    parser.add_argument("--only", default="", help="check the models whose name matches this")
    arguments = parser.parse_args()
    logging.set_verbosity_error()
    quick = arguments.quick
    texts = [text for corpus in common.corpora().values() for text in corpus][:: 50 if quick else 1]
    texts += awkward_texts(500 if quick else 5000)
    results = [
        check_model(family, model, texts, quick)
        for family, models in common.MODELS.items()
        for model in models[: 1 if quick else None]
        if re.search(arguments.only, model)
    ]
    if not results:
        parser.error(f"No model matches '{arguments.only}'.")
    return int(not all(results))


if __name__ == "__main__":
    sys.exit(main())
