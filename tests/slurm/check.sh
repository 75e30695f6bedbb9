#!/usr/bin/env bash
# Called by `./run slurm`, as root. Starts a one-node Slurm on loopback, runs the example sweep on
# it, kills one task, reruns that one, and compares the merge with an unsharded run.
set -euo pipefail
root=$(readlink -f "$(dirname "$0")/../..")
work=$(mktemp -d)
daemons=()
trap 'kill "${daemons[@]}" 2>/dev/null; wait; rm -rf "$work"' EXIT
cd "$work"
export BANDITCHECK=$root/build/release/banditcheck SLURM_CONF=$work/slurm.conf

cat >slurm.conf <<CONF
ClusterName=check
SlurmctldHost=$(hostname -s)(127.0.0.1)
SlurmctldPort=16817
SlurmdPort=16818
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
SlurmUser=root
AuthType=auth/none
CredType=cred/none
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
SelectType=select/cons_tres
SlurmdParameters=config_overrides
StateSaveLocation=$work
SlurmdSpoolDir=$work
SlurmctldPidFile=$work/controller.pid
SlurmdPidFile=$work/node.pid
NodeName=$(hostname -s) NodeAddr=127.0.0.1 CPUs=2
PartitionName=main Nodes=ALL Default=YES State=UP
CONF
slurmctld -D >controller.log 2>&1 &
daemons+=($!)
slurmd -D >node.log 2>&1 &
daemons+=($!)

await() {
  local tries
  for ((tries = 0; tries < 1500; ++tries)); do
    "$@" && return
    sleep 0.2
  done
  tail -n 20 ./*.log >&2
  exit 1
}
node_is_idle() { [[ $(sinfo -h -o %T 2>/dev/null) == idle ]]; }
queue_is_empty() { [[ -z $(squeue -h) ]]; }

job=(--policy ucb1 --policy c-ucb --env poster-confounded --horizon 1e5 --runs 400)
await node_is_idle
array=$("$root/docs/examples/slurm_sweep.sh" out 4 "${job[@]}" | awk '/^Job/ {print $2}')
await test -e out/shard-1.json.part
scancel --signal=KILL --full "${array}_1"
await queue_is_empty
grep 'missing, of 4 shards: 1$' out/merge.log
test ! -e out/result.json

"$root/docs/examples/slurm_sweep.sh" out 4 "${job[@]}" | tee submitted
grep -q 'runs the shards 1\.$' submitted
await queue_is_empty
"$BANDITCHECK" simulate --json "${job[@]}" | cmp - out/result.json
echo "The merged result equals the unsharded one, byte for byte."
