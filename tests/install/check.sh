#!/usr/bin/env bash
# Installs the release build in a new folder, runs it there, and builds a program against it.
set -euo pipefail

root=$(realpath "$(dirname "$0")/../..")
read -r environment _ <"$root/build/release/.configured"
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
cd "$folder"
unset CXXFLAGS LDFLAGS TAILSCOPE_WORKSPACE
PATH=$environment/bin:$PATH

cmake --install "$root/build/release" --prefix prefix >/dev/null
prefix/bin/tailscope --version
prefix/bin/tailscope-gui --version
cmake -S "$root/tests/install" -B build -G Ninja -DCMAKE_CXX_COMPILER=g++ \
    -DCMAKE_PREFIX_PATH="$folder/prefix;$environment" >/dev/null
cmake --build build
[[ $(build/outside) == set_alarm ]]
prefix/bin/tailscope -w outside.tailscope show latest >/dev/null
echo "The installed programs and library work."
