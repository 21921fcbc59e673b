class_name ProblemLabel
extends Label
## Says what went wrong, and takes no room until something has.


## Returns whether [param problem] was empty, so that all is well.
func report(problem: String) -> bool:
	text = Words.full_sentence(problem)
	visible = not problem.is_empty()
	return problem.is_empty()
