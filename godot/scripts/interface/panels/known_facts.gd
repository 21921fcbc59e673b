class_name KnownFacts
extends RefCounted
## What stays true of the inspected animal after the world has forgotten it.

## "" while it is not known.
var sex: String = ""
var growth: float = 1.0
## Negative while it is not known.
var age_months: float = -1.0
var mother: int = 0
var father: int = 0
var killer: int = 0
## What it died of, as closely as that is known.
var cause: String = ""


func learn(animal: WealdAnimal) -> void:
	if not animal.sex.is_empty():
		sex = animal.sex
		growth = animal.growth
	if not animal.motive.is_empty():
		mother = animal.mother
		father = animal.father
	if not animal.motive.is_empty() or animal.age_months > 0.0:
		age_months = animal.age_months
	if animal.killer != 0:
		killer = animal.killer
	if not animal.ailment.is_empty() or cause.is_empty() or animal.alive:
		cause = animal.ailment if animal.ailment else animal.cause
