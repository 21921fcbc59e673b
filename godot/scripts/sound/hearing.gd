class_name Hearing
extends RefCounted
## How much of each sound suits one moment and one view. All are from 0 to 1.

## Above this speed only wind and water are left.
const FASTEST: float = 16.0
## From this zoom outward, nothing on the ground is near.
const ALOFT: float = 0.1

## 1 among the animals, and 0 from high above.
var nearness: float
## 1 at normal speed, and less the faster time runs.
var leisure: float
var wind: float
var rain: float
var birds: float
var insects: float
var howls: float


## [param shower] is how hard it rains.
func _init(calendar: WealdCalendar, zoom: float, speed: float, shower: float) -> void:
	var warmth: float = 0.5 - 0.5 * cos(TAU * (calendar.year_phase - 0.04))
	var spring: float = 0.5 + 0.5 * cos(TAU * (calendar.year_phase - 0.38))
	var night: float = float(calendar.night)
	nearness = smoothstep(ALOFT, 1.0, zoom)
	leisure = 1.0 / sqrt(maxf(speed, 1.0)) if speed <= FASTEST else 0.0
	wind = lerpf(0.75, 0.35, nearness) * lerpf(1.3, 0.8, warmth)
	rain = shower * lerpf(0.3, 0.9, nearness)
	var fair: float = nearness * leisure * (1.0 - shower)
	birds = fair * (1.0 - night) * lerpf(0.1, 1.0, spring)
	insects = fair * night * smoothstep(0.2, 0.7, warmth) * 0.5
	howls = leisure * lerpf(0.3, 1.0, night) * lerpf(1.0, 0.6, warmth)
