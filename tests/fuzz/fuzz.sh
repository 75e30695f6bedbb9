#!/usr/bin/env bash
# Called by `./run fuzz [SECONDS [READER...]]`. Inputs that cause a fault stay in build/fuzz.
set -euo pipefail
root=$(readlink -f "$(dirname "$0")/../..")
seconds=${1:-300}
readers=("${@:2}")
((${#readers[@]} > 0)) ||
  readers=(number name environment trace log network dagitty dot reply shard formula policy)

write_seeds() {
  local seed number=0
  for seed in "$@"; do
    number=$((number + 1))
    printf '%s' "$seed" >"seed-$number"
  done
}

for reader in "${readers[@]}"; do
  mkdir -p "$root/build/fuzz/corpus/$reader"
  cd "$root/build/fuzz/corpus/$reader"
  case $reader in
    number) write_seeds 1_000 -2.5e-3 2/3 ;;
    name) write_seeds ucb:scale=1e300,clock=round,unseen=first hac-ucb:slack=1/2,explore=2 corral \
      constant:action=1 @needle:actions=3,gap=1/8,decoy=0 @misled:epsilon=1,guess=exact \
      @simpson:contexts=3 @masked @separate @poster-benign @poster-confounded ;;
    environment)
      cp "$root"/tests/data/environments/*.json .
      write_seeds '{"marginals": [[1e-400, 1]], "guess": [[0.5, 0.5]], "format": 1,
        "rewards": [[0, {"values": [0, 0.5], "probabilities": [0.5, "1/2"]}]]}' ;;
    trace | log) write_seeds "$(head -20 "$root/tests/data/traces/mabwiser-ucb1.csv")" \
      $'Title\nrun;action;context;reward\n"a";0;low;0,5\nb;1.0;\'=high;True\n' \
      '{"action": 1, "context": "low", "reward": true}' $'1:0:0.5 2 \'tag|user a:1 b=c\n' \
      $'shared | u\n| a\n0:-1:0.5 | b\n\n' \
      '{"_label_cost": -1, "_label_Action": 1, "_labelIndex": 0, "a": [1], "c": {"_multi": [{}]},'\
' "Timestamp": "2024-02-29T10:00:00.25+01:00"}'
      gzip -n <seed-2 >seed-gzip ;;
    network) cp "$root/docs/examples/garden.bif" . ;;
    dagitty)
      cp "$root/docs/examples/garden.txt" .
      write_seeds '[a][b|a]' $'a E\nb O\n\na b' "g <- dagitty('dag { a -> b }')" \
        $'Graph Nodes:\na;(b)\n\nGraph Edges:\n1. a --> b' \
        'graph [ directed 1 node [ id 0 label "a" ] node [ id 1 ] edge [ source 0 target 1 ] ]' ;;
    dot) write_seeds 'strict digraph "g" { edge [dir=both]; a:n -> subgraph s {b, "c" + "\"d"} [dir=back]
      /* */ U [label=<<b>x</b>>, observed="no"]; rankdir=LR; U -> {a b} }' ;;
    reply) write_seeds '{"action": 1, "note": [null, 2.5e1]}' ;;
    formula) write_seeds '2 <= K < 4 ? -T^-.5 : min(1e3, 1/epsilon)' 'sum_a(gap > 0 && kl(mean, 1/2)**2)' ;;
    policy) cp "$root"/checks/policies/catalogue/*.json . ;;
    shard) cp "$root"/tests/data/stored/result-*.json . ;;
  esac
  BANDITCHECK_FUZZ=$reader "$root/build/fuzz/tests/fuzz_readers" . -max_total_time="$seconds" \
    -timeout=120 -rss_limit_mb=4096 -verbosity=0 -print_final_stats=1 \
    -artifact_prefix="$root/build/fuzz/$reader-"
done
