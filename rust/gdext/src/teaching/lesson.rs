use super::read_up_to;
use crate::convert::problem;
use crate::records::{Record, WealdLessonPage};
use crate::world::WealdWorld;
use godot::prelude::*;
use weald_session::lesson::{Attempt, Lesson};
use weald_session::{Refusal, Session};

/// Leads a student through a lesson: they predict, watch a world, change it, compare the runs and explain them.
///
/// First give it a lesson with [method open_named] or [method open_file] and call [method begin], or else call [method restore]. Then call [method follow] in every frame. Each method that can fail returns `""`, or what is wrong.
#[derive(GodotClass)]
#[class(init, base = RefCounted)]
pub struct WealdLesson {
    attempt: Option<Attempt>,
    has_progressed: bool,
}

#[godot_api]
impl WealdLesson {
    /// The names of the lessons that come with Weald.
    #[func]
    fn get_built_in_names() -> PackedStringArray {
        Lesson::built_in_names().map(GString::from).collect()
    }

    /// Whether a TOML file is meant as a lesson, and not as a world.
    #[func]
    fn is_lesson_file(path: GString) -> bool {
        read_up_to(&path, Lesson::LARGEST_FILE).is_ok_and(|bytes| Lesson::is_meant(&bytes))
    }

    /// Takes a built-in lesson by its name, or any lesson by what [method get_link] gave.
    #[func]
    fn open_named(&mut self, name: GString) -> GString {
        self.take(Lesson::named(&name.to_string()).map(Attempt::new))
    }

    /// Takes a lesson file. What is wrong with it names the line.
    #[func]
    fn open_file(&mut self, path: GString) -> GString {
        let bytes = read_up_to(&path, Lesson::LARGEST_FILE).map_err(Refusal::new);
        self.take(bytes.and_then(|bytes| Lesson::from_file_bytes(&bytes)).map(Attempt::new))
    }

    /// Takes up the lesson and the progress that [method store] gave. Open the world that they were stored with too.
    #[func]
    fn restore(&mut self, stored: GString) -> GString {
        self.take(Attempt::restore(&stored.to_string()))
    }

    /// The lesson and the student's progress, as text to keep with the world.
    #[func]
    fn store(&self) -> GString {
        GString::from(&self.attempt.as_ref().map(Attempt::store).unwrap_or_default())
    }

    /// Whether what [method store] gave is of this same lesson.
    #[func]
    fn is_same_lesson(&self, stored: GString) -> bool {
        self.attempt.as_ref().is_some_and(|attempt| attempt.is_at_same_lesson(&stored.to_string()))
    }

    /// The lesson's title.
    #[func]
    fn get_title(&self) -> GString {
        self.lesson().map(Lesson::title).unwrap_or_default().into()
    }

    /// A line about it, or `""`.
    #[func]
    fn get_summary(&self) -> GString {
        self.lesson().map(Lesson::summary).unwrap_or_default().into()
    }

    /// The year in whose April its world begins.
    #[func]
    fn get_first_year(&self) -> i64 {
        self.lesson().map_or(1, Lesson::first_year).into()
    }

    /// The name of a built-in lesson, or else the whole lesson, packed for an address.
    #[func]
    fn get_link(&self) -> GString {
        GString::from(&self.lesson().map(Lesson::link).unwrap_or_default())
    }

    /// Has `world` found the lesson's world, and starts at the first page. With a `seed` of `""` it takes one of the lesson's own by `chance`, or that number itself if the lesson has none.
    #[func(gd_self)]
    fn begin(mut this: Gd<Self>, mut world: Gd<WealdWorld>, seed: GString, chance: i64) -> GString {
        let budget = world.bind().history_budget();
        let outcome = this.bind_mut().steer(&mut world, |attempt, session| {
            let seed = match seed.to_string().trim() {
                "" => attempt.lesson().seed_for(chance.unsigned_abs()),
                text => text.parse().map_err(|_| Refusal::new(format!("`{text}` is not a seed")))?,
            };
            attempt.begin(session, seed, budget)
        });
        // The lesson is no longer bound, so handlers may ask about it.
        world.bind_mut().announce();
        problem(outcome)
    }

    /// The page that the student is on, or null.
    #[func]
    fn read_page(&self, world: Gd<WealdWorld>) -> Option<Gd<WealdLessonPage>> {
        self.attempt.as_ref()?.page(&world.bind().session).map(WealdLessonPage::of).map(Record::into_object)
    }

    /// Notes what the student has typed or chosen so far.
    #[func]
    fn answer(&mut self, text: GString) {
        self.attempt.iter_mut().for_each(|attempt| attempt.answer(&text.to_string()));
    }

    /// Turns to the next page, if this one is done.
    #[func]
    fn next(&mut self, mut world: Gd<WealdWorld>) -> GString {
        problem(self.steer(&mut world, Attempt::next))
    }

    /// Turns to the page before.
    #[func]
    fn back(&mut self, mut world: Gd<WealdWorld>) -> GString {
        problem(self.steer(&mut world, Attempt::back))
    }

    /// Makes `world` ready to play a step that is watched, or sets about the intervention that was chosen.
    #[func]
    fn act(&mut self, mut world: Gd<WealdWorld>) -> GString {
        problem(self.steer(&mut world, Attempt::act))
    }

    /// Keeps up with whatever has happened to `world`, and has it pause at the end of a step.
    #[func]
    fn follow(&mut self, mut world: Gd<WealdWorld>) -> GString {
        let outcome = self.steer(&mut world, Attempt::follow);
        self.has_progressed = outcome == Ok(true);
        problem(outcome)
    }

    /// Whether the last [method follow] changed what [method store] gives.
    #[func]
    fn has_progressed(&self) -> bool {
        self.has_progressed
    }

    /// An HTML file with the student's answers, charts and data. It is empty if there is no lesson or no world.
    #[func]
    fn write_hand_in(&self, world: Gd<WealdWorld>) -> PackedByteArray {
        let file = self.attempt.as_ref().and_then(|attempt| attempt.hand_in(&world.bind().session).ok());
        PackedByteArray::from(file.unwrap_or_default().into_bytes())
    }
}

impl WealdLesson {
    fn lesson(&self) -> Option<&Lesson> {
        self.attempt.as_ref().map(Attempt::lesson)
    }

    fn take(&mut self, attempt: Result<Attempt, Refusal>) -> GString {
        problem(attempt.map(|attempt| self.attempt = Some(attempt)))
    }

    fn steer<T>(
        &mut self,
        world: &mut Gd<WealdWorld>,
        action: impl FnOnce(&mut Attempt, &mut Session) -> Result<T, Refusal>,
    ) -> Result<T, Refusal> {
        let attempt = self.attempt.as_mut().ok_or_else(|| Refusal::new("no lesson has been opened"))?;
        action(attempt, &mut world.bind_mut().session)
    }
}
