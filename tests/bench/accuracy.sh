#!/usr/bin/env bash
# Trains `tiny` with its default settings and prints test accuracy, time and peak memory.
# Usage: tests/bench/accuracy.sh [SEED...]
set -euo pipefail

tailscope=$(dirname "${BASH_SOURCE[0]}")/../../build/release/bin/tailscope
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
export TAILSCOPE_WORKSPACE=$folder/bench.tailscope

# Reads the high-water mark of a running process until it ends.
peak_megabytes() {
    local peak=0 now
    while now=$(awk '/^VmHWM/ { print int($2 / 1024) }' "/proc/$1/status" 2>/dev/null) &&
        [[ -n $now ]]; do
        peak=$now
        sleep 0.1
    done
    echo "$peak"
}

for corpus in sample snips hwu; do
    "$tailscope" fetch "$corpus" >/dev/null
    for seed in "${@:-1}"; do
        "$tailscope" train "$corpus" --seed "$seed" >"$folder/result" 2>/dev/null &
        peak=$(peak_megabytes $!)
        wait $!
        grep -E '^(Run|all|head|body|tail) ' "$folder/result"
        echo "peak $peak MB"
    done
done
