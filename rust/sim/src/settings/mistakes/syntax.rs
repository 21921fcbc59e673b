//! Lines that are not TOML, rewritten so that they are.

use super::names::{field_at, namesakes, tidy};
use super::values::{self, Mended};
use super::{Typed, dotted, names_in, names_of_key, shown, split_unquoted, unquoted, without_comment};
use crate::settings::SettingsError;
use crate::settings::schema::{Field, Shape};
use crate::settings::tree::{excerpt, is_bare, shortened};
use toml::de::{DeTable, DeValue};

/// A list may run over this many lines, and a mistake in it is still traced to its key.
const MOST_LINES: usize = 80;
/// Nobody typed a longer statement than this by hand.
const LONGEST_STATEMENT: usize = 4000;

/// These come with text that is copied from a page, and look right.
const LOOK_ALIKES: [(&str, &str); 4] =
    [("\u{a0}\u{202f}\u{2009}\u{3000}", " "), ("\u{200b}\u{feff}", ""), ("“”„«»", "\""), ("‘’", "'")];

/// `error` is the first in the file.
pub(in crate::settings) fn explain(typed: Typed, error: &toml::de::Error) -> SettingsError {
    let offset = error.span().unwrap_or_default().start;
    if !typed.text.contains('\n') && typed.text.contains('\r') {
        return typed.fault(
            0,
            "the lines end in a carriage return alone; save the file with LF or CRLF line endings",
        );
    }
    explain_statement(typed, offset).unwrap_or_else(|| {
        let line = typed.text[typed.line_start(offset)..].lines().next().unwrap_or_default();
        typed.fault(offset, format!("{}, in `{}`", error.message().replace('\n', "; "), excerpt(line.trim())))
    })
}

fn explain_statement(typed: Typed, offset: usize) -> Option<SettingsError> {
    let (start, statement) = statement_at(typed, offset)?;
    let table = typed.table_above(start);
    let message = if statement.starts_with("```") {
        "the backticks come from the page that this was copied from; delete the line".to_owned()
    } else if DeTable::parse(&statement).is_ok() {
        repetition(Typed { text: &typed.text[..start], ..typed }, &table, &statement)?
    } else {
        Mending::default().explain(&table, &statement)?
    };
    Some(typed.fault(start, message))
}

/// An assignment's `key` is not TOML.
pub(in crate::settings) fn explain_key(key: &str, value: &str) -> SettingsError {
    let mut mending = Mending::default();
    let plain = mending.plain_characters(key);
    let hint = match mending.key(&[], &plain).filter(|path| field_at(path).is_some()) {
        Some(path) => {
            let key = dotted(&path);
            let for_a_shell =
                if key.contains('"') { ", and in a shell put single quotes round it all" } else { "" };
            format!("{}. Write {}{for_a_shell}", mending.causes.join("; "), shown(&format!("{key}={value}")))
        }
        None => "keys look like `map.size`".to_owned(),
    };
    SettingsError(format!("`{}` is not a key; {hint}", excerpt(key)))
}

/// Where the header or assignment round an offset begins, and its text on one line without comments.
fn statement_at(typed: Typed, offset: usize) -> Option<(usize, String)> {
    let own_line = typed.line_start(offset);
    let starts =
        std::iter::successors(Some(own_line), |&start| Some(typed.line_start(start.checked_sub(1)?)));
    let is_inside_a_value = DeTable::parse(&typed.text[..own_line]).is_err();
    let has_a_key = |&start: &usize| {
        typed.text[start..].lines().next().is_some_and(|line| without_comment(line).contains('='))
    };
    let start = if is_inside_a_value { starts.skip(1).take(MOST_LINES).find(has_a_key)? } else { own_line };
    let mut lines = typed.text[start..].lines().map(|line| without_comment(line).trim_matches([' ', '\t']));
    let mut statement = lines.next().unwrap_or_default().to_owned();
    let is_header =
        |line: &str| line.strip_prefix('[').is_some_and(|rest| rest.starts_with(char::is_alphabetic));
    for line in lines.take(MOST_LINES).take_while(|line| !line.contains('=') && !is_header(line)) {
        if statement.starts_with('[') || depth(&statement) <= 0 {
            break;
        }
        statement = format!("{statement} {line}");
    }
    (statement.len() <= LONGEST_STATEMENT).then(|| (start, statement.trim_end_matches(' ').to_owned()))
}

/// How many brackets are open at the end.
fn depth(text: &str) -> i32 {
    unquoted(text)
        .map(|(_, letter)| i32::from("[{".contains(letter)) - i32::from("]}".contains(letter)))
        .sum()
}

/// A statement that is sound by itself repeats something `earlier`.
fn repetition(earlier: Typed, table: &[String], statement: &str) -> Option<String> {
    if statement.starts_with('[') {
        let path = names_in(statement)?;
        let (key, line) = (excerpt(&dotted(&path)), earlier.line_of(&path)?);
        Some(format!(
            "duplicate key: line {line} already begins `{key}`; put all its keys under one `[{key}]`"
        ))
    } else {
        let path = [table, &names_of_key(split_unquoted(statement, '=')?.0)].concat();
        let (key, line) = (excerpt(&dotted(&path)), earlier.line_of(&path)?);
        Some(format!("duplicate key: line {line} already gives `{key}`; keep only one of the two"))
    }
}

/// Rewrites one statement, and gathers the reasons.
#[derive(Default)]
struct Mending {
    causes: Vec<String>,
    /// A value that could be read in two ways: the reading taken, and the other.
    doubt: Option<(String, String)>,
    /// Why a value could not be mended.
    refusal: Option<String>,
}

impl Mending {
    fn explain(mut self, table: &[String], statement: &str) -> Option<String> {
        let plain = self.plain_characters(statement);
        let Some(line) = self.statement(table, plain.trim()).filter(|line| DeTable::parse(line).is_ok())
        else {
            self.causes.extend(self.refusal);
            return (!self.causes.is_empty()).then(|| self.causes.join("; "));
        };
        let whole = |line: &str| format!("`{}`", shortened(line, super::LONGEST_LINE));
        let or = self.doubt.map(|(taken, other)| format!(" or {}", whole(&line.replacen(&taken, &other, 1))));
        (!self.causes.is_empty())
            .then(|| format!("{}. Write {}{}", self.causes.join("; "), whole(&line), or.unwrap_or_default()))
    }

    fn because(&mut self, cause: impl Into<String>) {
        let cause = cause.into();
        if !self.causes.contains(&cause) {
            self.causes.push(cause);
        }
    }

    fn plain_characters(&mut self, text: &str) -> String {
        let plain =
            |letter: char| LOOK_ALIKES.iter().find(|(odd, _)| odd.contains(letter)).map(|(_, plain)| *plain);
        if let Some(odd) = text.chars().find(|&letter| plain(letter).is_some()) {
            self.because(format!("TOML needs plain spaces and quotes, not {}", odd.escape_unicode()));
        }
        text.chars().map(|letter| plain(letter).map_or(letter.to_string(), str::to_owned)).collect()
    }

    fn statement(&mut self, table: &[String], text: &str) -> Option<String> {
        const COMMENT: &str = "a comment begins with `#`";
        if DeTable::parse(text).is_ok() {
            return Some(text.to_owned());
        }
        let marks =
            unquoted(text).filter(|&(place, letter)| letter == ';' || text[place..].starts_with("//"));
        if let Some((sound, rest)) =
            marks.map(|(place, _)| text.split_at(place)).find(|(before, _)| DeTable::parse(before).is_ok())
            && let comment = rest.trim_start_matches([';', '/', ' '])
            && !comment.is_empty()
        {
            self.because(COMMENT);
            return Some(format!("{sound}# {comment}"));
        }
        if text.starts_with('[') {
            return self.header(text);
        }
        if let Some((key, value)) = split_unquoted(text, '=') {
            return self.assignment(table, key, value);
        }
        let is_known = |path: &[String]| !path.is_empty() && field_at(path).is_some();
        let (key, value) = text.split_once([':', ' ', '\t']).unwrap_or((text, ""));
        let (names, value) = (names_of_key(key), value.trim_start_matches([':', ' ', '\t']));
        if value.is_empty() && is_known(&names) && field_at(&names)?.is_table() {
            self.header(key)
        } else if !names.is_empty() && is_known(&[table, &names].concat()) {
            self.because("`=` goes between a key and its value");
            self.assignment(table, key, value)
        } else if text.starts_with(char::is_alphanumeric) && !text.contains(char::is_control) {
            self.because(format!("this is neither `key = value` nor a `[table]`, and {COMMENT}"));
            Some(format!("# {text}"))
        } else {
            None
        }
    }

    fn header(&mut self, text: &str) -> Option<String> {
        let (inside, after) =
            split_unquoted(text.trim_start_matches('['), ']').unwrap_or((text.trim_start_matches('['), ""));
        if !after.trim_start_matches(']').trim().is_empty() {
            self.refusal =
                Some(format!("a `[table]` has a line to itself, so {} goes on the next", shown(after)));
            return None;
        }
        if text.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')) != Some(inside) {
            self.because("a table's name goes between `[` and `]`");
        }
        Some(format!("[{}]", dotted(&self.key(&[], inside)?)))
    }

    fn assignment(&mut self, table: &[String], key: &str, value: &str) -> Option<String> {
        let names = self.key(table, key)?;
        Some(format!("{} = {}", dotted(&names), self.value(&[table, &names].concat(), value.trim())?))
    }

    /// The names of a dotted key inside a table.
    fn key(&mut self, table: &[String], text: &str) -> Option<Vec<String>> {
        let mut path = table.to_vec();
        let mut rest = Some(text);
        while let Some(text) = rest {
            let (name, after) =
                split_unquoted(text, '.').map_or((text, None), |(name, after)| (name, Some(after)));
            let names = self.name(&path, name.trim())?;
            path.extend(names);
            rest = after;
        }
        Some(path.split_off(table.len()))
    }

    /// What stands between two dots, which may turn out to be several names.
    fn name(&mut self, table: &[String], text: &str) -> Option<Vec<String>> {
        if text.is_empty() || text.contains(char::is_control) {
            return None;
        }
        if let names @ [_] = &names_of_key(text)[..] {
            return Some(names.to_vec());
        }
        let exists = |names: &[String]| field_at(&[table, names].concat()).is_some();
        let words: Vec<String> =
            text.split([' ', '/', ':']).filter(|word| !word.is_empty()).map(str::to_owned).collect();
        let is_a_species = table == ["species"];
        if !is_a_species && (exists(&[tidy(text)]) || !namesakes(&tidy(text), "").is_empty()) {
            self.because("the words of a key are joined by `_`");
            return Some(vec![tidy(text)]);
        }
        if words.len() > 1 && words.iter().all(|word| is_bare(word)) && exists(&words) {
            self.because("a dot goes between a table and what it holds");
            return Some(words);
        }
        let name = text.trim_matches(['"', '\'']);
        self.because(match name.chars().find(|letter| !is_bare(&letter.to_string())) {
            Some(' ') => "a name with a space in it needs quotes".to_owned(),
            Some(letter) => format!("a name with `{letter}` in it needs quotes"),
            None => "a name's quotes come in pairs".to_owned(),
        });
        Some(vec![name.to_owned()])
    }

    fn value(&mut self, path: &[String], text: &str) -> Option<String> {
        let is_sound = |text: &str| DeValue::parse(text).is_ok();
        if is_sound(text) {
            return Some(text.to_owned());
        }
        if text.ends_with([',', ';']) {
            self.because("no comma or semicolon ends a line");
            return self.value(path, text.trim_end_matches([',', ';', ' ']));
        }
        let field = field_at(path);
        if let Some(inside) = text.strip_prefix('{').filter(|_| field.is_none_or(|field| field.is_table())) {
            return self.inline_table(path, inside.strip_suffix('}')?);
        }
        let key = dotted(path);
        if text.is_empty() {
            self.refusal = Some(format!("`{}` has no value; give it one, or delete the line", excerpt(&key)));
            return None;
        }
        // Under a key that does not exist, the value alone must show what it is.
        let guesses =
            [Shape::Number, Shape::Switch, if text.starts_with('[') { Shape::Names } else { Shape::Text }];
        let fields = field.map_or(guesses.map(Field::plain).to_vec(), |field| vec![field]);
        let Some(Mended { cause, value, or }) = fields.iter().find_map(|field| values::mend(field, text))
        else {
            self.refusal = field.map(|field| field.refusal(&key, text));
            return None;
        };
        self.because(format!("in `{}`, {cause}", excerpt(&key)));
        self.doubt = self.doubt.take().or(or.map(|other| (format!("= {value}"), format!("= {other}"))));
        Some(value)
    }

    fn inline_table(&mut self, path: &[String], inside: &str) -> Option<String> {
        // A comma parts two entries only where another key follows; otherwise it belongs to a value.
        let mut entries: Vec<String> = Vec::new();
        let mut rest = Some(inside);
        while let Some(text) = rest {
            let (part, after) =
                split_unquoted(text, ',').map_or((text, None), |(part, after)| (part, Some(after)));
            match entries.last_mut().filter(|last| depth(last) > 0 || !part.contains(['=', ':'])) {
                Some(last) => *last += &format!(",{part}"),
                None => entries.push(part.to_owned()),
            }
            rest = after;
        }
        let entry = |text: &String| {
            let (key, value) = split_unquoted(text, '=').or_else(|| {
                self.because("`=` goes between a key and its value");
                split_unquoted(text, ':')
            })?;
            self.assignment(path, key, value)
        };
        Some(format!("{{ {} }}", entries.iter().map(entry).collect::<Option<Vec<_>>>()?.join(", ")))
    }
}
