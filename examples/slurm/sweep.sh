#!/bin/sh
# Runs a sweep as a Slurm job array, and merges it when every shard has finished:
#
#   examples/slurm/sweep.sh SHARDS FOLDER --seeds 1..12 --years 443
#
# With --treatment among the options, it runs `weald compare` in the same way.
#
# `weald` must be on the path, and FOLDER on a file system that all nodes share. Slurm's own variables,
# such as SBATCH_PARTITION and SBATCH_TIMELIMIT, apply. After a time-out, run the same command again.
set -eu

if [ $# -lt 3 ]; then
    echo "usage: $0 SHARDS FOLDER [options of weald sweep or weald compare]" >&2
    exit 2
fi
shards=$1 folder=$2
shift 2
mkdir -p "$folder/logs"
command=sweep
for option; do
    case $option in --treatment | --treatment=*) command=compare ;; esac
done

array=$(sbatch --parsable --job-name=weald-sweep --array="1-$shards" --cpus-per-task="${CPUS:-1}" \
    --output="$folder/logs/shard-%a.log" /dev/stdin "$command" --out "$folder" "$@" <<'JOB'
#!/bin/sh
exec weald "$@" --shard "$SLURM_ARRAY_TASK_ID/$SLURM_ARRAY_TASK_COUNT" --threads "$SLURM_CPUS_PER_TASK"
JOB
)

# With several clusters, sbatch prints "ID;CLUSTER".
sbatch --job-name=weald-merge --dependency="afterok:${array%%;*}" --kill-on-invalid-dep=yes \
    --output="$folder/logs/merge.log" /dev/stdin "$folder" <<'JOB'
#!/bin/sh
exec weald merge "$1"
JOB
