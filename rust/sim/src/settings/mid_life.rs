//! Which settings can change once a world is alive.

use super::{Settings, SettingsError};

impl Settings {
    pub(crate) fn changed_mid_life(&self, changes: &[(String, String)]) -> Result<Self, SettingsError> {
        let mut changed = self.clone();
        for (key, value) in changes {
            changed.set(key, value)?;
            if changed.map != self.map {
                return Err(SettingsError(format!("`{key}` cannot change once a world is founded")));
            }
        }
        changed.check()?;
        Ok(changed)
    }
}
