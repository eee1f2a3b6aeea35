#!/usr/bin/env bash
# Usage: check.sh TEST_SET PREDICTIONS. Reads gate.yml and baseline.jsonl from this folder.
set -euo pipefail
here=$(dirname "$0")
TAILSCOPE_WORKSPACE=$(mktemp -d)/ci.tailscope
export TAILSCOPE_WORKSPACE

tailscope import "$1" --name nlu --split test
tailscope score nlu --predictions "$2"
tailscope predictions latest --output new-baseline.jsonl
tailscope report --baseline "$here/baseline.jsonl" --output report.html
tailscope gate latest --baseline "$here/baseline.jsonl" --config "$here/gate.yml" \
    --junit gate.xml --markdown gate.md
