#!/usr/bin/env bash
# Runs a command beside a Slurm cluster of one node, in network and host-name namespaces of its own.
# It needs root, and installs Debian's packages if they are missing.
set -euo pipefail

if [[ -z ${TAILSCOPE_IN_NAMESPACE:-} ]]; then
    if ! type slurmctld slurmd sbatch munged ip >/dev/null 2>&1; then
        apt-get update -qq
        DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends \
            slurmctld slurmd slurm-client munge iproute2 >/dev/null
    fi
    TAILSCOPE_IN_NAMESPACE=1 exec unshare --net --uts "$0" "$@"
fi

ip link set lo up
ip address add 127.0.0.2/8 dev lo # With 127.0.0.1 alone, no name resolves.
hostname localhost

home=$(mktemp -d)
chmod 755 "$home"
daemons=()
stop() {
    local status=$?
    ((status == 0)) || tail -n 20 "$home"/*.log >&2
    scancel --me --signal=KILL --full 2>/dev/null || true
    kill "${daemons[@]}" 2>/dev/null || true
    wait
    rm -rf "$home"
}
trap stop EXIT

export SLURM_CONF=$home/slurm.conf
mkdir "$home/state" "$home/spool"
echo CgroupPlugin=cgroup/v1 >"$home/cgroup.conf"
cat >"$SLURM_CONF" <<CONF
ClusterName=test
SlurmctldHost=localhost
SlurmUser=root
AuthInfo=socket=$home/munge.socket
CommunicationParameters=NoInAddrAny,NoCtldInAddrAny
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=sched_interval=1,batch_sched_delay=0
SlurmdParameters=config_overrides
MaxArraySize=3
StateSaveLocation=$home/state
SlurmdSpoolDir=$home/spool
SlurmctldPidFile=$home/slurmctld.pid
SlurmdPidFile=$home/slurmd.pid
NodeName=localhost CPUs=2 RealMemory=4000
PartitionName=short Nodes=localhost Default=YES State=UP
CONF

(umask 077 && head -c 128 /dev/urandom >"$home/munge.key")
munged --foreground --force --key-file="$home/munge.key" --socket="$home/munge.socket" \
    --pid-file="$home/munge.pid" --seed-file="$home/munge.seed" 2>"$home/munged.log" &
daemons+=($!)
for _ in {1..100}; do [[ -S $home/munge.socket ]] || sleep 0.1; done
slurmctld -D 2>"$home/slurmctld.log" &
daemons+=($!)
slurmd -D 2>"$home/slurmd.log" &
daemons+=($!)
for _ in {1..120}; do
    [[ $(sinfo --noheader --format=%T 2>/dev/null) != idle ]] || break
    sleep 0.5
done

"$@"
