//! A lesson's `[figures]`, and the names by which findings know them and the answers.

use super::keys::{FigureKeys, LessonKeys, Text};
use super::steps::MOST_YEARS;
use super::{File, Read, excerpt};
use crate::lesson::Lesson;
use crate::lesson::figure::{Figure, Take};
use crate::lesson::page::RUN_NAMES;

const MOST_FIGURES: usize = 100;

pub(super) struct Names(Vec<String>);

impl Names {
    pub fn find(&self, name: &str) -> Result<String, String> {
        let unknown =
            || format!("there is no figure or answer `{}`; there are: {}", excerpt(name), self.0.join(", "));
        self.0.iter().find(|known| *known == name).cloned().ok_or_else(unknown)
    }
}

impl File<'_> {
    pub(super) fn figures(self, keys: &LessonKeys, lesson: &mut Lesson) -> Read<Names> {
        let mut names = Names(RUN_NAMES.map(str::to_owned).into());
        let answers = keys.step.iter().filter_map(|step| step.get_ref().name.as_ref());
        answers.take(MOST_FIGURES).try_for_each(|name| self.add_name(name, &mut names))?;
        let mut figures: Vec<_> = keys.figures.iter().collect();
        figures.sort_by_key(|(name, _)| name.span().start);
        self.at_most(MOST_FIGURES, "figures", figures.iter().map(|(name, _)| *name))?;
        for (name, figure) in figures {
            lesson.figures.push((name.get_ref().clone(), self.figure(name, figure, &names, lesson)?));
            self.add_name(name, &mut names)?;
        }
        Ok(names)
    }

    fn add_name(self, name: &Text, names: &mut Names) -> Read<()> {
        let text = name.get_ref();
        let is_plain = text.starts_with(char::is_alphabetic)
            && text.chars().all(|letter| letter.is_alphanumeric() || letter == '_')
            && text.chars().count() <= 40;
        if !is_plain {
            return Err(self.fault(name, "a name is a letter and then up to 39 letters, digits or `_`"));
        }
        if names.find(text).is_ok() {
            return Err(self.fault(name, format!("the name `{text}` is taken")));
        }
        names.0.push(text.clone());
        Ok(())
    }

    fn figure(self, name: &Text, keys: &FigureKeys, earlier: &Names, lesson: &Lesson) -> Read<Figure> {
        let FigureKeys { take, ref of, ref against, run, ref from, ref to } = *keys;
        let is_derived = matches!(take, Take::Percent | Take::Ratio | Take::Difference);
        if against.is_some() != (is_derived || take == Take::Lag) {
            let fault =
                "`percent`, `ratio`, `difference` and `lag` need `against`, and nothing else takes it";
            return Err(self.fault(name, fault));
        }
        if let Some(against) = against.as_ref().filter(|_| is_derived) {
            if run.is_some() || from.is_some() || to.is_some() {
                return Err(self.fault(name, "a figure made of two others takes no `run`, `from` or `to`"));
            }
            let find = |name: &Text| {
                earlier
                    .find(name.get_ref())
                    .map_err(|fault| self.fault(name, format!("above this line {fault}")))
            };
            return Ok(Figure::Derived { take, of: find(of)?, against: find(against)? });
        }
        let (first, last) = (lesson.first_year, lesson.first_year + MOST_YEARS);
        let from = from.as_ref().map_or(Ok(first), |year| self.year(year, first..=last))?;
        Ok(Figure::Measured {
            take,
            of: self.measure(of, &lesson.world)?,
            against: against.as_ref().map(|name| self.measure(name, &lesson.world)).transpose()?,
            run: run.unwrap_or_default(),
            from,
            to: to.as_ref().map(|year| self.year(year, from..=last)).transpose()?,
        })
    }
}
