use crate::formats::picture;
use crate::tiffs::Tiff;
use crate::*;
use png::{BitDepth, ColorType};
use tiff::tags::CompressionMethod;
use weald_raster::Legend;

const HEADER: &str = "xllcorner 0\nyllcorner 0\ncellsize 1";

#[test]
fn a_raster_that_cannot_be_used_is_refused_with_its_cause() {
    let (shelf, ascii, png) =
        (Shelf::new(), the_place_in_ascii(HEADER), picture(ColorType::Rgba, BitDepth::Eight));
    let mut huge_png = Vec::new();
    drop(png::Encoder::new(&mut huge_png, 100_000, 100_000).write_header());
    let cases: [(Vec<u8>, &str); 13] = [
        (Vec::new(), "empty"),
        (b"\xff\xd8\xff\xe0".into(), "not a GeoTIFF, a PNG or"),
        (Tiff::in_utm().bytes()[..100].into(), "cut short"),
        (Tiff { compression: CompressionMethod::ZSTD, ..Tiff::in_utm() }.bytes(), "its compression is ZSTD"),
        (Tiff { width: 4_000_000_000, ..Tiff::in_utm() }.bytes(), "damaged"),
        (png[..png.len() - 30].into(), "cut short"),
        (huge_png, "the limit is 16384 by 16384"),
        (ascii.replace("ncols 40", "ncols 16385").into(), "the limit is 16384 by 16384"),
        (ascii.replace("nrows 20", "nrows 21").into(), "cut short in row 21"),
        (ascii.replace("nrows 20", "nrows 19").into(), "line 26: there are more cells"),
        (ascii.replacen("2 2", "2 x", 1).into(), "line 7: \"x\" is not a number"),
        (ascii_grid(HEADER, (8, 8), |_, _| 0.5).into(), "whole numbers"),
        (
            ascii_grid(HEADER, (8, 8), |x, _| (x * x).into()).into(),
            "leaves out these classes: 4, 9, 16, 25, 36, 49.",
        ),
    ];
    for (file, cause) in cases {
        let refusal = shelf.import("bad", file, 8).read().unwrap_err().to_string();
        assert!(refusal.contains("bad: ") && refusal.contains(cause), "{cause}: {refusal}");
    }
}

#[test]
fn a_missing_or_mistaken_legend_says_what_is_needed() {
    let shelf = Shelf::new();
    let mut import = shelf.import("a.asc", ascii_grid(HEADER, (8, 8), |x, _| (10 + 10 * x).into()), 8);
    import.legend = None;
    assert!(import.read().unwrap_err().to_string().contains("fit `--legend worldcover`"));
    import.legend = Some("80=sea, ESA WorldCover".parse().unwrap());
    assert_eq!([0, 7].map(|x| import.read().unwrap().land.cover(x, 0)), [Cover::Forest, Cover::Sea]);
    for (legend, cause) in [
        ("1=lava", "the choices are: grass"),
        ("1=water,1=grass", "two grounds"),
        ("water=1", "no ground called"),
        ("corine", "neither"),
    ] {
        assert!(legend.parse::<Legend>().unwrap_err().to_string().contains(cause), "{legend}");
    }
}

#[test]
fn no_damaged_byte_causes_a_panic() {
    let shelf = Shelf::new();
    for sound in [Tiff::in_utm().bytes(), picture(ColorType::Indexed, BitDepth::Two)] {
        let mut refusals = 0;
        // The middle of the TIFF is its palette.
        for (place, flip) in (0..sound.len())
            .filter(|&place| place < 400 || place + 400 > sound.len())
            .flat_map(|place| [(place, 1), (place, 0xf0)])
        {
            let mut damaged = sound.clone();
            damaged[place] ^= flip;
            refusals += usize::from(shelf.import("damaged", damaged, 8).read().is_err());
        }
        assert!(refusals > 100, "{refusals}");
    }
}
