#!/usr/bin/env bash
# Prints the few-shot table of docs/results/dilution.md. Needs jq, and TAILSCOPE_DATA or a network.
set -euo pipefail
program=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)/build/release/bin/tailscope
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
cd "$folder"
"$program" fetch hwu >/dev/null

echo "Encoder, rows, remedy: the intents' mean recall, precision and F1, and overall accuracy"
for encoder in tiny sentence-transformers/all-MiniLM-L6-v2; do
    for run in "750 none" "max none" "max recommended"; do
        read -r size remedy <<<"$run"
        echo -n "$encoder, $size, $remedy: "
        for intent in play_radio email_query email_querycontact general_quirky transport_traffic; do
            "$program" train hwu --encoder "$encoder" --tune few-shot --symbol "$intent" \
                --size "$size" --remedy "$remedy" --json "$@" 2>/dev/null
        done | jq -sc 'map([(.symbol | .recall, .precision, .f1),
            .metrics.test.all.intent_accuracy]) | transpose | map(add / length * 1000 | round / 10)'
    done
done
