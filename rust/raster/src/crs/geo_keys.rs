//! The coordinate system in a GeoTIFF, which is a directory of numbered keys.

use super::Crs;
use super::definition::{Earth, METHODS, NAD_83, PARAMETERS, WGS_84, is_a_length, utm};
use std::collections::BTreeMap;

const MODEL: u16 = 1024;
const RASTER_TYPE: u16 = 1025;
const GEOGRAPHIC_SYSTEM: u16 = 2048;
const DATUM: u16 = 2050;
const ANGULAR_UNIT: u16 = 2054;
const ELLIPSOID: u16 = 2056;
const MAJOR_RADIUS: u16 = 2057;
const MINOR_RADIUS: u16 = 2058;
const INVERSE_FLATTENING: u16 = 2059;
const PROJECTED_SYSTEM: u16 = 3072;
const PROJECTION: u16 = 3074;
const METHOD: u16 = 3075;
const LINEAR_UNIT: u16 = 3076;
const LINEAR_UNIT_SIZE: u16 = 3077;

const PROJECTED: u16 = 1;
const GEOGRAPHIC: u16 = 2;
const CELL_IS_AN_AREA: u16 = 1;
const CELL_IS_A_POINT: u16 = 2;
const DEGREE: u16 = 9102;
const SPELT_OUT: u16 = 32767;
/// The tag that holds the keys' real numbers.
const IN_DOUBLES: u16 = 34736;
/// The metre, the foot and the US survey foot, each with its length.
const UNITS: [(u16, f64); 3] = [(9001, 1.0), (9002, 0.3048), (9003, 1200.0 / 3937.0)];
/// A datum's code is this much more than that of its geographic system.
const DATUM_OFFSET: u16 = 2000;

#[derive(Default)]
pub(crate) struct GeoKeys {
    codes: BTreeMap<u16, u16>,
    numbers: BTreeMap<u16, f64>,
}

impl GeoKeys {
    pub fn from_tags(directory: &[u16], doubles: &[f64]) -> Self {
        let mut keys = Self::default();
        for &[key, location, _, value] in directory.as_chunks().0.iter().skip(1) {
            match location {
                0 => keys.codes.extend([(key, value)]),
                IN_DOUBLES => {
                    keys.numbers.extend(doubles.get(usize::from(value)).map(|&number| (key, number)))
                }
                _ => {}
            }
        }
        keys
    }

    pub fn to_tags(&self) -> (Vec<u16>, Vec<f64>) {
        let codes = self.codes.iter().map(|(&key, &code)| [key, 0, 1, code]);
        let mut entries: Vec<_> = codes
            .chain((0..).zip(self.numbers.keys()).map(|(place, &key)| [key, IN_DOUBLES, 1, place]))
            .collect();
        entries.sort_unstable();
        entries.insert(0, [1, 1, 0, entries.len() as u16]);
        (entries.concat(), self.numbers.values().copied().collect())
    }

    /// Whether a raster's coordinates are those of its cells' centres, and not of their corners.
    pub fn locates_centres(&self) -> bool {
        self.code(RASTER_TYPE) == Some(CELL_IS_A_POINT)
    }

    /// `None` if they name none, or one that Weald does not know.
    pub fn crs(&self) -> Option<Crs> {
        if self.code(MODEL) == Some(GEOGRAPHIC) {
            return self.earth().in_degrees();
        }
        if let Some(code) = self.code(PROJECTED_SYSTEM) {
            return Some(Crs::epsg(code));
        }
        let unit =
            UNITS.iter().find(|(code, _)| self.code(LINEAR_UNIT) == Some(*code)).map(|(_, length)| length);
        let unit = *unit.or(self.numbers.get(&LINEAR_UNIT_SIZE)).unwrap_or(&1.0);
        if let Some(code @ (16001..=16060 | 16101..=16160)) = self.code(PROJECTION) {
            return self.earth().projected("tmerc", &utm(code % 100, code > 16100), unit);
        }
        let (method, ..) = METHODS.iter().find(|(_, code, _)| self.code(METHOD) == Some(*code))?;
        let parameters = PARAMETERS
            .iter()
            .filter_map(|(name, keys, _)| Some((*name, *keys.iter().find_map(|key| self.numbers.get(key))?)));
        self.earth().projected(method, &parameters.collect::<Vec<_>>(), unit)
    }

    fn code(&self, key: u16) -> Option<u16> {
        self.codes.get(&key).copied().filter(|&code| code != 0 && code != SPELT_OUT)
    }

    fn earth(&self) -> Earth {
        let of_datum =
            self.code(DATUM).filter(|code| (6200..7000).contains(code)).map(|code| code - DATUM_OFFSET);
        let radii =
            [MAJOR_RADIUS, MINOR_RADIUS, INVERSE_FLATTENING].map(|key| self.numbers.get(&key).copied());
        match (self.code(GEOGRAPHIC_SYSTEM).or(of_datum), radii) {
            (Some(code), _) => Earth::Code(code),
            (None, [Some(major), Some(minor), _]) => Earth::Radii(major, minor),
            (None, [Some(major), _, Some(flattening)]) => Earth::flattened(major, flattening),
            _ => Earth::Code(WGS_84),
        }
    }

    /// `None` for a system that GeoTIFF's keys cannot describe, as far as Weald knows them.
    pub fn of(crs: &Crs) -> Option<Self> {
        let (model, system) =
            if crs.is_in_degrees() { (GEOGRAPHIC, GEOGRAPHIC_SYSTEM) } else { (PROJECTED, PROJECTED_SYSTEM) };
        let mut keys = Self::default();
        keys.codes.extend([
            (MODEL, model),
            (RASTER_TYPE, CELL_IS_AN_AREA),
            (system, crs.code().unwrap_or(SPELT_OUT)),
        ]);
        if crs.code().is_some() {
            return Some(keys);
        }
        let words = crs.0.split_whitespace().map(|word| word.trim_start_matches('+'));
        let given: BTreeMap<&str, &str> =
            words.map(|word| word.split_once('=').unwrap_or((word, ""))).collect();
        let projection = crs.projection().ok()?;
        match given.get("datum") {
            Some(&"WGS84") => keys.codes.extend([(GEOGRAPHIC_SYSTEM, WGS_84)]),
            Some(&"NAD83") => keys.codes.extend([(GEOGRAPHIC_SYSTEM, NAD_83)]),
            _ => {
                let (major, minor) = projection.ellipse_parameters();
                keys.codes.extend([GEOGRAPHIC_SYSTEM, DATUM, ELLIPSOID].map(|key| (key, SPELT_OUT)));
                keys.codes.insert(ANGULAR_UNIT, DEGREE);
                keys.numbers.extend([(MAJOR_RADIUS, major), (MINOR_RADIUS, minor)]);
            }
        }
        if model == PROJECTED {
            keys.spell_out_projection(&given, projection.to_meter())?;
        }
        Some(keys)
    }

    fn spell_out_projection(&mut self, given: &BTreeMap<&str, &str>, metres_per_unit: f64) -> Option<()> {
        let number =
            |name: &str| given.get(name).or_else(|| given.get(name.strip_suffix("_0")?))?.parse::<f64>().ok();
        let (method, parameters) = match *given.get("proj")? {
            "utm" => ("tmerc", utm(number("zone")? as u16, given.contains_key("south"))),
            method => {
                (method, PARAMETERS.iter().filter_map(|(name, ..)| Some((*name, number(name)?))).collect())
            }
        };
        let (_, method, _) = METHODS.iter().find(|(name, ..)| *name == method)?;
        let (unit, _) = UNITS.iter().find(|(_, length)| (length - metres_per_unit).abs() < 1e-9)?;
        self.codes.extend([(PROJECTION, SPELT_OUT), (METHOD, *method), (LINEAR_UNIT, *unit)]);
        for (name, value) in parameters {
            let (_, keys, _) = PARAMETERS.iter().find(|(known, ..)| *known == name)?;
            self.numbers.insert(keys[0], if is_a_length(name) { value / metres_per_unit } else { value });
        }
        Some(())
    }
}
