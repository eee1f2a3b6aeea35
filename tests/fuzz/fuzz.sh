#!/usr/bin/env bash
# `./run fuzz NAME SECONDS` starts this. Inputs that it finds, and any that crash, stay in
# build/fuzz/corpus/NAME.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/../.."

name=$1
corpus=build/fuzz/corpus/$name
[[ -e build/fuzz/build.ninja ]] || cmake --preset fuzz >&2
cmake --build build/fuzz --target "${name}_fuzz" >&2
mkdir -p "$corpus"
exec "build/fuzz/bin/${name}_fuzz" -max_total_time="$2" -max_len=4096 -timeout=10 \
    -artifact_prefix="$corpus-" "$corpus" "tests/fuzz/seeds/$name"
