use super::read_up_to;
use crate::convert::problem;
use crate::world::WealdWorld;
use godot::prelude::*;
use weald_lab::counts::Counts;

/// Anyone's own head counts, from a CSV file, to lay over a chart.
#[derive(GodotClass)]
#[class(init, base = RefCounted)]
pub struct WealdCounts {
    file: Vec<u8>,
    counts: Option<Counts>,
}

#[godot_api]
impl WealdCounts {
    /// Reads a file's counts of the species of `world`, which begins with the earliest. Returns `""`, or what is wrong.
    #[func]
    fn open_file(&mut self, path: GString, world: Gd<WealdWorld>) -> GString {
        problem(read_up_to(&path, Counts::LARGEST_FILE).and_then(|file| {
            self.counts = Some(read(&file, &world, None)?);
            self.file = file;
            Ok(())
        }))
    }

    /// Has `world` begin in April of this year of the file. Returns `""`, or what is wrong, and then nothing changes.
    #[func]
    fn begin_in(&mut self, year: i64, world: Gd<WealdWorld>) -> GString {
        let counts = read(&self.file, &world, Some(year.clamp(0, u16::MAX.into()) as i32));
        problem(counts.map(|counts| self.counts = Some(counts)))
    }

    /// The year in which the world begins, or 0 if the file's years are the world's own.
    #[func]
    fn get_first_year(&self) -> i64 {
        self.counts.as_ref().and_then(|counts| counts.first_year).map_or(0, i64::from)
    }

    /// What was left out or assumed.
    #[func]
    fn get_notes(&self) -> PackedStringArray {
        self.counts.iter().flat_map(|counts| &counts.notes).map(GString::from).collect()
    }

    /// The counts of the species with this index, as points of years since the founding and heads.
    #[func]
    fn get_points(&self, species: i64) -> PackedVector2Array {
        let own = self
            .counts
            .iter()
            .flat_map(|counts| &counts.all)
            .filter(|count| i64::from(count.species) == species);
        own.map(|count| Vector2::new(count.years as f32, count.heads as f32)).collect()
    }
}

fn read(file: &[u8], world: &Gd<WealdWorld>, first_year: Option<i32>) -> Result<Counts, String> {
    let node = world.bind();
    let settings = node.session.scene().ok_or("no world has been started")?.settings();
    Counts::from_csv(file, settings, first_year).map_err(|error| error.to_string())
}
