class_name Palette
extends RefCounted
## Every colour of the interface.

const PANEL: Color = Color("222921")
const TEXT: Color = Color("f4ecd6")
const MUTED: Color = Color("b4b5a0")
const ACCENT: Color = Color("ecc069")
const WARNING: Color = Color("f2916b")
## Rules, grid lines and the wash behind a control.
const FAINT: Color = Color(TEXT, 0.1)
const SHADE: Color = Color(0.04, 0.06, 0.04, 0.6)
## Okabe and Ito's colours for colour-blind readers, with white and violet for their black and dark
## blue, and then mint and plum. Each goes with a shape from [method Icons.marker], so colour is
## never the only cue.
const SERIES: Array[Color] = [
	Color("e69f00"),
	Color("56b4e9"),
	Color("f0e442"),
	Color("cc79a7"),
	Color("009e73"),
	Color("d55e00"),
	Color("ffffff"),
	Color("7a5cf0"),
	Color("88eeaa"),
	Color("9944aa"),
]


## The colour of the species, or of any other series, with this index.
static func series(index: int) -> Color:
	return SERIES[posmod(index, SERIES.size())]
