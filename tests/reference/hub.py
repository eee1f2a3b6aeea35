"""Check that Tailscope and Python's huggingface_hub each use the cache that the other filled.

This copies blobs from the user's cache where it can, so a model is downloaded at most once.
"""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from huggingface_hub import hf_hub_download

from tests.reference import common

MODEL = common.MODELS["bert"][0]
FILES = [
    "config.json",
    "1_Pooling/config.json",
    "config_sentence_transformers.json",
    "tokenizer_config.json",
    "tokenizer.json",
    "model.safetensors",
]


def fetch(**variables: str) -> tuple[int, Path]:
    """The bytes that Tailscope had to download, and the model's folder."""
    command = [common.program("fetch"), MODEL]
    output = subprocess.check_output(command, env=os.environ | variables, text=True)
    size, folder = output.splitlines()
    return int(size), Path(folder)


def main() -> int:
    common.parser(__doc__).parse_args()
    theirs = {name: Path(hf_hub_download(MODEL, name)) for name in FILES}
    assert fetch(HF_HUB_OFFLINE="1") == (0, theirs["config.json"].parent)

    with tempfile.TemporaryDirectory() as cache:
        # All but the last 1,000 bytes of the weights, as a Python download that was cut off.
        weights = theirs["model.safetensors"]
        blobs = Path(cache, weights.parents[2].name, "blobs")
        blobs.mkdir(parents=True)
        partial = shutil.copy(weights, blobs / f"{weights.readlink().name}.incomplete")
        os.truncate(partial, weights.stat().st_size - 1000)

        size, folder = fetch(HF_HUB_CACHE=cache)
        assert size == 1000 + sum(theirs[name].stat().st_size for name in FILES[:-1])
        for name, path in theirs.items():
            ours = Path(hf_hub_download(MODEL, name, cache_dir=cache, local_files_only=True))
            assert ours == folder / name
            assert ours.readlink() == path.readlink()
            assert ours.read_bytes() == path.read_bytes()
    print(f"{MODEL}: each client reads the other's cache, and Tailscope resumes a download")
    return 0


if __name__ == "__main__":
    sys.exit(main())
