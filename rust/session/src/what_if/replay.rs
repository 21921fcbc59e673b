//! A branch as files for the command line.

use crate::history::BranchId;
use crate::{History, Refusal};
use weald_sim::{Schedule, World, WorldCode};

/// All that `weald run` needs to repeat a branch exactly.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Replay {
    /// Names and contents. The schedule is first. A world that has no code adds its world file, and one that
    /// began under older rules adds its first save under the present ones.
    pub files: Vec<(String, Vec<u8>)>,
    /// To be run in the folder of those files. It stops at the shown tick of the shown branch, and at the end
    /// of any other.
    pub command: String,
}

impl Replay {
    /// The files' names begin with `stem`, of which only letters, digits and hyphens are kept.
    pub(crate) fn new(
        history: &mut History,
        shown: &World,
        id: BranchId,
        stem: &str,
    ) -> Result<Self, Refusal> {
        let stem: String = stem.chars().filter(|&letter| letter.is_alphanumeric() || letter == '-').collect();
        let stem = Some(stem.trim_start_matches('-')).filter(|stem| !stem.is_empty()).unwrap_or("branch");
        history.find_branch(id).map_err(Refusal::new)?;
        let since = history.lines[&id].exact_since;
        let mut files = Vec::new();
        let mut attach = |ending: &str, bytes: Vec<u8>| {
            files.push((format!("{stem}-{ending}"), bytes));
            format!("{stem}-{ending}")
        };
        let start = if since > 0 || shown.is_from_older_rules() {
            let mut world = history.replay(id, shown, since)?.into_world();
            world.forget_future();
            format!("--load {}", attach("start.weald", world.save()))
        } else if let Ok(code) = WorldCode::new(shown.founding_settings(), shown.seed()) {
            format!("--code {code}")
        } else {
            let world_file = attach("world.toml", shown.founding_settings().to_toml().into());
            format!("--world {world_file} --seed {}", shown.seed())
        };
        let line = &history.lines[&id];
        let is_shown = id == history.current_branch() && !history.adrift;
        let ticks = if is_shown { shown.tick() } else { line.end }.saturating_sub(since);
        let command = format!("weald run {start} --schedule {stem}.toml --ticks {ticks}");
        let hash = if is_shown {
            format!("# It ends with the hash {:016x}.\n", shown.hash())
        } else {
            String::new()
        };
        let schedule = Schedule::from_log(&line.log, shown.founding_settings(), since);
        let text = format!("# This command repeats a branch exactly:\n#   {command}\n{hash}\n{schedule}");
        files.insert(0, (format!("{stem}.toml"), text.into()));
        Ok(Self { files, command })
    }
}
