//! Lessons, taken as written and in ways that their author did not foresee.

use crate::{DEER, MONTH, WOLF, cull, play_until_notice};
use weald_session::history::BranchId;
use weald_session::lesson::{Attempt, Class, Kind, Lesson, Page, Role};
use weald_session::{History, Notice, Session};

const LESSON: &str = r#"format = 1
title = "Deer <b>& wolves</b>"
first_year = 2000

[world]
map.size = 32
climate.weather = 0

[[record]]
of = "deer"
source = "A <count>"
divided_by = 2
values = { 2000 = 30, 2002 = 60, 2010 = 8 }

[figures]
pack = { take = "last", of = "wolf" }
gone = { take = "year_gone", of = "wolf" }
herd = { take = "last", of = "deer" }
changed = { take = "last", of = "deer", run = "changed" }
share = { take = "percent", of = "changed", against = "herd" }

[[step]]
kind = "predict"
title = "Guess"
question = "How many deer?"
number = true
name = "guess"

[[step]]
kind = "watch"
title = "Watch"
until = 2002
charts = ["deer", "histogram of deer.speed"]
findings = [
  { when = "pack > 0", say = "The pack has {pack wolf/wolves}." },
  { say = "The wolves were gone by {gone}." },
  { when = "herd < guess and no changed", say = "{herd} deer, not {guess}." },
]

[[step]]
kind = "intervene"
title = "Change"
question = "How?"
year = 2001

[[step.options]]
label = "More deer"
schedule = [{ release = { species = "deer", count = 40 } }]

[[step.options]]
label = "No deer"
[[step.options.schedule]]
cull = { species = "deer", share = 1 }

[[step]]
kind = "watch"
title = "Watch again"
until = 2002

[[step]]
kind = "compare"
title = "Compare"
charts = ["deer"]
findings = [{ say = "“{changed_run}” has {share}% of the deer." }]
"#;

struct Student {
    attempt: Attempt,
    session: Session,
}

impl Student {
    /// At the first step that is watched.
    fn new(seed: u64) -> Self {
        let attempt = Attempt::new(Lesson::from_file_bytes(LESSON.as_bytes()).unwrap());
        let mut student = Self { attempt, session: Session::default() };
        student.attempt.begin(&mut student.session, seed, History::USUAL_BUDGET).unwrap();
        student.attempt.answer("lots");
        assert!(student.attempt.next(&mut student.session).is_err(), "a number is needed");
        student.attempt.answer("9,000");
        student.next();
        student
    }

    fn page(&self) -> Page {
        self.attempt.page(&self.session).unwrap()
    }

    fn next(&mut self) {
        self.attempt.next(&mut self.session).unwrap();
        self.arrive();
    }

    fn arrive(&mut self) {
        self.attempt.follow(&mut self.session).unwrap();
        while self.session.journey().is_some() {
            play_until_notice(&mut self.session, 1.0);
            self.attempt.follow(&mut self.session).unwrap();
        }
        self.session.take_notices();
    }

    fn watch(&mut self) -> Vec<String> {
        assert!(!self.page().is_done && self.page().findings.is_empty());
        self.attempt.act(&mut self.session).unwrap();
        self.arrive();
        assert_eq!(play_until_notice(&mut self.session, f64::INFINITY), [Notice::PauseTickReached]);
        self.arrive();
        assert!(self.page().is_done);
        self.page().findings
    }

    /// From the end of the first run to the comparison.
    fn intervene(&mut self, option: &str) {
        self.next();
        self.attempt.answer(option);
        self.attempt.act(&mut self.session).unwrap();
        self.session.step(2);
        self.arrive();
        self.watch();
        self.next();
    }

    fn hand_in(&mut self, name: &str) -> String {
        self.next();
        self.attempt.answer(name);
        self.attempt.hand_in(&self.session).unwrap()
    }

    fn count(&self, species: u8) -> u32 {
        self.session.world().unwrap().head_count(species)
    }
}

#[test]
fn findings_and_charts_are_of_the_students_own_runs() {
    let mut student = Student::new(3);
    let findings = student.watch();
    let (deer, wolves) = (student.count(DEER), student.count(WOLF));
    assert!(deer > 0 && wolves > 1, "the world has {deer} deer and {wolves} wolves");
    assert_eq!(findings, [format!("The pack has {wolves} wolves."), format!("{deer} deer, not 9,000.")]);
    let [numbers, histogram] = &student.page().charts[..] else { panic!("there are two charts") };
    assert_eq!(numbers.series[0].points[2], [2002.0, deer.into()]);
    assert_eq!(numbers.series[1].points, [[2000.0, 15.0], [2002.0, 30.0]]);
    let [founders, heirs] = [0, 1].map(|place| &histogram.series[place].points);
    assert!(founders != heirs && (heirs.iter().map(|bar| bar[1]).sum::<f64>() - 100.0).abs() < 0.2);

    student.intervene("More deer");
    let share = (100.0 * f64::from(student.count(DEER)) / f64::from(deer)).round();
    assert_eq!(student.page().findings, [format!("“More deer” has {share}% of the deer.")]);
    assert_eq!(student.page().compared, Some([BranchId::TRUNK, BranchId(1)]));
    assert_eq!(student.page().charts[0].parting, Some(2001.0));

    (0..4).for_each(|_| student.attempt.back(&mut student.session).unwrap());
    student.attempt.answer("12");
    assert_eq!(student.page().answer, "9,000", "a prediction stands once its outcome has been seen");
}

#[test]
fn a_lesson_follows_a_student_who_removes_the_wolves_and_skips_past_the_end() {
    let mut student = Student::new(3);
    student.session.step(100);
    student.session.intervene("Mine", cull(WOLF, 1.0), false).unwrap();
    student.session.step(3 * 12 * MONTH);
    student.arrive();
    let page = student.page();
    assert_eq!(student.session.world().unwrap().tick(), 2 * 12 * MONTH, "it goes back for the histogram");
    assert_eq!(page.findings[0], "The wolves were gone by 2001.");
    assert!(
        page.findings[2].contains("changes that you made yourself") && page.findings.len() == 3,
        "{page:?}"
    );
    assert_eq!(page.charts[0].series[0].name, "Mine");
}

#[test]
fn deleting_a_run_goes_back_to_the_step_that_made_it() {
    let mut student = Student::new(3);
    student.watch();
    student.intervene("No deer");
    assert_eq!(student.page().findings, ["“No deer” has 0% of the deer."]);
    student.session.seek_on(BranchId::TRUNK, 50).unwrap();
    student.arrive();
    student.session.delete_branch(BranchId(1)).unwrap();
    student.arrive();
    assert_eq!((student.page().kind, student.page().is_done), (Kind::Intervene, false));
}

#[test]
fn progress_comes_back_with_its_world() {
    let mut student = Student::new(3);
    student.watch();
    student.intervene("More deer");
    let mut later =
        Student { attempt: Attempt::restore(&student.attempt.store()).unwrap(), session: Session::default() };
    later.session.import(&student.session.export().unwrap(), History::USUAL_BUDGET).unwrap();
    later.arrive();
    assert_eq!(later.page(), student.page());
    assert_eq!(later.hand_in("A"), student.hand_in("A"));
    assert!(Attempt::restore("{}").is_err());
}

#[test]
fn a_class_has_everyones_runs_and_nobodys_text_becomes_markup() {
    let mut class = Class::default();
    let mut last_counts = Vec::new();
    let mut file = String::new();
    for (seed, name) in [(3, "<script>B"), (4, "\"><img src=x>")] {
        let mut student = Student::new(seed);
        student.watch();
        student.intervene("More deer");
        last_counts.insert(0, f64::from(student.count(DEER)));
        file = student.hand_in(name);
        assert!(
            ["<script", "<img", "<count>", "wolves</b>"].iter().all(|markup| !file.contains(markup)),
            "{file}"
        );
        assert!(
            ["A &lt;count&gt;", "<svg", "<td>2002</td>", "9,000", "text/csv"]
                .iter()
                .all(|part| file.contains(part))
        );
        (0..2).for_each(|_| class.add(file.as_bytes()).unwrap());
    }
    let names: Vec<_> = class.students().map(|student| student.name.as_str()).collect();
    assert_eq!(names, ["\"><img src=x>", "<script>B"]);
    assert_eq!(class.students().next().unwrap().answers[1].text, "More deer");
    let [chart] = &class.charts()[..] else { panic!("the histograms are left out") };
    let changed = chart.series.iter().filter(|series| series.role == Role::Main);
    assert_eq!(changed.map(|series| series.points[2][1]).collect::<Vec<_>>(), last_counts);
    assert_eq!(chart.series.len(), 1 + 2 * 2);

    let mut other =
        Student { attempt: Attempt::new(Lesson::named("selection").unwrap()), session: Session::default() };
    other.attempt.begin(&mut other.session, 1, 0).unwrap();
    for (file, cause) in [
        (other.attempt.hand_in(&other.session).unwrap(), "from the lesson “Why are deer fast?”"),
        (file.replace("content=\"1.", "content=\"2."), "newer Weald"),
        (file[..200].to_owned(), "damaged"),
        ("<html></html>".to_owned(), "not a file that a lesson saved"),
    ] {
        assert!(class.add(file.as_bytes()).unwrap_err().to_string().contains(cause), "{cause}");
    }
}

#[test]
fn a_wrong_file_names_its_line() {
    for (right, wrong, cause) in [
        ("format = 1", "format = 2", "only lessons with `format = 1`"),
        ("first_year = 2000", "first_year = soon", "must be quoted"),
        ("climate.weather", "climate.wether", "wether"),
        ("2002 = 60", "2002 = -60", "a number of 0 or more"),
        ("of = \"wolf\" }\ngone", "of = \"wolves\" }\ngone", "no measure `wolves`"),
        ("take = \"year_gone\"", "take = \"gone\"", "unknown word `gone`"),
        ("against = \"herd\"", "against = \"share\"", "no figure or answer `share`"),
        ("number = true", "numbr = true", "unknown key `numbr`"),
        ("number = true", "until = 2001", "`predict` takes no `until`"),
        ("until = 2002\ncharts", "until = 1999\ncharts", "from 2001 to 2300"),
        ("\"histogram of deer.speed\"", "\"lichen\"", "the table `lichen`"),
        ("pack > 0", "pack is big", "not a condition"),
        ("{gone}", "{went}", "no figure or answer `went`"),
        ("year = 2001", "year = 2002", "from 2000 to 2001"),
        ("count = 40", "count = 40, at = [99, 1]", "not on the map"),
        ("species = \"deer\", share", "species = \"elk\", share", "`elk`"),
    ] {
        let line = 1 + LESSON[..LESSON.find(right).unwrap()].matches('\n').count();
        let error =
            Lesson::from_file_bytes(LESSON.replacen(right, wrong, 1).as_bytes()).unwrap_err().to_string();
        assert!(
            error.starts_with(&format!("line {line}: ")) && error.contains(cause),
            "{wrong} on line {line}: {error}"
        );
    }
}

#[test]
fn every_lesson_is_sound_and_goes_into_a_link() {
    for name in Lesson::built_in_names() {
        assert_eq!(Lesson::named(name).unwrap_or_else(|error| panic!("{name}: {error}")).link(), name);
    }
    let link = Lesson::from_file_bytes(LESSON.replace('\n', "\r\n").as_bytes()).unwrap().link();
    assert_eq!(Lesson::named(&link).unwrap().title(), "Deer <b>& wolves</b>");
    assert!(Lesson::named(&link[..link.len() - 9]).unwrap_err().to_string().contains("cut short"));
    assert!(Lesson::is_meant(b"format = 1\ntitle = oops") && !Lesson::is_meant(b"map.size = 24"));
}
