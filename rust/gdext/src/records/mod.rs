//! What scripts are given to read. Each record is declared once, and is both a class with read-only
//! properties and a dictionary with the same keys.

mod animals;
mod branches;
mod census;
mod events;
mod history;
mod keeping;
mod lessons;
mod lives;
mod pictures;
mod server;
mod species;
mod tiers;

pub use {
    animals::*, branches::*, census::*, events::*, history::*, keeping::*, lessons::*, lives::*, pictures::*,
    server::*, species::*, tiers::*,
};

use godot::obj::{Bounds, bounds};
use godot::prelude::*;

/// Declares a record's class, and for each property a method of the same name that fills it in.
///
/// The dictionary has only the keys that were filled in; on the object the rest are zero, empty or null.
/// A property that is followed by `=> function` enters the dictionary through that function.
macro_rules! record {
    (
        $(#[$($class_doc:tt)*])*
        $class:ident { $($(#[$($doc:tt)*])+ $field:ident: $type:ty $(=> $plain:path)?,)* }
    ) => {
        $(#[$($class_doc)*])*
        #[derive(GodotClass, Default)]
        #[class(no_init, base = RefCounted)]
        pub struct $class {
            $($(#[$($doc)*])+ #[var(no_set)] $field: $type,)*
            filled: Vec<&'static str>,
        }

        impl $class {
            $(pub fn $field(mut self, value: impl Into<$type>) -> Self {
                self.$field = value.into();
                self.filled.push(stringify!($field));
                self
            })*
        }

        impl $crate::records::Record for $class {
            fn to_dictionary(&self) -> VarDictionary {
                let mut fields = VarDictionary::new();
                for &key in &self.filled {
                    match key {
                        $(stringify!($field) => fields.set(key, &record!(@plain $($plain)?)(&self.$field)),)*
                        _ => {}
                    }
                }
                fields
            }

            fn from_fields(fields: &VarDictionary) -> Self {
                let mut record = Self::default();
                $(if let Some(value) = $crate::records::read_field::<$type>(fields, stringify!($field)) {
                    record = record.$field(value);
                })*
                record
            }
        }
    };
    (@plain) => { $crate::records::Field::to_plain };
    (@plain $plain:path) => { $plain };
}
use record;

pub trait Record: GodotClass + Bounds<Declarer = bounds::DeclUser, Memory = bounds::MemRefCounted> {
    fn to_dictionary(&self) -> VarDictionary;

    /// Keys that are unknown, or whose values are of the wrong type, are left out.
    fn from_fields(fields: &VarDictionary) -> Self;

    fn into_object(self) -> Gd<Self> {
        Gd::from_object(self)
    }
}

/// An empty one if there is no record.
pub fn dictionary(record: Option<impl Record>) -> VarDictionary {
    record.map(|record| record.to_dictionary()).unwrap_or_default()
}

pub fn dictionaries(records: impl IntoIterator<Item = impl Record>) -> Array<VarDictionary> {
    records.into_iter().map(|record| record.to_dictionary()).collect()
}

pub fn objects<R: Record>(records: impl IntoIterator<Item = R>) -> Array<Gd<R>> {
    records.into_iter().map(Record::into_object).collect()
}

/// A list of records as a dictionary of them, under their names.
fn by_name<R: Record>(records: &Array<Gd<R>>) -> Variant {
    let mut named = VarDictionary::new();
    for record in records.iter_shared() {
        let mut fields = record.bind().to_dictionary();
        let name = fields.remove("name").unwrap_or_default();
        named.set(&name, &fields);
    }
    named.to_variant()
}

fn read_field<T: Field>(fields: &VarDictionary, key: &str) -> Option<T> {
    T::from_plain(&fields.get(key)?)
}

/// The type of a property. In its plain form, records are dictionaries.
trait Field: Sized {
    fn to_plain(&self) -> Variant;
    fn from_plain(plain: &Variant) -> Option<Self>;
}

impl<R: Record> Field for Option<Gd<R>> {
    fn to_plain(&self) -> Variant {
        self.as_ref().map(|record| record.bind().to_dictionary()).unwrap_or_default().to_variant()
    }

    fn from_plain(plain: &Variant) -> Option<Self> {
        Some(Some(R::from_fields(&plain.try_to().ok()?).into_object()))
    }
}

impl<R: Record> Field for Array<Gd<R>> {
    fn to_plain(&self) -> Variant {
        let all = self.iter_shared().map(|record| record.bind().to_dictionary());
        all.collect::<Array<VarDictionary>>().to_variant()
    }

    fn from_plain(plain: &Variant) -> Option<Self> {
        let all: Array<VarDictionary> = plain.try_to().ok()?;
        Some(objects(all.iter_shared().map(|fields| R::from_fields(&fields))))
    }
}

macro_rules! plain_fields {
    ($($type:ty),*) => {
        $(impl Field for $type {
            fn to_plain(&self) -> Variant {
                self.to_variant()
            }

            fn from_plain(plain: &Variant) -> Option<Self> {
                plain.try_to_relaxed().ok()
            }
        })*
    };
}

plain_fields!(bool, i64, f64, GString, Vector2, Vector2i, Vector3, Rect2i, VarDictionary);
plain_fields!(PackedByteArray, PackedInt32Array, PackedInt64Array, PackedFloat32Array, PackedFloat64Array);
plain_fields!(
    PackedVector2Array,
    PackedStringArray,
    Array<PackedStringArray>,
    Array<PackedByteArray>,
    Vector4
);
