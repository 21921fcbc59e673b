//! Declares each setting once: its name, type, allowed range and description.

use std::collections::BTreeMap;

/// One key of a world file.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Field {
    pub name: &'static str,
    pub doc: &'static str,
    pub shape: Shape,
    /// The least and greatest value of a number.
    pub range: Option<(f64, f64)>,
    /// Whether a world file may leave this table out.
    pub optional: bool,
    /// Whether it has a value even where no file gives it one.
    pub has_default: bool,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Shape {
    Number,
    Whole,
    Switch,
    Text,
    /// Text that is, or names, a brain.
    Brain,
    /// A whole number below 2⁶⁴, kept as text.
    Seed,
    /// `[[schedule]]` tables, kept as text.
    Schedule,
    /// Text that is empty, or holds a land.
    Layers,
    Names,
    /// A list of lists, each of this many numbers.
    Rows(usize),
    Table(&'static [Field]),
    /// Tables of one shape under names of the user's choice.
    NamedTables(&'static [Field]),
}

pub(crate) trait Setting {
    const SHAPE: Shape;
    const OPTIONAL: bool = false;
}

pub(crate) trait Section {
    const FIELDS: &'static [Field];
}

impl Setting for f32 {
    const SHAPE: Shape = Shape::Number;
}

impl Setting for u32 {
    const SHAPE: Shape = Shape::Whole;
}

impl Setting for bool {
    const SHAPE: Shape = Shape::Switch;
}

impl Setting for String {
    const SHAPE: Shape = Shape::Text;
}

impl Setting for Vec<String> {
    const SHAPE: Shape = Shape::Names;
}

impl<const N: usize> Setting for Vec<[f32; N]> {
    const SHAPE: Shape = Shape::Rows(N);
}

impl<T: Section> Setting for Option<T> {
    const SHAPE: Shape = Shape::Table(T::FIELDS);
    const OPTIONAL: bool = true;
}

impl<T: Section> Setting for BTreeMap<String, T> {
    const SHAPE: Shape = Shape::NamedTables(T::FIELDS);
}

/// A key that is newer than a released file or save takes `#[serde(default)]`, and needs no other migration.
macro_rules! sections {
    ($($(#[$section_doc:meta])* $section:ident {
        $($(#[doc = $doc:literal])+ $(#[serde $default:tt])? $field:ident: $type:ty $(= $low:literal..=$high:literal)?,)*
    })*) => {$(
        $(#[$section_doc])*
        #[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
        #[serde(deny_unknown_fields)]
        #[non_exhaustive]
        pub struct $section {
            $($(#[doc = $doc])+ $(#[serde $default])? pub $field: $type,)*
        }

        impl $crate::settings::schema::Section for $section {
            const FIELDS: &'static [$crate::settings::schema::Field] = &[$($crate::settings::schema::Field {
                name: stringify!($field),
                doc: concat!($($doc),+),
                shape: <$type as $crate::settings::schema::Setting>::SHAPE,
                range: sections!(@range $($low, $high)?),
                optional: <$type as $crate::settings::schema::Setting>::OPTIONAL,
                has_default: !stringify!($($default)?).is_empty(),
            }),*];
        }

        impl $crate::settings::schema::Setting for $section {
            const SHAPE: $crate::settings::schema::Shape =
                $crate::settings::schema::Shape::Table(<Self as $crate::settings::schema::Section>::FIELDS);
        }
    )*};
    (@range) => { None };
    (@range $low:literal, $high:literal) => { Some(($low as f64, $high as f64)) };
}

pub(crate) use sections;
