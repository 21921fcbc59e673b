//! The viewer's own worlds, with their histories.

use crate::*;
use std::time::Duration;
use weald_playback::History;
use weald_playback::library::{Library, Opened};

/// Each world's number, and the ticks of its checkpoints.
const WORLDS: [(u32, &[u64]); 2] = [(1, &[0, 2700, 5400, 8100, 10800]), (2, &[0, 2700, 3500])];

fn copy(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
        match entry.path().is_dir() {
            true => copy(&entry.path(), &to.join(entry.file_name())),
            false => _ = fs::copy(entry.path(), to.join(entry.file_name())).unwrap(),
        }
    }
}

fn seek(opened: &mut Opened, tick: u64) {
    let mut journey = opened.history.seek(&opened.world, tick).unwrap();
    assert!(journey.work(&mut opened.history, Duration::MAX, |_, _| {}));
    opened.world = journey.land(&mut opened.history);
}

fn reading(id: u32, part: &str) -> PathBuf {
    sample(&format!("library-readings/{id}-{part}.txt"))
}

/// Which of the later commands a checkpoint is handed depends on whether its ticks can be replayed.
fn assert_checkpoint_as_released(opened: &mut Opened, id: u32, tick: u64) {
    seek(opened, tick);
    let mut readings =
        [Reading::of(&opened.world), Reading::from_file(&reading(id, &format!("tick-{tick}")))];
    for Reading(lines) in &mut readings {
        lines.retain(|subject, _| subject != "code" && !subject.starts_with("command"));
    }
    assert_eq!(readings[0].differences_from(&readings[1]), [""; 0], "world {id} at tick {tick}");
}

#[test]
fn every_world_has_its_card_its_moment_its_chart_and_its_checkpoints() {
    let root = tempfile::tempdir().unwrap();
    copy(&sample("library"), root.path());
    let mut library = Library::new(root.path());
    let cards: BTreeMap<_, _> = library.list().into_iter().collect();
    assert_eq!(cards.len(), WORLDS.len());
    for (id, checkpoints) in WORLDS {
        let mut opened = library.open(id, History::USUAL_BUDGET).unwrap();
        assert!(opened.notices.iter().all(|notice| notice.contains("older rules")), "{:?}", opened.notices);
        Reading::of(&opened.world).assert_as_released(&reading(id, "shown"));

        let (card, mut history) = (&cards[&id], Reading::default());
        let card =
            (card.name(), card.keeps_time, card.saved_at, card.tick, &card.code, card.size, &card.population);
        history.note("card", format!("{card:?}"));
        history.note("end", opened.history.end().to_string());
        opened.history.record().censuses().for_each(|census| history.note_census(census));
        history.assert_as_released(&reading(id, "history"));

        for tick in checkpoints {
            assert_checkpoint_as_released(&mut opened, id, *tick);
        }
    }
}

#[test]
fn every_world_lives_on_and_keeps_its_past_through_another_autosave() {
    let root = tempfile::tempdir().unwrap();
    copy(&sample("library"), root.path());
    let mut library = Library::new(root.path());
    for (id, checkpoints) in WORLDS {
        let mut opened = library.open(id, History::USUAL_BUDGET).unwrap();
        let later = opened.history.end() + TICKS_PER_MONTH;
        seek(&mut opened, later);
        library.autosave(&opened.world, &opened.history, 2e9);
        library.finish_saving().unwrap();
        library.close();

        let mut again = library.open(id, History::USUAL_BUDGET).unwrap();
        assert_eq!((again.world.tick(), again.world.hash()), (later, opened.world.hash()));
        assert_checkpoint_as_released(&mut again, id, checkpoints[1]);
        run_on(opened.world, &sample(&format!("library/{id}")));
    }
}
