#!/usr/bin/env bash
# A study on a real Slurm, with one task killed, one requeued and one cancelled. Its predictions must
# equal those of the same study run here.
#
#   tests/slurm/with_slurm.sh tests/slurm/study.sh
set -euo pipefail

program=$(realpath "$(dirname "$0")/../../build/release/bin/tailscope")
folder=$(mktemp -d -t 'slurm study.XXXXXX')
trap 'rm -rf "$folder"' EXIT
cd "$folder"
unset TAILSCOPE_WORKSPACE

fail() {
    echo "error: $1" >&2
    "$program" slurm status >&2
    tail -n 5 workspace.tailscope.slurm/grid/arrays/*.log >&2
    exit 1
}

await() {
    for _ in {1..1200}; do
        "$@" && return
        sleep 0.2
    done
    fail "Gave up waiting for: $*"
}

# A field of the run at that place in the study.
field() { "$program" --json slurm status | grep "\"$2\":" | sed -n "$1s/.*: \"\(.*\)\".*/\1/p"; }
is() { [[ $(field "$1" status) == "$2" ]]; }
checkpoints() { echo "workspace.tailscope.slurm/grid/models/$(field "$1" run).checkpoints"; }
is_training() { [[ -d $(checkpoints "$1") ]]; }
is_idle() { [[ -z $(squeue --noheader) ]]; }

cat >grid.yaml <<YAML
name: grid
dataset: sample
epochs: 12
seeds: [1, 2, 3, 4]
slurm: {partition: short, time: 20, memory: 1G, throttle: 2}
YAML
"$program" study grid.yaml --slurm
(($(squeue --noheader --format=%F | sort -u | wc -l) == 2)) || fail "Four runs should make two arrays."

await is_training 1
scancel --signal=KILL --batch "$(field 1 job)"
await is_training 2
sleep 1
requeued=$(field 2 job)
scontrol requeue "$requeued"
await is 2 queued
[[ -f $(checkpoints 2)/main.safetensors ]] || fail "The requeued task left no checkpoint."
# Slurm would wait two minutes. A node refuses a job that starts in the second in which it was ended.
scontrol update JobId="$requeued" StartTime=now+2
await is 2 finished
await is_training 4
"$program" slurm cancel
await is_idle

if "$program" slurm collect; then fail "Collecting should report the failed runs."; fi
is 1 failed || fail "The killed task should have failed."
is 2 collected || fail "The requeued task should have been collected."
is 4 failed || fail "The cancelled task should have failed."
"$program" slurm resubmit
"$program" slurm collect --wait

"$program" -w here.tailscope study grid.yaml >/dev/null
for place in 1 2 3 4; do
    run=$(field $place run)
    "$program" predictions "$run" >there.txt
    "$program" -w here.tailscope predictions "$run" >here.txt
    cmp there.txt here.txt || fail "Run $run differs from the local one."
done
echo "The four runs equal the local ones."
