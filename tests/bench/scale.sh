#!/usr/bin/env bash
# Times `audit` on HWU, and on a million distinct rows made from its training set.
set -euo pipefail
# shellcheck source=tests/bench/measure.sh
source "$(dirname "${BASH_SOURCE[0]}")/measure.sh"

"$tailscope" fetch hwu >/dev/null
measure audit hwu

"$tailscope" export hwu --format seq --split train --output "$folder/hwu" >/dev/null 2>&1
paste "$folder/hwu/seq.in" "$folder/hwu/label" | tr -d '"' >"$folder/rows"
awk -F '\t' 'BEGIN { srand(1); print "text\tintent" } { text[NR] = $1; intent[NR] = $2 }
    END { for (i = 0; i < 1000000; i++) { r = i % NR + 1
        print text[r] " w" int(rand() * 200000) "\t" intent[r] } }' "$folder/rows" >"$folder/big.tsv"
measure import "$folder/big.tsv" --name million
measure audit million
