#!/usr/bin/env bash
# Runs one `banditcheck simulate` as a Slurm job array, and then merges it into DIR/result.json.
#
#   slurm_sweep.sh DIR SHARDS SIMULATE_ARGUMENTS...
#
# The same command again submits only the shards that are missing or unfinished. DIR must be on a
# disk that all nodes see.
# Set BANDITCHECK if the program is not on PATH, and SBATCH_* for Slurm's own options.
set -euo pipefail
program=${BANDITCHECK:-banditcheck}

# Keeps a command's output only if it finished. Exit 3 still has a result, with runs cut short.
keep_output() {
  local file=$1 status=0
  "${@:2}" >"$file.part" || status=$?
  if ((status == 0 || status == 3)); then mv "$file.part" "$file"; fi
  return $status
}

# A shard must run again if its file is cut off, or if the time limit stopped its runs.
is_finished() {
  local file=$1 job=$2 complaints
  [[ -f $file ]] || return 1
  complaints=$("$program" merge "$file" 2>&1) || true
  [[ $complaints != *"$file is truncated"* ]] || return 1
  [[ $job != *--time-limit* ]] || ! grep -q '"exhausted": [1-9]' "$file"
}

# Whether an option is among these arguments. Those after -- are the program's.
has_option() {
  local word
  for word in "${@:2}"; do
    [[ $word != -- ]] || break
    [[ ${word%%=*} != "$1" ]] || return 0
  done
  return 1
}

case ${1:-} in
  --task)
    threads=(--threads "${SLURM_CPUS_PER_TASK:-1}")
    if has_option --threads "${@:4}"; then threads=(); fi
    keep_output "$2/shard-$SLURM_ARRAY_TASK_ID.json" "$program" simulate --json \
      --shard "$SLURM_ARRAY_TASK_ID/$3" "${threads[@]}" "${@:4}"
    ;;
  --merge)
    keep_output "$2/result.json" "$program" merge --json "$2"/shard-*.json
    ;;
  *)
    if (($# < 3)) || [[ ! $2 =~ ^[1-9][0-9]*$ ]]; then
      echo "usage: $0 DIR SHARDS SIMULATE_ARGUMENTS..." >&2
      exit 2
    fi
    if has_option --shard "${@:3}"; then
      echo "leave out --shard: each task is given its own" >&2
      exit 2
    fi
    mkdir -p "$1"
    job=$(printf '%q ' "${@:2}")
    if [[ -f $1/job && $(<"$1/job") != "$job" ]]; then
      echo "$1 holds the shards of another job: $(<"$1/job")" >&2
      exit 2
    fi
    echo "$job" >"$1/job"
    missing=() after=()
    for ((shard = 0; shard < $2; ++shard)); do
      is_finished "$1/shard-$shard.json" "$job" || missing+=("$shard")
    done
    if ((${#missing[@]} > 0)); then
      array=$(IFS=, && sbatch --parsable --array="${missing[*]}" --output="$1/shard-%a.log" "$0" --task "$@")
      after=(--dependency="afterany:${array%%;*}")
      echo "Job $array runs the shards ${missing[*]}."
    fi
    sbatch "${after[@]}" --output="$1/merge.log" "$0" --merge "$1"
    ;;
esac
