#!/usr/bin/env bash
# Times `findings` on 5,000 of HWU's rows with cached embeddings, and on 200,000 rows made from HWU.
set -euo pipefail
# shellcheck source=tests/bench/measure.sh
source "$(dirname "${BASH_SOURCE[0]}")/measure.sh"

"$tailscope" fetch hwu >/dev/null
"$tailscope" export hwu --format seq --split train --output "$folder/hwu" >/dev/null 2>&1
paste "$folder/hwu/seq.in" "$folder/hwu/label" | tr -d '"' >"$folder/rows"

for size in 5000 200000; do
    # A fifth of the rows are for training. A tenth of the answers are another row's intent.
    awk -F '\t' -v size="$size" -v folder="$folder" '{ text[NR] = $1; intent[NR] = $2 } END {
        srand(1); data = folder "/data.tsv"; answers = folder "/answers.tsv"
        print "text\tintent\tsplit" >data; print "text\tintent" >answers
        for (i = 0; i < size * 1.25; i++) {
            r = i % NR + 1; own = text[r] " w" i
            print own "\t" intent[r] "\t" (i < size ? "test" : "train") >data
            if (i < size) print own "\t" intent[rand() < 0.1 ? int(rand() * NR) + 1 : r] >answers
        } }' "$folder/rows"
    "$tailscope" import "$folder/data.tsv" --name "rows$size" >/dev/null 2>&1
    "$tailscope" score "rows$size" --predictions "$folder/answers.tsv" >/dev/null 2>&1
    encoder=tiny
    if ((size == 5000)); then
        encoder=sentence-transformers/all-MiniLM-L6-v2
        "$tailscope" findings latest --encoder "$encoder" >/dev/null 2>&1
    fi
    echo -n "$size rows, "
    measure findings latest --encoder "$encoder"
done
