//! CSV files as spreadsheets save them, in any language's habits. Errors name the file, the line and the remedy.

use std::ops::RangeInclusive;

const LARGEST_FILE: usize = 1 << 20;
/// Spreadsheets can save thousands of empty ones after the last, which do not count.
const MOST_COLUMNS: usize = 256;
const SEPARATORS: [u8; 3] = *b",;\t";
/// Columns for people's own remarks.
const REMARKS: [&str; 3] = ["", "notes", "comment"];
/// How a workbook begins: a zip archive, or an old Office file.
const WORKBOOKS: [&[u8]; 2] = [b"PK\x03\x04", b"\xd0\xcf\x11\xe0"];

/// The rows below a row of column names. Whatever is above that is a title, but for a row `format`, `NUMBER`.
pub struct Sheet {
    path: String,
    separator: u8,
    columns: Vec<String>,
    rows: Vec<Record>,
    /// Columns that are not used.
    pub warnings: Vec<String>,
}

struct Record {
    line: usize,
    cells: Vec<String>,
}

#[derive(Clone, Copy)]
pub struct Row<'a> {
    sheet: &'a Sheet,
    record: &'a Record,
}

fn column_name(cell: &str) -> String {
    cell.to_lowercase().replace([' ', '-'], "_")
}

/// Without the rows that hold nothing.
fn records(text: &str, separator: u8) -> Vec<Record> {
    let mut builder = csv::ReaderBuilder::new();
    let mut reader =
        builder.delimiter(separator).has_headers(false).flexible(true).from_reader(text.as_bytes());
    let (mut counted, mut line) = (0, 1);
    // The reader's own iterator gives every row as much room as the widest so far.
    let mut record = csv::StringRecord::new();
    let records = std::iter::from_fn(|| {
        // Rows of any length, from text that is in memory, cannot fail.
        reader.read_record(&mut record).ok().filter(|&has_more| has_more)?;
        // The reader's own position is before any blank lines.
        let rest = &text[record.position().map_or(counted, |it| it.byte() as usize)..];
        let start = text.len() - rest.trim_start_matches('\n').len();
        line += text[counted..start].matches('\n').count();
        counted = start;
        let bare = |cell: &str| cell.trim().trim_matches('"').trim().to_owned();
        Some(Record { line, cells: record.iter().map(bare).collect() })
    });
    records.filter(|record| record.cells.iter().any(|cell| !cell.is_empty())).collect()
}

impl Sheet {
    /// As [`read`](Self::read), with the error or the warnings added to `faults`.
    pub fn read_noting(
        path: &str,
        file: &[u8],
        known: &[&str],
        format: u32,
        faults: &mut Vec<String>,
    ) -> Option<Self> {
        let mut sheet = Self::read(path, file, known, format).map_err(|fault| faults.push(fault)).ok()?;
        faults.append(&mut sheet.warnings);
        Some(sheet)
    }

    /// The first of the `known` columns must be there. Their order and case in the file do not matter.
    pub fn read(path: &str, file: &[u8], known: &[&str], format: u32) -> Result<Self, String> {
        if WORKBOOKS.iter().any(|mark| file.starts_with(mark)) {
            return Err(format!("{path}: it is a workbook; use Save As, and choose CSV"));
        }
        if file.len() > LARGEST_FILE {
            return Err(format!("{path}: it is larger than {LARGEST_FILE} bytes; remove its unused rows"));
        }
        let text = crate::text::decode_lines(file);
        let is_heading = |record: &Record| {
            let names = || record.cells.iter().map(|cell| column_name(cell));
            names().any(|name| name == known[0])
                && names().filter(|name| known.contains(&&**name)).count() > 1
        };
        let found = SEPARATORS.into_iter().find_map(|separator| {
            let mut titles = records(&text, separator);
            let rows = titles.split_off(titles.iter().position(is_heading)?);
            Some((separator, titles, rows))
        });
        let Some((separator, titles, mut rows)) = found else {
            let columns = known.join(", ");
            return Err(format!(
                "{path}: no row names the columns; add one with `{}` and others of {columns}",
                known[0]
            ));
        };
        for Record { line, cells } in &titles {
            let mut words = cells.iter().filter(|cell| !cell.is_empty());
            if let (Some(key), Some(given)) = (words.next(), words.next())
                && key.eq_ignore_ascii_case("format")
                && *given != format.to_string()
            {
                return Err(format!(
                    "{path}:{line}: format is {given}; this version of the game reads format {format}"
                ));
            }
        }
        let Record { line, cells } = rows.remove(0);
        if cells.iter().skip(MOST_COLUMNS).any(|cell| !cell.is_empty()) {
            return Err(format!("{path}:{line}: there are more than {MOST_COLUMNS} columns; remove some"));
        }
        let (columns, mut warnings) =
            (Vec::from_iter(cells.iter().map(|cell| column_name(cell))), Vec::new());
        for (index, name) in columns.iter().enumerate().filter(|(_, name)| !REMARKS.contains(&name.as_str()))
        {
            if columns[..index].contains(name) {
                return Err(format!("{path}:{line}: there are two columns {name:?}; keep one"));
            } else if !known.contains(&name.as_str()) {
                warnings.push(format!(
                    "{path}:{line}: the column {name:?} is none of {}, notes",
                    known.join(", ")
                ));
            }
        }
        Ok(Self { path: path.to_owned(), separator, columns, rows, warnings })
    }

    /// Each row, or why its cells do not fit the columns.
    pub fn rows(&self) -> impl Iterator<Item = Result<Row<'_>, String>> {
        self.rows.iter().map(|record| {
            let (row, mut cells) = (Row { sheet: self, record }, record.cells.iter().enumerate());
            let column = |index: usize| self.columns.get(index).map_or("", String::as_str);
            let (separator, is_remark) =
                (char::from(self.separator), |index| REMARKS.contains(&column(index)));
            // A remark can have several lines, but not ones that look like rows.
            let has_swallowed = |(index, cell): (usize, &String)| {
                cell.lines().skip(1).any(|line| !is_remark(index) || line.matches(separator).count() > 1)
            };
            let is_stray = |(index, cell): (usize, &String)| {
                let has_slipped =
                    separator == ',' && is_remark(index) && index > 0 && cell.parse::<u32>().is_ok();
                has_slipped || !cell.is_empty() && column(index).is_empty()
            };
            if cells.clone().any(has_swallowed) {
                Err(row.fault("a quote is not closed, and has swallowed the rows after it; close it"))
            } else if separator == ',' && record.cells.len() > self.columns.len() || cells.any(is_stray) {
                Err(row
                    .fault("it has a cell under no column; if a number has a decimal comma, write a point"))
            } else {
                Ok(row)
            }
        })
    }
}

impl<'a> Row<'a> {
    /// A line about this row.
    pub fn fault(self, text: &str) -> String {
        format!("{}:{}: {text}", self.sheet.path, self.record.line)
    }

    /// There is none if the cell is empty, or the file lacks the column.
    pub fn text(self, column: &str) -> Option<&'a str> {
        let index = self.sheet.columns.iter().take(MOST_COLUMNS).position(|name| name == column)?;
        self.record.cells.get(index).map(String::as_str).filter(|cell| !cell.is_empty())
    }

    pub fn number(self, column: &str, allowed: RangeInclusive<f32>) -> Result<Option<f32>, String> {
        let Some(cell) = self.text(column) else { return Ok(None) };
        let refuse = |remedy: &str| self.fault(&format!("{column} is {cell:?}; {remedy}"));
        let is_grouped =
            |(head, tail): (&str, &str)| tail.len() == 3 && !head.starts_with('0') && !head.is_empty();
        if cell.split_once(['.', ',']).is_some_and(is_grouped) || cell.matches(['.', ',']).count() > 1 {
            return Err(refuse("write it with no separator of thousands, and at most two decimals"));
        }
        let number = cell.replace(',', ".").parse().ok().filter(|number| allowed.contains(number));
        number
            .map(Some)
            .ok_or_else(|| refuse(&format!("write a number from {} to {}", allowed.start(), allowed.end())))
    }

    pub fn whole_number(self, column: &str, allowed: RangeInclusive<u16>) -> Result<Option<u16>, String> {
        match self.number(column, f32::from(*allowed.start())..=f32::from(*allowed.end()))? {
            Some(number) if number.fract() != 0.0 => {
                Err(self.fault(&format!("{column} is {number}; write a whole number")))
            }
            number => Ok(number.map(|number| number as u16)),
        }
    }
}
