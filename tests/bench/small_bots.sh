#!/usr/bin/env bash
# Prints the tables of docs/results/small-bots.md. Takes --help. Use an idle machine.
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
# shellcheck source=packaging/environment.sh
source "$root/packaging/environment.sh"

"$root/run" build tailscope
peers=$(ensure_environment "$root/packaging/environment-reference.yml" "about 2 GB")
exec "$peers/bin/python" -B -s "$root/tests/bench/small_bots.py" "$@"
