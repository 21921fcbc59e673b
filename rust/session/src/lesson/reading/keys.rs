//! A lesson file's keys, each with the place where it was written.

use crate::lesson::Kind;
use crate::lesson::figure::Take;
use crate::lesson::runs::Run;
use serde::Deserialize;
use serde::de::IgnoredAny;
use std::collections::BTreeMap;
use toml::Spanned;

pub(super) type Text = Spanned<String>;
pub(super) type Year = Spanned<i32>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct LessonKeys {
    #[serde(rename = "format")]
    _format: IgnoredAny,
    pub title: Text,
    pub summary: Option<Text>,
    pub first_year: Option<Year>,
    #[serde(default)]
    pub seeds: Vec<u64>,
    /// The simulation reads it.
    #[serde(rename = "world")]
    _world: Option<IgnoredAny>,
    #[serde(default)]
    pub record: Vec<Spanned<RecordKeys>>,
    #[serde(default)]
    pub figures: BTreeMap<Text, FigureKeys>,
    #[serde(default)]
    pub step: Vec<Spanned<StepKeys>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a `[[record]]` table")]
pub(super) struct RecordKeys {
    pub of: Option<Text>,
    pub title: Option<Text>,
    pub source: Text,
    pub divided_by: Option<Spanned<f64>>,
    pub values: BTreeMap<Text, f64>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a figure such as `{ take = \"highest\", of = \"deer\" }`")]
pub(super) struct FigureKeys {
    pub take: Take,
    pub of: Text,
    pub against: Option<Text>,
    pub run: Option<Run>,
    pub from: Option<Year>,
    pub to: Option<Year>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a `[[step]]` table")]
pub(super) struct StepKeys {
    pub kind: Kind,
    pub title: Text,
    pub text: Option<Text>,
    #[serde(default)]
    pub charts: Vec<Text>,
    #[serde(default)]
    pub findings: Vec<FindingKeys>,
    pub question: Option<Text>,
    pub name: Option<Text>,
    pub choices: Option<Spanned<Vec<Text>>>,
    pub number: Option<Spanned<bool>>,
    pub until: Option<Year>,
    pub year: Option<Year>,
    pub options: Option<Spanned<Vec<OptionKeys>>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a finding such as `{ say = \"There are {herd} deer.\" }`")]
pub(super) struct FindingKeys {
    pub when: Option<Text>,
    pub say: Text,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "an option with a `label` and a `schedule`")]
pub(super) struct OptionKeys {
    pub label: Text,
    /// The simulation reads it.
    #[serde(rename = "schedule")]
    _schedule: IgnoredAny,
}
