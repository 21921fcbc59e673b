//! Exponential-Golomb numbers, highest bit first: 0 takes one bit, 1 and 2 take three, 3 to 6 take five.

use super::{Decoded, Malformed, require};

#[derive(Default)]
pub struct Writer {
    bytes: Vec<u8>,
    /// Its lowest `pending` bits are not in `bytes` yet.
    held: u64,
    pending: u32,
}

impl Writer {
    /// `value` is below 2⁵⁶ − 1.
    pub fn number(&mut self, value: u64) {
        let zeros = (value + 1).ilog2();
        self.push(0, zeros);
        self.push(value + 1, zeros + 1);
    }

    /// In the order 0, −1, 1, −2, 2.
    pub fn signed(&mut self, value: i32) {
        self.number(u64::from(((value << 1) ^ (value >> 31)) as u32));
    }

    /// A count, and then for each item the places skipped before it and whatever `write` adds.
    pub fn list<T>(&mut self, items: &[(u32, T)], mut write: impl FnMut(&mut Self, &T)) {
        self.number(items.len() as u64);
        let mut next = 0;
        for (place, item) in items {
            self.number(u64::from(*place) - next);
            next = u64::from(*place) + 1;
            write(self, item);
        }
    }

    /// Pads the last byte with zeros.
    pub fn finish(mut self) -> Vec<u8> {
        self.push(0, (8 - self.pending) % 8);
        self.bytes
    }

    fn push(&mut self, value: u64, width: u32) {
        self.held = self.held << width | value;
        self.pending += width;
        while self.pending >= 8 {
            self.pending -= 8;
            self.bytes.push((self.held >> self.pending) as u8);
        }
    }
}

pub struct Reader<'a> {
    bytes: &'a [u8],
    position: usize,
}

impl<'a> Reader<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        Self { bytes, position: 0 }
    }

    pub fn number(&mut self) -> Decoded<u64> {
        let mut zeros = 0;
        while self.bit()? == 0 {
            zeros += 1;
            require(zeros < 56, "a number is too long")?;
        }
        (0..zeros).try_fold(1, |value, _| Ok(value << 1 | self.bit()?)).map(|value| value - 1)
    }

    pub fn narrow<T: TryFrom<u64>>(&mut self) -> Decoded<T> {
        T::try_from(self.number()?).map_err(|_| Malformed("a number is too large"))
    }

    pub fn signed(&mut self) -> Decoded<i32> {
        self.narrow().map(|folded: u32| (folded >> 1) as i32 ^ -((folded & 1) as i32))
    }

    /// Calls `read` with each item's place. Places rise, and stay below `places`.
    pub fn list(
        &mut self,
        places: u64,
        mut read: impl FnMut(&mut Self, usize) -> Decoded<()>,
    ) -> Decoded<()> {
        let mut next = 0;
        for _ in 0..self.number()? {
            let place = next + self.number()?;
            require(place < places, "a list runs past its end")?;
            read(self, place as usize)?;
            next = place + 1;
        }
        Ok(())
    }

    /// The whole bytes that follow.
    pub fn rest(self) -> &'a [u8] {
        &self.bytes[self.position.div_ceil(8)..]
    }

    fn bit(&mut self) -> Decoded<u64> {
        let byte = self.bytes.get(self.position / 8).ok_or(Malformed("a frame is cut short"))?;
        let bit = byte >> (7 - self.position % 8) & 1;
        self.position += 1;
        Ok(bit.into())
    }
}
