#!/usr/bin/env bash
# Runs Tailscope, PyTorch and ONNX Runtime in turns, and prints their ratios. Takes --help. Use an
# idle machine.
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
# shellcheck source=packaging/environment.sh
source "$root/packaging/environment.sh"

"$root/run" build tailscope speed_bench
peers=$(ensure_environment "$root/packaging/environment-reference.yml" "about 2 GB")
ONNX_PYTHON=$(ensure_environment "$root/packaging/environment-onnx.yml" "about 300 MB")/bin/python
export ONNX_PYTHON
exec "$peers/bin/python" -B -s "$root/tests/bench/speed/main.py" "$@"
