//! A lesson's `[[step]]` tables, each checked against those before it.

use super::figures::Names;
use super::keys::{FindingKeys, LessonKeys, StepKeys, Text};
use super::{File, LONGEST_TEXT, LONGEST_TITLE, Read, inset};
use crate::lesson::finding::{Condition, Finding, Piece};
use crate::lesson::measure::{Aspect, Measure};
use crate::lesson::runs::Run;
use crate::lesson::{Kind, Lesson, Question, Step, Subject, Task};
use toml::Spanned;
use toml::de::{DeTable, DeValue};
use weald_sim::Schedule;

pub(super) const MOST_YEARS: i32 = 300;
const MOST_STEPS: usize = 40;
const MOST_CHARTS: usize = 3;
const MOST_CHOICES: usize = 8;
const MOST_FINDINGS: usize = 20;
/// An option's label becomes the name of a branch.
const LONGEST_LABEL: usize = 40;

impl File<'_> {
    pub(super) fn steps(
        self,
        keys: &LessonKeys,
        root: &DeTable,
        names: &Names,
        lesson: &mut Lesson,
    ) -> Read<()> {
        self.at_most(MOST_STEPS, "steps", &keys.step)?;
        if keys.step.is_empty() {
            return Err(self.fault(&keys.title, "this lesson has no `[[step]]`"));
        }
        for (step, written) in keys.step.iter().zip(items(root.get("step"))) {
            let keys = step.get_ref();
            self.check_keys(step)?;
            self.at_most(MOST_CHARTS, "charts in a step", &keys.charts)?;
            self.at_most(
                MOST_FINDINGS,
                "findings in a step",
                keys.findings.iter().map(|finding| &finding.say),
            )?;
            lesson.steps.push(Step {
                kind: keys.kind,
                title: self.line(&keys.title, LONGEST_TITLE)?,
                text: keys.text.as_ref().map_or(Ok(String::new()), |text| self.prose(text, LONGEST_TEXT))?,
                question: keys.question.as_ref().map(|text| self.question(text, keys)).transpose()?,
                task: self.task(step, written, lesson)?,
                charts: keys.charts.iter().map(|name| self.subject(name, lesson)).collect::<Read<_>>()?,
                findings: keys
                    .findings
                    .iter()
                    .map(|finding| self.finding(finding, names))
                    .collect::<Read<_>>()?,
            });
        }
        Ok(())
    }

    /// Each kind of step needs some keys, and has no use for others.
    fn check_keys(self, step: &Spanned<StepKeys>) -> Read<()> {
        let keys = step.get_ref();
        let (needed, optional): (&[&str], &[&str]) = match keys.kind {
            Kind::Predict | Kind::Explain => (&["question"], &["name", "choices", "number"]),
            Kind::Watch => (&["until"], &[]),
            Kind::Intervene => (&["question", "year", "options"], &["name"]),
            _ => (&[], &[]),
        };
        let given = [
            ("question", keys.question.as_ref().map(Spanned::span)),
            ("name", keys.name.as_ref().map(Spanned::span)),
            ("choices", keys.choices.as_ref().map(Spanned::span)),
            ("number", keys.number.as_ref().map(Spanned::span)),
            ("until", keys.until.as_ref().map(Spanned::span)),
            ("year", keys.year.as_ref().map(Spanned::span)),
            ("options", keys.options.as_ref().map(Spanned::span)),
        ];
        let kind = keys.kind.name();
        given.into_iter().try_for_each(|(key, span)| match span {
            None if needed.contains(&key) => {
                Err(self.fault(step, format!("a step of the kind `{kind}` needs `{key}`")))
            }
            Some(span) if !needed.contains(&key) && !optional.contains(&key) => {
                Err(self.fault_at(span.start, format!("a step of the kind `{kind}` takes no `{key}`")))
            }
            _ => Ok(()),
        })
    }

    fn question(self, text: &Text, keys: &StepKeys) -> Read<Question> {
        let choices = keys.choices.iter().flat_map(Spanned::get_ref).map(|choice| (choice, LONGEST_TITLE));
        let labels =
            keys.options.iter().flat_map(Spanned::get_ref).map(|option| (&option.label, LONGEST_LABEL));
        let offered: Vec<_> = choices.chain(labels).collect();
        self.at_most(MOST_CHOICES, "choices", offered.iter().map(|(choice, _)| *choice))?;
        let mut choices = Vec::new();
        for (written, longest) in offered {
            let choice = self.line(written, longest)?;
            if choices.contains(&choice) {
                return Err(self.fault(written, "this choice is given twice"));
            }
            choices.push(choice);
        }
        let number = keys.number.as_ref().filter(|number| *number.get_ref());
        if let Some(number) = number.filter(|_| !choices.is_empty()) {
            return Err(self.fault(number, "a question has either `choices` or `number`"));
        }
        Ok(Question {
            text: self.prose(text, LONGEST_TEXT)?,
            name: keys.name.as_ref().map(|name| name.get_ref().clone()),
            choices,
            wants_number: number.is_some(),
        })
    }

    /// The lesson has the steps before this one.
    fn task(
        self,
        step: &Spanned<StepKeys>,
        written: &Spanned<DeValue>,
        lesson: &Lesson,
    ) -> Read<Option<Task>> {
        let keys = step.get_ref();
        let reached = |run| lesson.watched(run, lesson.steps.len()).map(|(_, year)| year);
        let first_reached = reached(Run::First).unwrap_or(lesson.first_year);
        if keys.kind == Kind::Compare && reached(Run::Changed).is_none() {
            return Err(
                self.fault(step, "a comparison must follow an `intervene` step and then a `watch` step")
            );
        }
        if let Some(until) = &keys.until {
            let (run, after, last) = match lesson.intervention() {
                None => (Run::First, first_reached, lesson.first_year + MOST_YEARS),
                // Beyond the first run there would be nothing to compare with.
                Some((_, year)) => (Run::Changed, reached(Run::Changed).unwrap_or(year), first_reached),
            };
            if after == last {
                return Err(self.fault(until, format!("this run has no years left to watch after {last}")));
            }
            return Ok(Some(Task::Watch { run, until: self.year(until, after + 1..=last)? }));
        }
        let (Some(year), Some(options)) = (&keys.year, &keys.options) else { return Ok(None) };
        if lesson.intervention().is_some() || reached(Run::First).is_none() {
            return Err(self.fault(step, "a lesson can have one `intervene` step, after a `watch` step"));
        }
        if options.get_ref().is_empty() {
            return Err(self.fault(options, "there must be at least one option"));
        }
        let schedules = items(written.get_ref().get("options")).map(|option| self.schedule(option, lesson));
        let schedules = schedules.collect::<Read<_>>()?;
        Ok(Some(Task::Intervene { year: self.year(year, lesson.first_year..=first_reached - 1)?, schedules }))
    }

    fn schedule(self, option: &Spanned<DeValue>, lesson: &Lesson) -> Read<Schedule> {
        let entry = option.get_ref().as_table().and_then(|table| table.get_key_value("schedule"));
        let schedule = Schedule::from_toml(&inset::file_of(entry, self.0))
            .and_then(|schedule| schedule.check(&lesson.world).map(|()| schedule))
            .map_err(|error| self.inner_fault(option, error))?;
        match schedule.commands(&lesson.world, 0) {
            Ok(commands) if commands.is_empty() => {
                Err(self.fault(option, "this option's `schedule` does nothing"))
            }
            _ => Ok(schedule),
        }
    }

    fn subject(self, name: &Text, lesson: &Lesson) -> Read<Subject> {
        let is_named = |title: &String| !title.is_empty() && title == name.get_ref();
        if let Some(place) = lesson.records.iter().position(|record| is_named(&record.title)) {
            return Ok(Subject::Record(place));
        }
        let Some(inner) = name.get_ref().strip_prefix("histogram of ") else {
            return self.measure(name, &lesson.world).map(Subject::Measure);
        };
        match Measure::named(inner, &lesson.world) {
            Some(Measure::Of(species, Aspect::Mean(which))) => Ok(Subject::Histogram(species, which)),
            _ => Err(self.fault(name, "a histogram is of a species' `.size`, `.speed` or `.wariness`")),
        }
    }

    fn finding(self, FindingKeys { when, say }: &FindingKeys, names: &Names) -> Read<Finding> {
        let known = |name: &str| names.find(name);
        let conditions = |when| {
            Condition::read_all(&self.line(when, LONGEST_TEXT)?, &known)
                .map_err(|fault| self.fault(when, fault))
        };
        Ok(Finding {
            conditions: when.as_ref().map_or(Ok(Vec::new()), conditions)?,
            pieces: Piece::read_all(&self.line(say, LONGEST_TEXT)?, &known)
                .map_err(|fault| self.fault(say, fault))?,
        })
    }
}

fn items<'a, 'text>(
    list: Option<&'a Spanned<DeValue<'text>>>,
) -> impl Iterator<Item = &'a Spanned<DeValue<'text>>> {
    list.and_then(|list| list.get_ref().as_array()).into_iter().flat_map(|items| items.iter())
}
