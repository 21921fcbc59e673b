#!/usr/bin/env bash
# Runs the wilderness with tiers and in full detail, for the table in docs/reference/wilderness.md.
# Usage: tiers.sh FOLDER [SWEEP OPTIONS]     WEALD names the program. It takes about fifteen core-minutes.
set -euo pipefail
folder=$1
shift
options=("$@")

both() {
    local name=$1 size=$2 changes=()
    for change in "${@:3}"; do changes+=(--set "$change"); done
    for tiers in on off; do
        "${WEALD:-weald}" sweep --world wilderness --size "$size" --tiers $tiers --seeds 61..63 --years 20 \
            --out "$folder/$name-$size-$tiers" "${changes[@]}" "${options[@]}"
    done
}

for size in 128 192 256; do both usual $size; done
both poor-grass 128 grass.growth=9
both poor-grass 256 grass.growth=9
both hungry-wolves 128 species.wolf.body.upkeep=7
both short-lives 192 species.deer.life.old_months=72 species.wolf.life.old_months=60
both few-young 128 species.deer.breeding.litter=1.5 species.wolf.breeding.litter=5
both collapse 160 species.deer.body.upkeep=85 species.wolf.breeding.litter=6
