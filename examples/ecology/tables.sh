#!/usr/bin/env bash
# Sweeps the experiments of docs/reference/ecology.md, in about fifteen core-minutes.
# Usage: tables.sh FOLDER [SWEEP OPTIONS]     WEALD names the program.
set -euo pipefail
folder=$1
shift
options=("$@")
wolf=species.wolf

sweep() {
    "${WEALD:-weald}" sweep --out "$folder/$1" "${@:2}" "${options[@]}"
}

without() {
    local name=$1 changes=()
    for change in "${@:2}"; do changes+=(--set "$change"); done
    sweep "without-$name" --seeds 1..2 --years 24 "${changes[@]}"
}

sweep size --seeds 1..8 --years 60 --vary map.size=24,48,96
sweep hunting --seeds 1..2 --years 24 --vary $wolf.hunting.escape=0.8,0.85,0.9 --vary $wolf.hunting.sense=12,18,24
without territories $wolf.pack.needs_territory=false
without dispersal $wolf.pack.dispersal=0
without vulnerability $wolf.hunting.vulnerable_factor=1 $wolf.hunting.healthy_factor=1
without healing $wolf.hunting.injury_fatal=1
without condition $wolf.hunting.plenty=0 $wolf.breeding.well_fed=0 species.deer.breeding.well_fed=0
without cover $wolf.hunting.cover_factor=1 $wolf.hunting.sense_in_cover=18
without weather climate.weather=0
without patrols $wolf.pack.attacks_trespassers=false
