//! Named parts, of which a save is made. A part is one field of all the things of a kind, as a list in bincode:
//! `state.populations.animals.born` holds every animal's birth. So a new field is a new part, and moves no other.

use bincode::config::standard;
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::collections::BTreeMap;

pub(super) type Outcome<T> = Result<Vec<T>, String>;

pub(super) trait Write {
    fn write(items: &[&Self], name: &str, out: &mut Writer);
}

pub(super) trait Read: Sized {
    /// Gives exactly `count` of them.
    fn read(count: usize, name: &str, from: &mut Reader) -> Outcome<Self>;
}

/// Each part's name and then its bytes, one part after another. A part with no values is left out.
#[derive(Default)]
pub(super) struct Writer(pub Vec<u8>);

impl Writer {
    #[inline(never)]
    pub fn put<T: Serialize>(&mut self, name: &str, values: &[T]) {
        if !values.is_empty() {
            let bytes = bincode::serde::encode_to_vec(values, standard()).expect("a part is plain data");
            bincode::encode_into_std_write((name, bytes), &mut self.0, standard())
                .expect("memory takes any bytes");
        }
    }
}

/// The parts that have not been read yet.
pub(super) struct Reader<'a>(BTreeMap<&'a str, &'a [u8]>);

impl<'a> Reader<'a> {
    pub fn new(mut contents: &'a [u8]) -> Result<Self, String> {
        let mut parts = BTreeMap::new();
        while !contents.is_empty() {
            let ((name, bytes), length) = bincode::borrow_decode_from_slice(contents, standard())
                .map_err(|_| "its contents are not laid out as its format says")?;
            parts.insert(name, bytes);
            contents = &contents[length..];
        }
        Ok(Self(parts))
    }

    /// One field of `count` things. It takes its default, if it has one, when no part has its name or lies under it.
    #[inline(never)]
    pub fn field<T: Read>(&mut self, count: usize, path: [&str; 3], default: &[fn() -> T]) -> Outcome<T> {
        let name = &format!("{}.{}{}", path[0], path[1], path[2]);
        let is_its_own = |part: &&str| {
            part.strip_prefix(name).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
        };
        match default {
            [default] if !self.0.keys().any(is_its_own) => Ok((0..count).map(|_| default()).collect()),
            _ => T::read(count, name, self),
        }
    }

    #[inline(never)]
    pub fn take<T: DeserializeOwned>(&mut self, count: usize, name: &str) -> Outcome<T> {
        if count == 0 {
            return Ok(Vec::new());
        }
        let bytes = self.0.remove(name).ok_or_else(|| format!("its part `{name}` is missing"))?;
        match bincode::serde::decode_from_slice::<Vec<T>, _>(bytes, standard()) {
            Ok((values, read)) if values.len() == count && read == bytes.len() => Ok(values),
            _ => Err(format!("its part `{name}` is not laid out as its format says")),
        }
    }

    /// To ignore a part would lose what it holds.
    pub fn finish(self) -> Result<(), String> {
        let unknown = |name: &&str| {
            format!("it has a part {name:?} that this Weald does not know, so it may be from a newer one")
        };
        self.0.keys().next().map(unknown).map_or(Ok(()), Err)
    }
}

/// Types that are one part each, so their own layout can never change. An enum may gain variants at its end.
macro_rules! whole {
    ($($type:ty),* $(,)?) => {$(
        impl Write for $type {
            fn write(items: &[&Self], name: &str, out: &mut Writer) {
                out.put(name, items);
            }
        }

        impl Read for $type {
            fn read(count: usize, name: &str, from: &mut Reader) -> Outcome<Self> {
                from.take(count, name)
            }
        }
    )*};
}

whole!(bool, u8, u16, u32, u64, i64, i128, f32, glam::Vec2, [u8; 17], [i64; 3], [glam::Vec2; 6]);
whole!([f32; 2], [f32; 4], [f32; 8]);

/// Writes each field of a struct, or of each variant of an enum, under the name that it has here.
/// The compiler insists that no field is left out.
macro_rules! written {
    ($type:ident { $($field:ident),* }) => {
        impl Write for $type {
            fn write(items: &[&Self], name: &str, out: &mut Writer) {
                let _ = |Self { $($field: _),* }: Self| ();
                $(write_each(items.iter().map(|item| &item.$field), name, stringify!($field), out);)*
            }
        }
    };
    (enum $type:ident { $($variant:ident { $($key:tt: $field:ident),* }),* }) => {
        impl Write for $type {
            fn write(items: &[&Self], name: &str, out: &mut Writer) {
                enum Number { $($variant),* }
                let number = |item: &&Self| match item { $(Self::$variant { $($key: _),* } => Number::$variant as u8),* };
                out.put(name, &items.iter().map(number).collect::<Vec<_>>());
                $($(
                    let values = items.iter().filter_map(|item| match item {
                        Self::$variant { $key: value, .. } => Some(value),
                        _ => None,
                    });
                    write_each(values, name, concat!(stringify!($variant), ".", stringify!($field)), out);
                )*)*
            }
        }
    };
}

/// Writes and reads. A field that is newer than a released save needs `= its default`, and is not listed first.
/// A new variant goes at the end.
macro_rules! saved {
    ($type:ident { $($field:ident $(= $default:expr)?),* $(,)? }) => {
        written!($type { $($field),* });

        impl Read for $type {
            fn read(count: usize, name: &str, from: &mut Reader) -> Outcome<Self> {
                saved!(@gather count, name, from, [Self], "", $($field: $field $(= $default)?),*)
            }
        }
    };
    (enum $type:ident { $($variant:ident { $($key:tt: $field:ident $(= $default:expr)?),* }),* $(,)? }) => {
        written!(enum $type { $($variant { $($key: $field),* }),* });

        impl Read for $type {
            fn read(count: usize, name: &str, from: &mut Reader) -> Outcome<Self> {
                let (numbers, mut variants) = (from.take::<u8>(count, name)?, Vec::new());
                $(
                    let count = numbers.iter().filter(|&&number| usize::from(number) == variants.len()).count();
                    let prefix = concat!(stringify!($variant), ".");
                    let all: Outcome<Self> =
                        saved!(@gather count, name, from, [Self::$variant], prefix, $($key: $field $(= $default)?),*);
                    variants.push(all?.into_iter());
                )*
                let next = |&number: &u8| variants.get_mut(usize::from(number))?.next();
                numbers.iter().map(next).collect::<Option<_>>().ok_or_else(|| format!("its part `{name}` has an unknown kind"))
            }
        }
    };
    (@gather $count:ident, $name:ident, $from:ident, [$($make:tt)*], $prefix:expr, $($key:tt: $field:ident $(= $default:expr)?),*) => {{
        let _prefix = $prefix;
        $(
            let mut $field = $from.field($count, [$name, _prefix, stringify!($field)], &[$(|| $default)?])?.into_iter();
        )*
        Ok((0..$count).filter_map(|_| Some($($make)* { $($key: $field.next()?),* })).collect())
    }};
}

pub(super) use {saved, whole, written};

pub(super) fn write_each<'a, T: Write + ?Sized + 'a>(
    mut items: impl Iterator<Item = &'a T>,
    name: &str,
    field: &str,
    out: &mut Writer,
) {
    // One copy of this for each type compiles far sooner than one for each field.
    #[inline(never)]
    fn write<T: Write + ?Sized>(
        items: &mut dyn Iterator<Item = &T>,
        name: &str,
        field: &str,
        out: &mut Writer,
    ) {
        T::write(&items.collect::<Vec<_>>(), &format!("{name}.{field}"), out);
    }
    write(&mut items, name, field, out);
}

/// Writes things as what they turn into.
pub(super) fn write_as<T: ?Sized, Stored: Write>(
    items: &[&T],
    name: &str,
    out: &mut Writer,
    turn: fn(&T) -> Stored,
) {
    let stored: Vec<Stored> = items.iter().map(|item| turn(item)).collect();
    Stored::write(&stored.iter().collect::<Vec<_>>(), name, out);
}

impl<T: Write> Write for Option<T> {
    fn write(items: &[&Self], name: &str, out: &mut Writer) {
        out.put(name, &items.iter().map(|item| item.is_some()).collect::<Vec<_>>());
        write_each(items.iter().copied().flatten(), name, "some", out);
    }
}

impl<T: Read> Read for Option<T> {
    fn read(count: usize, name: &str, from: &mut Reader) -> Outcome<Self> {
        let present: Vec<bool> = from.take(count, name)?;
        let count = present.iter().filter(|&&present| present).count();
        let mut values = T::read(count, &format!("{name}.some"), from)?.into_iter();
        Ok(present.into_iter().map(|present| present.then(|| values.next())?).collect())
    }
}

impl<T: Write> Write for [T] {
    fn write(items: &[&Self], name: &str, out: &mut Writer) {
        out.put(name, &items.iter().map(|list| list.len() as u32).collect::<Vec<_>>());
        write_each(items.iter().copied().flatten(), name, "each", out);
    }
}

impl<T: Write> Write for Vec<T> {
    fn write(items: &[&Self], name: &str, out: &mut Writer) {
        <[T]>::write(&items.iter().map(|list| &list[..]).collect::<Vec<_>>(), name, out);
    }
}

impl<T: Read> Read for Vec<T> {
    fn read(count: usize, name: &str, from: &mut Reader) -> Outcome<Self> {
        let lengths: Vec<u32> = from.take(count, name)?;
        let count = lengths.iter().fold(0_usize, |sum, &length| sum.saturating_add(length as usize));
        let mut values = T::read(count, &format!("{name}.each"), from)?.into_iter();
        Ok(lengths.into_iter().map(|length| values.by_ref().take(length as usize).collect()).collect())
    }
}

impl<A: Write, B: Write> Write for (A, B) {
    fn write(items: &[&Self], name: &str, out: &mut Writer) {
        write_each(items.iter().map(|pair| &pair.0), name, "0", out);
        write_each(items.iter().map(|pair| &pair.1), name, "1", out);
    }
}

impl<A: Read, B: Read> Read for (A, B) {
    fn read(count: usize, name: &str, from: &mut Reader) -> Outcome<Self> {
        let firsts = A::read(count, &format!("{name}.0"), from)?;
        Ok(firsts.into_iter().zip(B::read(count, &format!("{name}.1"), from)?).collect())
    }
}

/// As a list of bytes, whose length is checked before any memory is taken for it.
impl Write for String {
    fn write(items: &[&Self], name: &str, out: &mut Writer) {
        <[u8]>::write(&items.iter().map(|text| text.as_bytes()).collect::<Vec<_>>(), name, out);
    }
}

impl Read for String {
    fn read(count: usize, name: &str, from: &mut Reader) -> Outcome<Self> {
        let texts = Vec::read(count, name, from)?.into_iter().map(String::from_utf8);
        texts.collect::<Result<_, _>>().map_err(|_| format!("its part `{name}` is not text"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[derive(Debug, PartialEq)]
    struct Older {
        id: u32,
        young: Vec<Option<(u32, String)>>,
    }

    #[derive(Debug, PartialEq)]
    struct Newer {
        id: u32,
        young: Vec<Option<(u32, String)>>,
        fever: f32,
    }

    saved!(Older { id, young });
    saved!(Newer { id, fever = 0.5, young });

    fn reread<From: Write, To: Read>(item: &From) -> Outcome<To> {
        let mut out = Writer::default();
        From::write(&[item], "animal", &mut out);
        let mut from = Reader::new(&out.0)?;
        let read = To::read(1, "animal", &mut from)?;
        from.finish().map(|()| read)
    }

    #[test]
    fn a_new_field_takes_its_default_only_where_it_is_missing() {
        let young = vec![None, Some((9, "é".to_owned()))];
        let newer = |fever| Newer { id: 7, young: young.clone(), fever };
        assert_eq!(reread(&Older { id: 7, young: young.clone() }), Ok(vec![newer(0.5)]));
        assert_eq!(reread(&newer(2.0)), Ok(vec![newer(2.0)]));
    }

    #[test]
    fn a_part_that_would_be_lost_is_refused_by_name() {
        let refusal = reread::<_, Older>(&Newer { id: 7, young: Vec::new(), fever: 1.0 }).unwrap_err();
        assert!(refusal.contains("animal.fever") && refusal.contains("newer"), "{refusal}");
    }
}
