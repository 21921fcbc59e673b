//! A world and its branches in few enough characters for an address.

use crate::history::Outline;
use crate::{History, Refusal, packing, room};
use weald_sim::{World, WorldCode};

const LARGEST_UNPACKED: usize = 1 << 16;

/// All that is needed to live a world's branches again from its founding.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Link {
    /// The [`WorldCode`] of the founding.
    pub code: String,
    /// The branches' names and commands: JSON, compressed with zlib, in Base64 for addresses.
    pub branches: String,
}

impl Link {
    /// The most characters in [`branches`](Self::branches). With its address a link then stays under 2,000,
    /// which every browser and host takes.
    pub const LONGEST: usize = 1800;

    pub(crate) fn new(world: &World, history: &History) -> Result<Self, Refusal> {
        let as_a_file = |reason: &str| Refusal::new(format!("{reason}; share it as a file"));
        if world.is_from_older_rules() {
            return Err(as_a_file("a link cannot repeat a world that began under older rules"));
        }
        if world.exact_since() > 0 {
            return Err(as_a_file("a link cannot repeat a world that has kept no log"));
        }
        let code = WorldCode::new(world.founding_settings(), world.seed())
            .map_err(|_| as_a_file("a world with custom settings has no link"))?;
        let text = serde_json::to_vec(&Outline::of(history)).map_err(Refusal::new)?;
        let branches = packing::pack(&text);
        if branches.len() > Self::LONGEST || text.len() > LARGEST_UNPACKED {
            let most = Self::LONGEST;
            return Err(as_a_file(&format!("this world's changes do not fit in a link's {most} characters")));
        }
        Ok(Self { code: code.to_string(), branches })
    }

    /// The world at its founding, on the branch that was shown. `budget` is as for [`History::new`].
    pub fn open(&self, budget: usize) -> Result<(World, History), Refusal> {
        let damaged = || Refusal::new("the branches in this link are damaged or cut short");
        let code: WorldCode = self.code.parse().map_err(Refusal::new)?;
        let text = packing::unpack(&self.branches, LARGEST_UNPACKED).ok_or_else(damaged)?;
        let outline: Outline = serde_json::from_slice(&text)
            .map_err(|_| Refusal::new("this link has changes that only a newer Weald knows"))?;
        let mut world =
            room::found(code.settings().map_err(Refusal::new)?, code.seed()).map_err(Refusal::new)?;
        let history = (outline.grow(&mut world, budget))
            .ok_or_else(|| Refusal::new("the branches in this link do not belong to its world"))?;
        Ok((world, history))
    }
}
