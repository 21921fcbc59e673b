//! Visits every number in the state, so that a new field is checked without anyone remembering to.

use serde::ser::{self, Serialize, Serializer};

/// Fails on a float that is not finite, and on an integer that a few sums could overflow.
/// A `u64` passes, since seeds and random streams use every bit.
pub(super) fn check(state: &impl Serialize) -> Result<(), String> {
    state.serialize(Bounds { field: "state" }).map_err(|Fault(fault)| fault)
}

#[derive(Clone, Copy)]
struct Bounds {
    field: &'static str,
}

#[derive(Debug, thiserror::Error)]
#[error("{0}")]
struct Fault(String);

impl ser::Error for Fault {
    fn custom<T: std::fmt::Display>(message: T) -> Self {
        Self(message.to_string())
    }
}

type Verdict = Result<(), Fault>;

macro_rules! numbers {
    ($($method:ident($value:ident: $type:ty) => $allowed:expr,)*) => {$(
        fn $method(self, $value: $type) -> Verdict {
            if $allowed { Ok(()) } else { Err(Fault(format!("a `{}` is {}", self.field, $value))) }
        }
    )*};
}

macro_rules! harmless {
    ($($method:ident($($type:ty),*),)*) => {$(
        fn $method(self, $(_: $type),*) -> Verdict {
            Ok(())
        }
    )*};
}

macro_rules! wrappers {
    ($($method:ident($($type:ty),*),)*) => {$(
        fn $method<T: ?Sized + Serialize>(self, $(_: $type,)* value: &T) -> Verdict {
            value.serialize(self)
        }
    )*};
}

macro_rules! containers {
    ($($kind:ident: $method:ident($($type:ty),*),)*) => {$(
        type $kind = Self;

        fn $method(self, $(_: $type),*) -> Result<Self, Fault> {
            Ok(self)
        }
    )*};
}

impl Serializer for Bounds {
    type Ok = ();
    type Error = Fault;

    numbers! {
        serialize_f32(value: f32) => value.is_finite(),
        serialize_f64(value: f64) => value.is_finite(),
        serialize_u32(value: u32) => value < u32::MAX - (1 << 24),
        serialize_i32(value: i32) => value.unsigned_abs() < 1 << 30,
        serialize_i64(value: i64) => value.unsigned_abs() < 1 << 58,
        serialize_i128(value: i128) => value.unsigned_abs() < 1 << 120,
    }
    harmless! {
        serialize_bool(bool), serialize_char(char), serialize_str(&str), serialize_bytes(&[u8]),
        serialize_i8(i8), serialize_i16(i16), serialize_u8(u8), serialize_u16(u16), serialize_u64(u64),
        serialize_u128(u128), serialize_none(), serialize_unit(), serialize_unit_struct(&'static str),
        serialize_unit_variant(&'static str, u32, &'static str),
    }
    wrappers! {
        serialize_some(),
        serialize_newtype_struct(&'static str),
        serialize_newtype_variant(&'static str, u32, &'static str),
    }
    containers! {
        SerializeSeq: serialize_seq(Option<usize>),
        SerializeMap: serialize_map(Option<usize>),
        SerializeTuple: serialize_tuple(usize),
        SerializeTupleStruct: serialize_tuple_struct(&'static str, usize),
        SerializeTupleVariant: serialize_tuple_variant(&'static str, u32, &'static str, usize),
        SerializeStruct: serialize_struct(&'static str, usize),
        SerializeStructVariant: serialize_struct_variant(&'static str, u32, &'static str, usize),
    }

    fn is_human_readable(&self) -> bool {
        false
    }
}

macro_rules! contents {
    ($($kind:ident: $($method:ident($($field:ident)?))+,)*) => {$(
        impl ser::$kind for Bounds {
            type Ok = ();
            type Error = Fault;

            $(fn $method<T: ?Sized + Serialize>(&mut self, $($field: &'static str,)? value: &T) -> Verdict {
                $(self.field = $field;)?
                value.serialize(*self)
            })+

            fn end(self) -> Verdict {
                Ok(())
            }
        }
    )*};
}

contents! {
    SerializeSeq: serialize_element(),
    SerializeMap: serialize_key() serialize_value(),
    SerializeTuple: serialize_element(),
    SerializeTupleStruct: serialize_field(),
    SerializeTupleVariant: serialize_field(),
    SerializeStruct: serialize_field(field),
    SerializeStructVariant: serialize_field(field),
}
