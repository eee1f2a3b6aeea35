#!/usr/bin/env bash
# Imports 100,000 and a million rows, each with an intent and a slot. Arguments name the formats.
set -euo pipefail
# shellcheck source=tests/bench/measure.sh
source "$(dirname "${BASH_SOURCE[0]}")/measure.sh"

generate() {
    awk -v format="$1" -v rows="$2" 'BEGIN {
        if (format == "csv") print "text,intent,slots"
        for (i = 0; i < rows; i++) {
            city = "city" i % 5000
            text = "please book trip " i " for me to " city
            intent = "intent_" i % 150
            slots = "[{\"label\": \"city\", \"start\": " length(text) - length(city) \
                ", \"end\": " length(text) "}]"
            row = "{\"text\": \"" text "\", \"intent\": \"" intent "\", \"slots\": " slots "}"
            if (format == "jsonl") print row
            if (format == "json") print (i == 0 ? "[" : ",") row (i == rows - 1 ? "]" : "")
            if (format == "csv") {
                gsub(/"/, "\"\"", slots)
                print text "," intent ",\"" slots "\""
            }
            if (format == "conll") {
                gsub(/ /, "\tO\n", text)
                print "# intent = " intent "\n" text "\tB-city\n"
            }
        } }'
}

[[ $# -gt 0 ]] || set -- jsonl csv json conll
for format; do
    for rows in 100000 1000000; do
        generate "$format" "$rows" >"$folder/$rows.$format"
        measure import "$folder/$rows.$format" --name rows
        rm "$folder/$rows.$format" "$TAILSCOPE_WORKSPACE"*
    done
done
