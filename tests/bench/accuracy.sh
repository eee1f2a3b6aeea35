#!/usr/bin/env bash
# Trains `tiny` with its default settings and prints test accuracy, time and peak memory.
# Usage: tests/bench/accuracy.sh [SEED...]
set -euo pipefail
# shellcheck source=tests/bench/measure.sh
source "$(dirname "${BASH_SOURCE[0]}")/measure.sh"

for corpus in snips top hwu; do
    "$tailscope" fetch "$corpus" >/dev/null
    for seed in "${@:-1}"; do
        measure train "$corpus" --seed "$seed"
        grep -E '^(all|head|body|tail) ' "$folder/result"
    done
done
