use super::read_up_to;
use crate::convert::problem;
use crate::records::{WealdChart, WealdStudent, objects};
use godot::prelude::*;
use weald_session::Refusal;
use weald_session::lesson::Class;

/// The files that a class has handed in for one lesson, with everyone's runs on the same charts.
#[derive(GodotClass)]
#[class(init, base = RefCounted)]
pub struct WealdClass {
    class: Class,
}

#[godot_api]
impl WealdClass {
    /// Takes in what [method WealdLesson.write_hand_in] wrote. Returns `""`, or why it cannot.
    #[func]
    fn add_file(&mut self, path: GString) -> GString {
        problem(
            read_up_to(&path, Class::LARGEST_FILE)
                .map_err(Refusal::new)
                .and_then(|file| self.class.add(&file)),
        )
    }

    /// The lesson's title, or `""` until there is a file.
    #[func]
    fn get_title(&self) -> GString {
        self.class.title().unwrap_or_default().into()
    }

    /// In order of name.
    #[func]
    fn read_students(&self) -> Array<Gd<WealdStudent>> {
        objects(self.class.students().map(WealdStudent::of))
    }

    /// One for each measure that the lesson charts.
    #[func]
    fn read_charts(&self) -> Array<Gd<WealdChart>> {
        objects(self.class.charts().iter().map(WealdChart::of))
    }
}
