#!/usr/bin/env bash
# Retakes every picture in docs/images. The report's needs Chromium; set BROWSER to its name.
set -euo pipefail

root=$(realpath "$(dirname "$0")/../..")
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
cd "$folder"
unset TAILSCOPE_WORKSPACE

"$root/run" build tailscope screenshots
"$root/build/release/bin/screenshots"

"$root/run" fetch sample >/dev/null
"$root/run" train sample >/dev/null
"$root/run" report --output report.html
"${BROWSER:-chromium}" --headless --no-sandbox --hide-scrollbars --user-data-dir="$folder" \
    --window-size=1000,780 --screenshot="$root/docs/images/report.png" report.html
