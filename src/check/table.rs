//! Checks a table of the `config` folder, a script or a map's overlay, by having the game load it as a server would, or the main menu's.

use formats::bsp::Bsp;
use formats::{main_menu, overlay};
use host::{Config, Files, Host};

use super::Subject;
use super::report::Report;
use crate::engine::stand_ins::StandIns;

const MAP: &str = "mt_depot";
const PRESETS: &str = "config/presets";

fn paths() -> impl Iterator<Item = &'static str> {
    content::files()
        .map(|(path, _)| path)
        .filter(|path| path.starts_with("config/") && (path.ends_with(".toml") || path.ends_with(".csv")))
        .filter(|path| !path.starts_with(PRESETS))
        .chain(["config/bans.toml", main_menu::PATH])
}

/// Where the game reads the table of that name, if it has one.
pub fn path_of(name: &str, ending: &str) -> Option<&'static str> {
    let file = format!("/{}.{ending}", name.to_ascii_lowercase());
    paths().find(|path| path.ends_with(&file))
}

pub fn check(subject @ &Subject { name, bytes, .. }: &Subject, ending: &str, report: &mut Report) {
    if let Some(map) = overlaid_map(name).filter(|_| ending == "toml") {
        return check_overlay(subject, map, report);
    }
    let Some(path) = path_of(name, ending) else {
        return report.error(format!(
            "the game does not read it; the tables are {}",
            Vec::from_iter(paths()).join(", ")
        ));
    };
    if path == main_menu::PATH {
        return main_menu::Table::parse(bytes).err().into_iter().for_each(|cause| report.error(cause));
    }
    if subject.folder.parent().is_some_and(|parent| parent.ends_with(PRESETS)) {
        return check_preset(subject, path, report);
    }
    report_loading(subject, MAP, path, "", report);
}

/// The map that a file of this name holds edits to, if it does.
pub fn overlaid_map(name: &str) -> Option<&str> {
    name.rsplit_once('.').filter(|(_, kind)| kind.eq_ignore_ascii_case("overlay")).map(|(map, _)| map)
}

/// The game reads a preset's version of `table` only when it is chosen.
fn check_preset(subject: &Subject, table: &str, report: &mut Report) {
    let preset = subject.folder.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    let files = subject.files.clone().with_file("game.cfg", format!("mp_preset \"{preset}\""));
    let path = table.replace("config", &format!("{PRESETS}/{preset}"));
    report_loading(&Subject { files: &files, ..*subject }, MAP, &path, "", report);
}

/// What its entities have to say of their keys does not name the file, so the map is loaded without it too.
fn check_overlay(subject: &Subject, map: &str, report: &mut Report) {
    let path = overlay::path_for(map);
    let console = report_loading(subject, map, &path, "", report);
    let unedited =
        load(subject.files_with_its_mod_folder().with_file(&path, ""), map, "").unwrap_or_default();
    let news = console.iter().filter(|line| !unedited.contains(line));
    let faults = news.filter_map(|line| line.strip_prefix("warning: ").or(line.strip_prefix("error: ")));
    faults.filter(|fault| !fault.starts_with(&path)).for_each(|fault| report.warn(fault));
}

/// Compiles it. What it does depends on its entity, so a mistake in that is only a warning.
pub fn check_script(subject: &Subject, report: &mut Report) {
    let name = subject.name.to_lowercase();
    if name.contains([' ', ',', '"']) {
        return report
            .error("the key `script` could not name it; take the spaces and commas out of its name");
    }
    let entity = format!(r#"{{ "classname" "info_target" "script" "{name}" }}"#);
    report_loading(subject, MAP, &format!("scripts/{name}.rhai"), &entity, report);
}

/// Returns the console.
fn report_loading(
    subject: &Subject,
    map: &str,
    path: &str,
    entities: &str,
    report: &mut Report,
) -> Vec<String> {
    let console =
        match load(subject.files_with_its_mod_folder().with_file(path, subject.bytes), map, entities) {
            Ok(console) => console,
            Err(cause) => {
                report.error(format!("the game cannot start with it: {cause}"));
                return Vec::new();
            }
        };
    let warnings = console.iter().filter_map(|line| line.strip_prefix("warning: "));
    warnings.filter(|warning| warning.starts_with(path)).for_each(|warning| report.error(warning));
    let errors = console.iter().filter_map(|line| line.strip_prefix("error: "));
    errors.filter(|error| error.starts_with(path)).for_each(|error| report.warn(error));
    console
}

fn load(files: Files, map: &str, entities: &str) -> Result<Vec<String>, Box<dyn std::error::Error>> {
    let bsp = files.read(&format!("maps/{map}.bsp")).ok_or(format!("there is no maps/{map}.bsp"))?;
    let mut stand_ins = StandIns::default();
    stand_ins.cover(&Bsp::parse(&bsp)?, &files);
    let mut config = Config::new(stand_ins.added_to(files));
    config.extra_entities = entities.into();
    let mut host = Host::new(sdk::embed::server()?, config)?;
    host.load_map(map)?;
    Ok(host.console())
}
