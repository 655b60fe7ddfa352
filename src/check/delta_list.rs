//! Checks a `delta.lst`: whether engines take it, and whether it carries what this game sends.

use delta::{Field, Script};
use formats::text;

use super::Subject;
use super::report::Report;
use crate::folder;

pub fn check(subject: &Subject, report: &mut Report) {
    let text = text::decode(subject.bytes);
    if subject.bytes.iter().skip_while(|&&byte| byte != 0).any(|&byte| byte != 0) {
        report.error("engines stop reading at its first NUL byte, of which UTF-16 is full; save it as UTF-8");
    }
    let script = match Script::parse(&text) {
        Ok(script) if script.tables().is_empty() => return report.error("it describes no structure"),
        Ok(script) => script,
        Err(cause) => return report.error(cause.to_string()),
    };
    let sizes = script.tables().iter().map(|it| format!("{} {}", it.structure.name(), it.fields.len()));
    report.fact("fields", Vec::from_iter(sizes).join(", "));
    script.goldsrc_problems().into_iter().for_each(|problem| report.error(problem.to_string()));

    let lost = lost_fields(&script);
    if subject.folder.file_name().is_some_and(|name| name.eq_ignore_ascii_case(folder::NAME)) {
        report.warn_of("it lacks or narrows fields that the game sends; `install` it afresh", lost);
    } else if !lost.is_empty() {
        report.fact(
            "game",
            format!("another's: it lacks or narrows {} fields that this one sends", lost.len()),
        );
    }
}

/// The fields of the built-in list that `script` could not carry as well.
fn lost_fields(script: &Script) -> Vec<String> {
    let built_in = content::file("delta.lst").and_then(|bytes| Script::parse(&text::decode(bytes)).ok());
    let carries = |theirs: &Field, ours: &Field| {
        let ((low, high), (lowest, highest)) = (ours.range(), theirs.range());
        theirs.name.eq_ignore_ascii_case(&ours.name)
            && (lowest <= low && high <= highest && theirs.rounding() <= ours.rounding())
    };
    let mut lost = Vec::new();
    for ours in built_in.iter().flat_map(Script::tables) {
        let theirs = script.table(ours.structure).map_or(&[][..], |table| &table.fields);
        let missing = ours.fields.iter().filter(|field| !theirs.iter().any(|it| carries(it, field)));
        lost.extend(missing.map(|field| format!("{}.{}", ours.structure.name(), field.name)));
    }
    lost
}
