#!/usr/bin/env bash
# Lets the planet settle on each seed, and then compares its future with and without each predator.
# Usage: removals.sh FOLDER SEED…     WEALD names the program. A seed takes about three core-minutes.
set -euo pipefail
folder=$1
shift
mkdir -p "$folder"

treatments=()
for predator in fox lynx wolf; do
    printf '[[schedule]]\ncull = { species = "%s", share = 1 }\n' "$predator" > "$folder/no-$predator.toml"
    treatments+=(--treatment "no-$predator=$folder/no-$predator.toml")
done

for seed in "$@"; do
    "${WEALD:-weald}" run --world planet --seed "$seed" --years 30 --save "$folder/$seed.weald"
    "${WEALD:-weald}" compare --load "$folder/$seed.weald" --seeds 1 --years 25 --out "$folder/$seed" "${treatments[@]}"
done
