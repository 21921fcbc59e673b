//! The rows of a CSV file that someone has written.

/// A row's line in its file, and its cells without the space round them.
pub(crate) type Row = (usize, Vec<String>);

/// The rows that are not empty.
pub(crate) fn rows(text: &str, delimiter: u8) -> csv::Result<Vec<Row>> {
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let mut reader = csv::ReaderBuilder::new();
    reader.has_headers(false).flexible(true).delimiter(delimiter);
    let mut rows = Vec::new();
    for record in reader.from_reader(text.as_bytes()).records() {
        let record = record?;
        // The reader dates a record from before the empty lines that it skipped.
        let (line, byte) =
            record.position().map_or((1, 0), |start| (start.line() as usize, start.byte() as usize));
        let line = line + text.as_bytes()[byte..].iter().take_while(|&&byte| byte == b'\n').count();
        let cells: Vec<_> = record.iter().map(|cell| cell.trim().to_owned()).collect();
        if cells.iter().any(|cell| !cell.is_empty()) {
            rows.push((line, cells));
        }
    }
    Ok(rows)
}
