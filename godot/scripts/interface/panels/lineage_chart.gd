class_name LineageChart
extends Plot
## A strip of a species' lines by size, and under it how far each gene has moved since the founders.

const STRIP: float = 10.0
const GAP: float = 5.0
const PITCH: float = 15.0
const TITLES_WIDTH: float = 78.0
const FIGURES_WIDTH: float = 38.0
## The change at each end of a gene's bar, until some gene passes it.
const LEAST_REACH: float = 0.5

## The largest first.
var lines: Array[WealdLineage] = []
## The selected animal's line, as a share of its species.
var own_share: float = 0.0
## The species' mean of each gene.
var means: Dictionary[String, float] = {}

var _own: WealdLineage
var _living: int = 0


func show_lines(own: WealdLineage, all: Array[WealdLineage]) -> void:
	_own = own
	lines = all
	_living = 0
	for line: WealdLineage in lines:
		_living += line.living
	means.clear()
	for line: WealdLineage in lines:
		var share: float = float(line.living) / _living
		if line.founder == own.founder:
			own_share = share
		for gene: String in line.genes:
			means[gene] = means.get(gene, 0.0) + line.genes[gene] * share
	queue_redraw()


func _draw() -> void:
	var left: float = 0.0
	for index: int in lines.size():
		var width: float = size.x * lines[index].living / _living
		var other: Color = Color(Palette.muted, 0.6 if index % 2 == 0 else 0.3)
		var is_own: bool = lines[index].founder == _own.founder
		draw_rect(Rect2(left, 0.0, maxf(width, 1.0), STRIP), Palette.accent if is_own else other)
		left += width
	var reach: float = LEAST_REACH
	for gene: String in means:
		reach = maxf(reach, maxf(absf(means[gene]), absf(_own.genes[gene])))
	var top: float = STRIP + GAP
	for gene: String in means:
		_draw_gene(gene, top, reach)
		top += PITCH


func _draw_gene(gene: String, top: float, reach: float) -> void:
	var track: Rect2 = Rect2(TITLES_WIDTH, top, size.x - TITLES_WIDTH - FIGURES_WIDTH, PITCH - 2.0)
	var middle: Vector2 = track.get_center()
	var across: float = track.size.x / 2.0 / reach
	draw_rect(track, Color(Palette.faint, 0.05))
	var bar: Rect2 = Rect2(middle.x, top, means[gene] * across, track.size.y)
	draw_rect(bar.abs(), Color(Palette.muted, 0.6))
	draw_line(Vector2(middle.x, top), Vector2(middle.x, track.end.y), Palette.text)
	draw_circle(middle + Vector2(_own.genes[gene] * across, 0.0), 3.0, Palette.accent)
	write(_titles().get(gene, gene), Vector2(0.0, middle.y), 0.0, Palette.text)
	var figure: String = Words.decimal("%.2f" % absf(means[gene]))
	write(
		("−" if means[gene] < 0.0 else "+") + figure, Vector2(size.x, middle.y), 1.0, Palette.muted
	)


func _titles() -> Dictionary[String, String]:
	return {
		"appetite": tr("appetite", "a gene"),
		"thirst": tr("thirst", "a gene"),
		"chewing": tr("chewing", "a gene"),
		"fear": tr("fear", "a gene"),
		"company": tr("company", "a gene"),
		"aggression": tr("aggression", "a gene"),
		"choosiness": tr("choosiness", "a gene"),
		"haste": tr("haste", "a gene"),
	}
