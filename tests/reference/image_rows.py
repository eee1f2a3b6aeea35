"""Turn a folder of images, laid out as DOMAIN/LABEL/FILE, into rows of frozen ResNet-18 features.

A tenth of each domain is dev, chosen by the files' names. With no folder, it checks itself on
made-up images.
"""

import json
import subprocess
import sys
import tempfile
import zlib
from pathlib import Path

import numpy as np
import torch
from huggingface_hub import hf_hub_download
from PIL import Image, ImageOps
from safetensors.torch import load_file
from torch.nn import functional

from tests.reference import common

MODEL = "timm/resnet18.a1_in1k"
BATCH = 16


def pixels_of(path: Path) -> torch.Tensor:
    """At ImageNet's size, mean and deviation."""
    image = ImageOps.fit(Image.open(path).convert("RGB"), (224, 224))
    pixels = torch.from_numpy(np.array(image)) / 255
    return (pixels - torch.tensor([0.485, 0.456, 0.406])) / torch.tensor([0.229, 0.224, 0.225])


def features_of(images: torch.Tensor, weights: dict[str, torch.Tensor]) -> torch.Tensor:
    """ResNet-18 (He et al. 2016), up to its average pool."""

    def layer(maps: torch.Tensor, conv: str, norm: str, stride: int) -> torch.Tensor:
        kernel = weights[f"{conv}.weight"]
        maps = functional.conv2d(maps, kernel, stride=stride, padding=kernel.shape[-1] // 2)
        parts = ("running_mean", "running_var", "weight", "bias")
        return functional.batch_norm(maps, *(weights[f"{norm}.{part}"] for part in parts))

    maps = functional.max_pool2d(layer(images, "conv1", "bn1", 2).relu(), 3, 2, 1)
    for block in (f"layer{stage}.{at}." for stage in range(1, 5) for at in range(2)):
        stride = 2 if block + "downsample.0.weight" in weights else 1
        inner = layer(maps, block + "conv1", block + "bn1", stride).relu()
        if stride == 2:
            maps = layer(maps, block + "downsample.0", block + "downsample.1", stride)
        maps = (maps + layer(inner, block + "conv2", block + "bn2", 1)).relu()
    return maps.mean((2, 3))


def write_rows(folder: Path, output: Path) -> None:
    known = Image.registered_extensions()
    files = sorted(path for path in folder.glob("*/*/*") if path.suffix.lower() in known)
    if not files:
        sys.exit(f"error: {folder} has no images laid out as DOMAIN/LABEL/FILE.")
    weights = load_file(hf_hub_download(MODEL, "model.safetensors"))
    with output.open("w", encoding="utf-8") as rows, torch.inference_mode():
        for first in range(0, len(files), BATCH):
            batch = files[first : first + BATCH]
            images = torch.stack([pixels_of(path) for path in batch]).permute(0, 3, 1, 2)
            for path, vector in zip(batch, features_of(images, weights).tolist(), strict=True):
                name = path.relative_to(folder).as_posix()
                row = {
                    "text": name,
                    "intent": path.parent.name,
                    "domain": path.parent.parent.name,
                    "split": "train" if zlib.crc32(name.encode()) % 10 else "dev",
                    "vector": [round(number, 4) for number in vector],
                }
                rows.write(json.dumps(row) + "\n")


def check(folder: Path) -> None:
    """Stripes and plain fields must be told apart in a colour that training never saw."""
    for colour in ("red", "green", "blue"):
        for label in ("plain", "striped"):
            (folder / colour / label).mkdir(parents=True)
            for width in range(3, 9):
                image = Image.new("RGB", (96, 96), colour)
                for left in range(0, 96, 2 * width) if label == "striped" else ():
                    image.paste("white", (left, 0, left + width, 96))
                image.save(folder / colour / label / f"{width}.png")
    write_rows(folder, folder / "rows.jsonl")
    for command in (
        "import rows.jsonl --name images",
        "train images --encoder vectors --domains domain --hold-out blue",
    ):
        words = [common.ROOT / "build/release/bin/tailscope", "--json", *command.split()]
        answer = subprocess.run(words, cwd=folder, check=True, capture_output=True).stdout
    scores = json.loads(answer)["metrics"]["test"]["all"]
    assert (scores["n"], scores["intent_accuracy"]) == (12, 1), scores
    print("Image features: all 12 images of the held-out colour are right.")


def main() -> None:
    parser = common.parser(__doc__)
    parser.add_argument("folder", nargs="?", type=Path)
    parser.add_argument("--output", type=Path, default=Path("images.jsonl"))
    options = parser.parse_args()
    if options.folder:
        write_rows(options.folder, options.output)
        return
    with tempfile.TemporaryDirectory() as scratch:
        check(Path(scratch))


if __name__ == "__main__":
    main()
