use crate::tiffs::Tiff;
use crate::*;
use png::{BitDepth, ColorType};
use tiff::tags::CompressionMethod;

const COLOURS: [[u8; 4]; 4] = [[0, 90, 255, 255], [0, 100, 0, 255], [90, 220, 60, 255], [0; 4]];

pub fn picture(colours: ColorType, depth: BitDepth) -> Vec<u8> {
    let classes: Vec<u8> = (0..800).map(|cell| class(cell % 40, cell / 40)).collect();
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, 40, 20);
    encoder.set_color(colours);
    encoder.set_depth(depth);
    let samples = match colours {
        ColorType::Indexed => {
            encoder.set_palette(COLOURS.iter().flat_map(|colour| colour[..3].to_vec()).collect::<Vec<_>>());
            encoder.set_trns(COLOURS.map(|colour| colour[3]).to_vec());
            classes.chunks(4).map(|four| four.iter().fold(0, |byte, class| byte << 2 | class)).collect()
        }
        ColorType::Grayscale => {
            encoder.set_trns(vec![0, 3]);
            classes.iter().flat_map(|&class| [0, class]).collect()
        }
        _ => classes.iter().flat_map(|&class| COLOURS[usize::from(class)]).collect::<Vec<_>>(),
    };
    encoder.write_header().unwrap().write_image_data(&samples).unwrap();
    bytes
}

#[test]
fn a_tiff_gives_its_class_numbers_with_north_up_however_it_is_stored() {
    use CompressionMethod::{Deflate, LZW, None, PackBits};
    for (compression, is_south_up) in [(None, false), (LZW, false), (Deflate, true), (PackBits, true)] {
        let imported =
            Shelf::new().read("a.tif", Tiff { compression, is_south_up, ..Tiff::in_utm() }.bytes(), 8);
        assert_is_the_place(&imported.land, &format!("{compression:?}"));
        let place = imported.land.place().unwrap();
        assert_eq!(
            (place.crs.as_str(), place.corner, place.tile),
            ("EPSG:26912", [320_000.0, 4_130_000.0], [150.0, -150.0])
        );
    }
}

#[test]
fn a_picture_is_read_by_number_or_by_colour_or_as_a_painting() {
    let shelf = Shelf::new();
    let (paletted, coloured) =
        (picture(ColorType::Indexed, BitDepth::Two), picture(ColorType::Rgba, BitDepth::Eight));
    assert_is_the_place(&shelf.read("a.png", &paletted, 8).land, "a palette");
    assert_is_the_place(
        &shelf.read("a.png", picture(ColorType::Grayscale, BitDepth::Sixteen), 8).land,
        "greys",
    );
    for file in [paletted, coloured] {
        let mut import = shelf.import("a.png", file, 8);
        import.legend = Some("#005aff=water,#006400=forest,other=grass".parse().unwrap());
        assert_is_the_place(&import.read().unwrap().land, "colours");
        import.legend = None;
        let painted = import.read().unwrap().land;
        let corners = [(0, 0), (0, 3), (7, 0), (7, 3)].map(|(x, y)| painted.cover(x, y));
        assert_eq!(corners, [Cover::Water, Cover::Forest, Cover::Grass, Cover::Grass]);
    }
}

#[test]
fn an_ascii_grid_is_read_as_programs_write_it() {
    let (shelf, plain) = (Shelf::new(), the_place_in_ascii("xllcorner 100\nyllcorner 200\ncellsize 2.5"));
    let clean = shelf.read("a.asc", &plain, 8).land;
    assert_is_the_place(&clean, "ASCII");
    assert_eq!(clean.place().unwrap().corner, [100.0, 250.0]);
    for text in [
        format!("\u{feff}{}", plain.to_uppercase().replace('\n', "\r\n").replace(' ', "\t")),
        the_place_in_ascii("xllcenter 101,25\nyllcenter 201,25\ndx 2,5\ndy 2,5").replace("1 1", "1.0\n1"),
    ] {
        assert_eq!(shelf.read("a.txt", text, 8).land, clean);
    }
}

#[test]
fn a_tile_takes_the_class_that_covers_most_of_it_and_streams_can_be_kept() {
    // Each tile has a column of forest, a stream down its middle, and three columns of grass in two classes.
    let grid = ascii_grid("xllcorner 0\nyllcorner 0\ncellsize 30", (40, 40), |x, _| {
        [41.0, 71.0, 11.0, 52.0, 81.0][x as usize % 5]
    });
    let shelf = Shelf::new();
    let mut import = shelf.import("a.asc", grid, 8);
    import.legend = Some("NLCD".parse().unwrap());
    let imported = import.read().unwrap();
    assert!(
        (0..8).all(|x| imported.land.cover(x, x) == Cover::Grass) && imported.notes[0].contains("--streams")
    );
    import.keeps_streams = true;
    assert_eq!(import.read().unwrap().land.cover(3, 3), Cover::Shallows);
    (import.size, import.keeps_streams) = (80, false);
    let fine = import.read().unwrap().land;
    assert_eq!(
        [1, 2, 4, 5, 6].map(|x| fine.cover(x, 79)),
        [Cover::Forest, Cover::Grass, Cover::Water, Cover::Water, Cover::Grass]
    );
}
