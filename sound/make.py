"""Makes every sound of the viewer, and prints its measures."""

import argparse
from pathlib import Path

import beds
import catalogue
import measures
import numpy as np
from PIL import Image, ImageDraw

TILE = (400, 200)
COLUMNS = 4


def draw_spectrograms() -> Image.Image:
    rows = -(-len(catalogue.NAMES) // COLUMNS)
    sheet = Image.new("L", (TILE[0] * COLUMNS, TILE[1] * rows))
    for index, name in enumerate(catalogue.NAMES):
        shades = np.interp(measures.spectrogram(catalogue.read(name))[::-1], [-85, -20], [0, 255])
        tile = Image.fromarray(shades.astype(np.uint8)).resize(TILE)
        ImageDraw.Draw(tile).text((4, 2), name, fill=255)
        sheet.paste(tile, (index % COLUMNS * TILE[0], index // COLUMNS * TILE[1]))
    return sheet


def main() -> None:
    parser = argparse.ArgumentParser(prog="cargo xtask sounds", description=__doc__)
    parser.add_argument("--spectrograms", type=Path, metavar="FILE", help="also draw them all in a PNG file")
    picture = parser.parse_args().spectrograms
    print(f"{'dB':<10}{'loudness':>9}{'peak':>9}{'click':>9}{'seam':>9}")
    for name in catalogue.NAMES:
        catalogue.write(name, catalogue.make(name))
        signal = catalogue.read(name)
        figures = [measures.loudness(signal), measures.peak(signal), measures.worst_click(signal)]
        if name in catalogue.BEDS:
            figures.append(measures.seam(signal, beds.OVERLAP_SECONDS))
        print(f"{name:<10}" + "".join(f"{figure:9.1f}" for figure in figures))
    if picture is not None:
        try:
            draw_spectrograms().save(picture, "PNG")
        except OSError as error:
            parser.error(f"cannot write {picture}: {error.strerror}")


if __name__ == "__main__":
    main()
