//! Checks layouts, schemes and translations, by having the toolkit read them.

use std::cell::RefCell;
use std::fs;
use std::path::Path;

use host::Files;
use vgui_ext::check::{self, Contents, Host, Problem};

use super::report::Report;
use super::{Subject, kinds};
use formats::downloads;

/// `#base` seldom climbs further.
const FOLDERS_ABOVE: usize = 6;

struct Bases {
    files: Files,
    warnings: RefCell<Vec<String>>,
}

impl Host for Bases {
    fn read(&self, path: &str) -> Option<Vec<u8>> {
        self.files.read(path).map(|bytes| bytes.to_vec())
    }

    fn warn(&self, message: &str) {
        self.warnings.borrow_mut().push(message.into());
    }

    fn fault(&self, message: &str) {
        self.warn(message);
    }
}

pub fn check_res(subject: &Subject, report: &mut Report) {
    let text = formats::text::decode(subject.bytes);
    let lines = text.lines().map(|line| line.split("//").next().unwrap_or_default().trim());
    let lines: Vec<&str> = lines.filter(|line| !line.is_empty()).collect();
    let is_path = |line: &&str| line.contains(['/', '\\', '.']) && !line.starts_with('#');
    let is_for_map = subject.folder.ends_with(kinds::MAPS.folder);
    if !lines.iter().any(|line| line.ends_with(['{', '}']))
        && (is_for_map || !lines.is_empty() && lines.iter().all(is_path))
    {
        return check_downloads(subject, report);
    }

    if check::translation(subject.bytes).is_ok() {
        return report.error("it is a translation, and no layout; name it as in mine_english.txt");
    }

    let is_resource =
        |folder: &&Path| folder.file_name().is_some_and(|it| it.eq_ignore_ascii_case("resource"));
    let mod_folder = subject.folder.ancestors().find(is_resource).and_then(Path::parent);
    let top = mod_folder.or(subject.folder.ancestors().take(FOLDERS_ABOVE).last()).unwrap_or(subject.folder);
    let path =
        subject.folder.strip_prefix(top).unwrap_or(subject.folder).join(format!("{}.res", subject.name));
    let host = Bases { files: Files::default().with_folder(top.to_owned()), warnings: RefCell::default() };
    match check::resource(&host, &path.to_string_lossy(), subject.bytes) {
        Ok((contents, problems)) => {
            match contents {
                Contents::Layout { blocks, controls } => {
                    report.fact("layout", format!("blocks: {blocks}; controls: {controls}"))
                }
                Contents::Scheme { colors, fonts } => {
                    report.fact("scheme", format!("colours: {colors}; fonts: {fonts}"))
                }
            }
            problems.iter().for_each(|problem| report.warn(problem.to_string()));
            for warning in host.warnings.take() {
                let own = warning.strip_prefix(&format!("{}:", path.display()));
                let numbered = own.filter(|rest| rest.starts_with(|it: char| it.is_ascii_digit()));
                report.warn(numbered.map_or_else(|| warning.clone(), |rest| format!("line {rest}")));
            }
        }
        Err(problem) => report.error(explained(&problem, &text)),
    }
}

/// What a file lacks at its end is likelier to have been lost than never written.
fn explained(problem: &Problem, text: &str) -> String {
    let last = text.lines().map(str::trim).rfind(|line| !line.is_empty() && !line.starts_with("//"));
    let is_cut = text.contains('{') && last.is_some_and(|line| !line.contains('}'));
    format!("{problem}{}", if is_cut { ". The file does not end in }, so it may be cut off" } else { "" })
}

/// A map's `.res` is no layout, but a list of the files that players download with it.
fn check_downloads(subject: &Subject, report: &mut Report) {
    let (paths, files) = (downloads::listed(subject.bytes), subject.files_with_its_mod_folder());
    report.fact("downloads", format!("files that come with a map: {}", paths.len()));
    report.warn_of("missing files", paths.iter().filter(|path| !files.exists(path)).cloned());
    for path in &paths {
        _ = downloads::check_name(path)
            .map_err(|cause| report.warn(format!("{path} would never arrive: {cause}")));
    }
}

pub fn check_translation(subject: &Subject, report: &mut Report) {
    if subject.name.eq_ignore_ascii_case("downloads") {
        return check_downloads(subject, report);
    }
    let text = formats::text::decode(subject.bytes);
    let (translation, skipped) = match check::translation(subject.bytes) {
        Ok(reading) => reading,
        Err(_) if !text.to_lowercase().contains("tokens") => {
            return report.error(
                r#"line 1: not a translation, which holds "lang" { "Tokens" { ... } }; no other .txt can be checked"#,
            );
        }
        Err(problem) => return report.error(explained(&problem, &text)),
    };
    let language = subject.name.rsplit_once('_').map(|(_, language)| language);
    let letters: usize =
        translation.phrases.iter().flat_map(|it| &it.text).map(|it| it.chars().count()).sum();
    let (count, named) = (translation.phrases.len(), language.unwrap_or(&translation.language));
    report.fact("translation", format!("{named}; phrases: {count}; characters: {letters}"));
    skipped.iter().for_each(|problem| report.warn(problem.to_string()));
    if language.is_none() {
        report.warn("no game looks for this name; end it with the language, as in mine_english.txt");
    }
}

/// Most text files are something else. One that is named for a language and lies in `resource` should be one.
pub fn is_translation(path: &Path) -> bool {
    let stem = kinds::stem(path).to_lowercase();
    let is_placed =
        path.parent().and_then(Path::file_name).is_some_and(|it| it.eq_ignore_ascii_case("resource"));
    let has_tokens = || {
        let text = fs::read(path).map(|file| formats::text::decode(&file).to_lowercase()).unwrap_or_default();
        text.contains("\"tokens\"") || text.split_whitespace().take(3).eq(["lang", "{", "tokens"])
    };
    is_placed && (stem.ends_with("_english") || stem.ends_with("chinese"))
        || stem.contains('_') && has_tokens()
}
