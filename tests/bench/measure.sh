# shellcheck shell=bash
# Gives a benchmark script a scratch workspace and a way to time the command line.

tailscope=$(dirname "${BASH_SOURCE[0]}")/../../build/release/bin/tailscope
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
export TAILSCOPE_WORKSPACE=$folder/bench.tailscope

# Runs a command into $folder/result, and prints its time, the processor time in that, and its
# peak memory.
measure() {
    local start peak=0 ticks=0 now
    start=$(date +%s%3N)
    "$tailscope" "$@" >"$folder/result" 2>/dev/null &
    while now=$(awk '/^VmHWM/ { print int($2 / 1024) }' "/proc/$!/status" 2>/dev/null) &&
        [[ -n $now ]]; do
        peak=$now
        now=$(awk '{ print $14 + $15 }' "/proc/$!/stat" 2>/dev/null) && ticks=${now:-$ticks}
        sleep 0.05
    done
    wait $!
    echo "${*//$folder\//}: $(($(date +%s%3N) - start)) ms" \
        "($((ticks * 1000 / $(getconf CLK_TCK))) on the processor), $peak MB"
}
