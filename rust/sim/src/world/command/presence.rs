//! What a presence must satisfy.

use super::{CommandError, check_point, check_species};
use crate::settings::Settings;
use crate::state::Presence;

impl Presence {
    /// Whether a world with these settings would accept it.
    pub fn check(&self, settings: &Settings) -> Result<(), CommandError> {
        if self.id >= Self::MOST {
            return Err(CommandError::TooManyPresences);
        }
        check_point(self.at, settings.extent())?;
        for (what, given, most) in self.amounts() {
            CommandError::unless_within(what, given, most)?;
        }
        if !self.responses.is_sorted_by(|a, b| a.0 < b.0) {
            return Err(CommandError::Responses);
        }
        self.responses.iter().try_for_each(|&(species, _)| check_species(species, settings))
    }
}
