#!/usr/bin/env bash
# python.sh NAME [ARGUMENTS] runs tests/bench/NAME.py, with scikit-learn at hand. Each takes --help.
# Use an idle machine.
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
# shellcheck source=packaging/environment.sh
source "$root/packaging/environment.sh"

"$root/run" build tailscope
peers=$(ensure_environment "$root/packaging/environment-reference.yml" "about 2 GB")
exec "$peers/bin/python" -B -s "$root/tests/bench/$1.py" "${@:2}"
