#!/usr/bin/env bash
# Counts a log of the size in "Chasing the Tail": 15 million lines, of which 2 million are distinct.
set -euo pipefail
# shellcheck source=tests/bench/measure.sh
source "$(dirname "${BASH_SOURCE[0]}")/measure.sh"

"$tailscope" fetch hwu >/dev/null
"$tailscope" export hwu --format seq --split train --output "$folder/hwu" >/dev/null 2>&1

# Every utterance comes once, spread through the file; the other lines follow Zipf's law. The
# commonest are HWU's own, and the rest are those with a number added.
tr -d '"\134' <"$folder/hwu/seq.in" | awk 'BEGIN { srand(1); lines = 15000000; distinct = 2000000 }
    !seen[tolower($0)]++ { text[texts++] = $0 }
    END { for (i = 0; i < lines; i++) {
        rank = i % 15 < 2 ? fresh++ : int(exp(rand() * log(distinct))) - 1
        print text[rank % texts] (rank < texts ? "" : " w" rank) } }' >"$folder/lines.log"
measure enrich hwu --name lines --log "$folder/lines.log" --json
grep -A 2 '"log"' "$folder/result" | tr -d '\n' | tr -s ' '
echo

[[ ${1:-} == all ]] || exit 0
awk 'BEGIN { print "time,text" } { print 1700000000 + NR ",\"" $0 "\"" }' "$folder/lines.log" |
    gzip -1 >"$folder/table.csv.gz"
measure enrich hwu --name table --log "$folder/table.csv.gz"
awk '{ print "{\"time\": " 1700000000 + NR ", \"text\": \"" $0 "\"}" }' "$folder/lines.log" \
    >"$folder/objects.jsonl"
measure enrich hwu --name objects --log "$folder/objects.jsonl"
measure import "$folder/lines.log" --name traffic
measure review export traffic --output "$folder/sample.csv"
