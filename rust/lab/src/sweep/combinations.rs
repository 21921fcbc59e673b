//! Chosen combinations of settings, from a CSV file.

use crate::error::{LabError, refused};
use crate::files::rows::rows;
use serde::{Deserialize, Serialize};

/// A column for each setting, and a row for each combination of their values.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Combinations {
    pub(super) keys: Vec<String>,
    pub(super) rows: Vec<Vec<String>>,
    /// Each row's line in its file, for messages.
    #[serde(skip)]
    pub(super) lines: Vec<usize>,
}

impl PartialEq for Combinations {
    fn eq(&self, other: &Self) -> bool {
        self.keys == other.keys && self.rows == other.rows
    }
}

impl Combinations {
    /// The first row names the settings. Cells are divided by commas, semicolons or tabs, and empty rows
    /// and columns are passed over.
    pub fn from_csv(bytes: &[u8]) -> Result<Self, LabError> {
        let (text, _, is_damaged) = encoding_rs::UTF_8.decode(bytes);
        if is_damaged || text.contains('\0') {
            return Err(refused("this is not UTF-8 text; save it as CSV UTF-8"));
        }
        let heading = text.split(['\r', '\n']).find(|line| !line.trim().is_empty()).unwrap_or_default();
        let delimiter = heading.bytes().find(|byte| b",;\t".contains(byte)).unwrap_or(b',');
        let records = rows(&text, delimiter).map_err(refused)?;
        let Some(((heading_line, heading), rows)) =
            records.split_first().filter(|(_, rows)| !rows.is_empty())
        else {
            return Err(refused("expected a line that names the settings, and a line for each combination"));
        };
        let keys: Vec<_> = heading.iter().filter(|key| !key.is_empty()).cloned().collect();
        if let Some(key) = keys.iter().find(|key| key.parse::<f64>().is_ok()) {
            return Err(refused(format!(
                "line {heading_line} must name the settings, such as grass.growth, but it has `{key}`"
            )));
        }
        let values = |(line, row): &(usize, Vec<String>)| {
            values(heading, *heading_line, row).map_err(|fault| refused(format!("line {line}: {fault}")))
        };
        let lines = rows.iter().map(|(line, _)| *line).collect();
        Ok(Self { keys, rows: rows.iter().map(values).collect::<Result<_, _>>()?, lines })
    }
}

fn values(heading: &[String], heading_line: usize, row: &[String]) -> Result<Vec<String>, String> {
    let cell = |cells: &[String], column: usize| cells.get(column).filter(|cell| !cell.is_empty()).cloned();
    let value = |column| match (cell(heading, column), cell(row, column)) {
        (None, None) => None,
        (Some(key), None) => Some(Err(format!("there is no value for `{key}`"))),
        (None, Some(value)) => Some(Err(format!(
            "`{value}` has no setting above it in line {heading_line}; the file must begin with the \
             settings' names, decimals need a point, and a list needs double quotes round it"
        ))),
        // Spreadsheets write these in capitals.
        (Some(_), Some(value)) if ["TRUE", "FALSE"].contains(&value.as_str()) => {
            Some(Ok(value.to_lowercase()))
        }
        (Some(_), Some(value)) => Some(Ok(value)),
    };
    (0..heading.len().max(row.len())).filter_map(value).collect()
}

#[cfg(test)]
mod tests {
    use super::Combinations;

    #[test]
    fn a_file_as_a_spreadsheet_saves_it_reads_as_the_clean_one() {
        let clean = Combinations::from_csv(b"grass.growth,map.torus\n6,true\n7.5,false\n").unwrap();
        assert_eq!(clean.rows, [["6", "true"], ["7.5", "false"]]);
        let utf_16 = "\u{feff}grass.growth\tmap.torus\r\n6\tTRUE\r\n7.5\tFALSE".encode_utf16();
        let files = [
            utf_16.flat_map(u16::to_le_bytes).collect::<Vec<_>>(),
            "\u{feff};;;\r\n;grass.growth;map.torus;\r\n;6;TRUE;\r\n;;;\r\n;7.5;FALSE;\r\n".into(),
            "\r\"grass.growth\", map.torus\r6 , true\r\r\"7.5\",false".into(),
        ];
        files.iter().for_each(|file| assert_eq!(Combinations::from_csv(file).unwrap(), clean));
    }
}
