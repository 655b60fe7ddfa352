//! The tables at the end of `docs/NOTE.md` are whole, and name tests that exist.

use std::fs;
use std::path::Path;

const WISHES: &str = "The wish list";
const FAULTS: &str = "Faults that other games have shipped";

fn read(path: &str) -> String {
    let file = Path::new(env!("CARGO_MANIFEST_DIR")).join(path);
    fs::read_to_string(file).unwrap_or_else(|cause| panic!("{path}: {cause}"))
}

/// The first and the last cell of each row of the table under a heading.
fn rows(heading: &str) -> Vec<(String, String)> {
    let note = read("docs/NOTE.md");
    let heading = format!("## {heading}");
    let below = note.lines().skip_while(|line| *line != heading).skip(1);
    let table = below.take_while(|line| !line.starts_with("## ")).filter(|line| line.starts_with('|'));
    let ends = |row: &str| {
        let cells: Vec<&str> = row.trim_matches('|').split('|').map(str::trim).collect();
        (cells[0].to_owned(), cells[cells.len() - 1].to_owned())
    };
    table.skip(2).map(ends).collect()
}

/// Whether `source` has the function under `#[test]`, or in the macro that makes a test of it for each system.
fn has_test(source: &str, name: &str) -> bool {
    let lines: Vec<&str> = source.lines().map(str::trim).collect();
    let (plain, for_each_system) = (format!("fn {name}() {{"), format!("fn {name}(game) {{"));
    lines.windows(2).any(|pair| pair[0] == "#[test]" && pair[1] == plain)
        || lines.iter().skip_while(|line| **line != "on_both_systems! {").any(|line| *line == for_each_system)
}

#[test]
fn every_wish_from_n1_to_n65_has_one_row() {
    let listed: Vec<String> = rows(WISHES).into_iter().map(|(number, _)| number).collect();
    let wanted: Vec<String> = (1..=65).map(|number| format!("N{number}")).collect();
    assert_eq!(listed, wanted);
}

#[test]
fn every_fault_has_a_row() {
    assert_eq!(rows(FAULTS).len(), 15);
}

#[test]
fn every_row_names_tests_that_exist() {
    for (row, tests) in [WISHES, FAULTS].into_iter().flat_map(rows) {
        let spans: Vec<&str> = tests.split('`').skip(1).step_by(2).collect();
        assert!(!spans.is_empty() && spans.len().is_multiple_of(2), "{row}: name a file, then a test");
        for pair in spans.chunks(2) {
            let (path, name) = (pair[0], pair[1]);
            assert!(has_test(&read(path), name), "{row}: {path} has no test {name} that always runs");
        }
    }
}
