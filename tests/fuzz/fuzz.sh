#!/usr/bin/env bash
# `./run fuzz NAME SECONDS` starts this. Inputs that it finds, and any that crash, stay in
# build/corpus/NAME.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/../.."

name=$1
corpus=build/corpus/$name
if [[ ! -d tests/fuzz/seeds/$name ]]; then
    echo "There is no target $name. The targets are: $(cd tests/fuzz/seeds && echo ./* | tr -d ./)" >&2
    exit 2
fi
# The readers of formats share one program, which goes by the name that it is started under.
program=formats_fuzz
[[ ! -e tests/fuzz/${name}_fuzz.cpp ]] || program=${name}_fuzz
mkdir -p "$corpus"
flock build/quick/.lock cmake --build build/quick --target "$program" >&2
[[ $program == "${name}_fuzz" ]] || ln -sf "$program" "build/quick/bin/${name}_fuzz"
seeds=tests/fuzz/seeds/$name
[[ $name != detect ]] || seeds=tests/fuzz/seeds
exec "build/quick/bin/${name}_fuzz" -max_total_time="$2" -seed=1 -max_len=4096 -timeout=10 \
    -artifact_prefix="$corpus-" "$corpus" "$seeds"
