//! The coordinate system in a `.prj` file.

use super::Crs;
use super::definition::{Earth, METHODS, NAD_83, PARAMETERS, WGS_84};

impl Crs {
    /// It reads version 1 of WKT, which is what ESRI and GDAL write there.
    pub(crate) fn from_wkt(text: &str) -> Option<Self> {
        let text = text
            .to_lowercase()
            .replace(|letter: char| letter.is_whitespace() || "\"\u{feff}".contains(letter), "");
        // The plain values at the start of each node of some kind.
        let nodes = |kind: &str| -> Vec<Vec<&str>> {
            let insides = text.split(&format!(",{kind}[")).skip(1).collect::<Vec<_>>();
            insides
                .into_iter()
                .filter_map(|inside| Some(inside.split([']', '[']).next()?.split(',').collect()))
                .collect()
        };
        let number = |node: &Vec<&str>, place: usize| node.get(place)?.parse::<f64>().ok();
        let own_code =
            text.strip_suffix("]]").and_then(|text| text.rsplit_once(",authority[epsg,")?.1.parse().ok());
        if let Some(code) = own_code {
            return Some(Self::epsg(code));
        }
        let earth = match *nodes("datum").first()?.first()? {
            name if name.ends_with("wgs_1984") => Earth::Code(WGS_84),
            name if name.contains("north_american") && name.ends_with("1983") => Earth::Code(NAD_83),
            _ => nodes("spheroid")
                .first()
                .and_then(|node| Some(Earth::flattened(number(node, 1)?, number(node, 2)?)))?,
        };
        if text.starts_with("geogcs[") {
            return earth.in_degrees();
        }
        let projection = *nodes("projection").first()?.first()?;
        let (method, ..) = METHODS.iter().find(|(_, _, name)| projection.starts_with(name))?;
        let given = nodes("parameter");
        let parameters = PARAMETERS.iter().filter_map(|(name, _, spellings)| {
            Some((*name, number(given.iter().find(|node| spellings.contains(&node[0]))?, 1)?))
        });
        earth.projected(method, &parameters.collect::<Vec<_>>(), number(nodes("unit").last()?, 1)?)
    }
}
