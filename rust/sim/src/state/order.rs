//! What a host can tell an animal to do.

use super::{Pace, Pointer};
use crate::network::POINTERS;
use serde::{Deserialize, Serialize};

const PACES: [Pace; 5] = [Pace::Stroll, Pace::Walk, Pace::Trot, Pace::Run, Pace::Sprint];
/// The orders to stand and to rest come before those to move.
const FIRST_MOVE: usize = 2;

/// To stand, to rest, or to go one of a brain's ways at one of five paces. An animal that is sent to food,
/// water, a mate or a rival eats, drinks, mates or fights when it gets there.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "u8", try_from = "u8")]
pub struct Order(u8);

impl Order {
    pub const COUNT: usize = FIRST_MOVE + POINTERS * PACES.len();
    pub const STAND: Self = Self(0);
    /// It lies down, and sleeps if it is sleepy.
    pub const REST: Self = Self(1);

    /// In order of their numbers.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..Self::COUNT as u8).map(Self)
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::all().find(|order| order.name() == name)
    }

    /// `stand`, `rest`, or a way and a pace, as in `food_walk` or `away_left_sprint`.
    pub fn name(self) -> String {
        match self.as_a_move() {
            Some((pointer, pace)) => format!("{}_{}", Pointer::ALL[pointer].name(), PACES[pace].name()),
            None if self == Self::REST => "rest".to_owned(),
            None => "stand".to_owned(),
        }
    }

    pub(crate) fn pointer(self) -> Pointer {
        self.as_a_move().map_or(Pointer::Ahead, |(pointer, _)| Pointer::ALL[pointer])
    }

    pub(crate) fn pace(self) -> Pace {
        self.as_a_move().map_or(Pace::Still, |(_, pace)| PACES[pace])
    }

    /// What is left of it after one thought. A turn is made once, or the animal would go in circles.
    pub(crate) fn remainder(self) -> Self {
        use Pointer::{Ahead, Back, HalfLeft, HalfRight, Left, Right};
        match (self.pointer(), self.as_a_move()) {
            (HalfLeft | HalfRight | Left | Right | Back, Some((_, pace))) => {
                Self((FIRST_MOVE + Ahead as usize * PACES.len() + pace) as u8)
            }
            _ => self,
        }
    }

    /// The places of its pointer and its pace in their lists.
    fn as_a_move(self) -> Option<(usize, usize)> {
        let number = usize::from(self.0).checked_sub(FIRST_MOVE)?;
        Some((number / PACES.len(), number % PACES.len()))
    }
}

impl From<Order> for u8 {
    fn from(order: Order) -> Self {
        order.0
    }
}

impl TryFrom<u8> for Order {
    type Error = &'static str;

    fn try_from(number: u8) -> Result<Self, Self::Error> {
        if usize::from(number) < Self::COUNT { Ok(Self(number)) } else { Err("no order has that number") }
    }
}
