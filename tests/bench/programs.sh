#!/usr/bin/env bash
# Times the import and the scoring of SMCalFlow's validation set, from TAILSCOPE_DATA.
set -euo pipefail
# shellcheck source=tests/bench/measure.sh
source "$(dirname "${BASH_SOURCE[0]}")/measure.sh"

cp "${TAILSCOPE_DATA:?}"/smcalflow/valid.* "$folder"
measure import "$folder/valid.dataflow_dialogues.jsonl.zip" --name valid --split test
measure score valid --predictions "$folder/valid.predictions.jsonl.gz"
