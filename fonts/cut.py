"""Cuts the fonts that fill the gaps in Nunito and Fraunces. README.md beside it says how to run it."""

import json
import sys
from itertools import groupby
from pathlib import Path

from fontTools.subset import Options, Subsetter
from fontTools.ttLib import TTFont

FETCHED = Path(__file__).resolve().parent / "fallback"
PACKED = FETCHED.parents[1] / "godot" / "interface" / "fonts"

# Latin, Greek and Cyrillic with their accents, and common punctuation and currency signs.
EUROPEAN = {*range(0x20, 0x530), *range(0x1E00, 0x2000), *range(0x2010, 0x2040), *range(0x20A0, 0x20C0)}
HANGUL = {*range(0x1100, 0x1200), *range(0x3130, 0x3190), *range(0xAC00, 0xD7B0)}
PRIVATE_USE = set(range(0xE000, 0xF900))
SCRIPTS = """Arabic Armenian Bengali CanadianAboriginal Cherokee Devanagari Ethiopic Georgian Gujarati
Gurmukhi Hebrew Kannada Khmer Lao Malayalam Myanmar Oriya Sinhala Tamil Telugu Thaana Thai Tifinagh"""


def characters(font: Path) -> set[int]:
    return set(TTFont(font, fontNumber=0).getBestCmap())


def cut(source: Path, wanted: set[int], like: Path, out: Path) -> None:
    """Godot spaces lines by the tallest of a font's fallbacks, so the cut gets the height of `like`."""
    font, model = TTFont(source, fontNumber=0, recalcTimestamp=False), TTFont(like)
    subsetter = Subsetter(Options(hinting=False, name_IDs=["*"]))
    subsetter.populate(unicodes=wanted)
    subsetter.subset(font)
    scale = font["head"].unitsPerEm / model["head"].unitsPerEm
    ascent, descent = int(model["hhea"].ascent * scale), int(model["hhea"].descent * scale)
    font["hhea"].ascent = font["OS/2"].sTypoAscender = ascent
    font["hhea"].descent = font["OS/2"].sTypoDescender = descent
    font.flavor = "woff2"
    font.save(out)


def runs(codes: set[int]) -> list[list[int]]:
    """The first and the last of each unbroken run."""
    groups = groupby(enumerate(sorted(codes)), lambda pair: pair[1] - pair[0])
    return [[run[0], run[-1]] for run in ([code for _, code in group] for _, group in groups)]


def main(sources: Path) -> None:
    def find(name: str) -> Path:
        return next(sources.rglob(name))

    nunito, fraunces = PACKED / "nunito.ttf", PACKED / "fraunces.ttf"
    cut(find("NotoSans-Regular.ttf"), EUROPEAN - characters(nunito), nunito, PACKED / "noto-sans.woff2")
    cut(find("NotoSerif-Bold.ttf"), EUROPEAN - characters(fraunces), fraunces, PACKED / "noto-serif.woff2")

    fallbacks = {script.lower(): find(f"NotoSans{script}-Regular.ttf") for script in SCRIPTS.split()}
    fallbacks["emoji"] = find("noto-emoji-emoji-400-normal.woff2")
    fallbacks["hangul"] = fallbacks["han-kana"] = find("wqy-microhei.ttc")
    claimed, index = EUROPEAN | PRIVATE_USE | set(range(0x20)), {}
    for name, source in fallbacks.items():
        has = characters(source) & HANGUL if name == "hangul" else characters(source)
        # A script keeps the joiners and marks that it shares with others, since shaping needs them.
        cut(source, has - claimed if name == "han-kana" else has, fraunces, FETCHED / f"{name}.woff2")
        index[f"{name}.woff2"] = runs(has - claimed)
        claimed |= has
    (PACKED / "fetched.json").write_text(json.dumps(index, separators=(",", ":")) + "\n", newline="\n")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
