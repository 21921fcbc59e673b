//! Coordinate systems that a file spells out in place of giving a code, as the NLCD's own files do.

use super::Crs;

/// A projection's name in PROJ, its number in GeoTIFF, and how its names in WKT begin.
pub(super) const METHODS: [(&str, u16, &str); 4] = [
    ("tmerc", 1, "transverse_mercator"),
    ("lcc", 8, "lambert_conformal_conic"),
    ("laea", 10, "lambert_azimuthal"),
    ("aea", 11, "albers"),
];

/// A parameter's name in PROJ, the GeoTIFF keys that can hold it, and its names in WKT.
pub(super) const PARAMETERS: [(&str, &[u16], &[&str]); 7] = [
    ("lat_1", &[3078], &["standard_parallel_1"]),
    ("lat_2", &[3079], &["standard_parallel_2"]),
    ("lon_0", &[3080, 3084, 3088], &["central_meridian", "longitude_of_center"]),
    ("lat_0", &[3081, 3085, 3089], &["latitude_of_origin", "latitude_of_center"]),
    ("x_0", &[3082, 3086], &["false_easting"]),
    ("y_0", &[3083, 3087], &["false_northing"]),
    ("k_0", &[3092], &["scale_factor"]),
];

pub(super) const WGS_84: u16 = 4326;
pub(super) const NAD_83: u16 = 4269;

/// The shape of the Earth that coordinates refer to.
#[derive(Clone, Copy)]
pub(super) enum Earth {
    /// That of a geographic system with this code.
    Code(u16),
    /// The two radii of an ellipsoid, in metres.
    Radii(f64, f64),
}

impl Earth {
    pub fn flattened(radius: f64, inverse_flattening: f64) -> Self {
        Self::Radii(
            radius,
            if inverse_flattening == 0.0 { radius } else { radius - radius / inverse_flattening },
        )
    }

    pub fn in_degrees(self) -> Option<Crs> {
        match self {
            Self::Code(code) => Some(Crs::epsg(code)),
            Self::Radii(..) => Some(Crs(format!("+proj=longlat {}", self.parameters()?))),
        }
    }

    /// False eastings and northings are in the system's own unit.
    pub fn projected(self, method: &str, parameters: &[(&str, f64)], metres_per_unit: f64) -> Option<Crs> {
        let mut text = format!("+proj={method}");
        for &(name, value) in parameters {
            text += &format!(" +{name}={}", if is_a_length(name) { value * metres_per_unit } else { value });
        }
        Some(Crs(format!("{text} {} +to_meter={metres_per_unit}", self.parameters()?)))
    }

    fn parameters(self) -> Option<String> {
        let (major, minor) = match self {
            Self::Code(WGS_84) => return Some("+datum=WGS84".to_owned()),
            Self::Code(NAD_83) => return Some("+datum=NAD83".to_owned()),
            Self::Code(code) => Crs::epsg(code).projection().ok()?.ellipse_parameters(),
            Self::Radii(major, minor) => (major, minor),
        };
        Some(format!("+a={major} +b={minor}"))
    }
}

pub(super) fn is_a_length(parameter: &str) -> bool {
    matches!(parameter, "x_0" | "y_0")
}

/// A zone of UTM, as parameters of the transverse Mercator projection.
pub(super) fn utm(zone: u16, is_south: bool) -> Vec<(&'static str, f64)> {
    let (meridian, northing) = (6.0 * f64::from(zone) - 183.0, if is_south { 1e7 } else { 0.0 });
    vec![("lon_0", meridian), ("lat_0", 0.0), ("x_0", 5e5), ("y_0", northing), ("k_0", 0.9996)]
}
