//! Checks a table of the `config` folder, by having the game load it as a server would, or the main menu's.

use formats::main_menu;
use host::{Config, Files, Host};

use super::Subject;
use super::report::Report;

const MAP: &str = "mt_depot";

fn paths() -> impl Iterator<Item = &'static str> {
    content::files()
        .map(|(path, _)| path)
        .filter(|path| path.starts_with("config/") && (path.ends_with(".toml") || path.ends_with(".csv")))
        .chain([main_menu::PATH])
}

/// Where the game reads the table of that name, if it has one.
pub fn path_of(name: &str, ending: &str) -> Option<&'static str> {
    let file = format!("/{}.{ending}", name.to_ascii_lowercase());
    paths().find(|path| path.ends_with(&file))
}

pub fn check(subject @ &Subject { name, bytes, .. }: &Subject, ending: &str, report: &mut Report) {
    let Some(path) = path_of(name, ending) else {
        return report.error(format!(
            "the game does not read it; the tables are {}",
            Vec::from_iter(paths()).join(", ")
        ));
    };
    if path == main_menu::PATH {
        return main_menu::Table::parse(bytes).err().into_iter().for_each(|cause| report.error(cause));
    }
    let console = match load(subject.files_with_its_mod_folder().with_file(path, bytes)) {
        Ok(console) => console,
        Err(cause) => return report.error(format!("the game cannot start with it: {cause}")),
    };
    let warnings = console.iter().filter_map(|line| line.strip_prefix("warning: "));
    warnings.filter(|warning| warning.starts_with(path)).for_each(|warning| report.error(warning));
}

fn load(files: Files) -> Result<Vec<String>, Box<dyn std::error::Error>> {
    let mut host = Host::new(sdk::embed::server()?, Config::new(files))?;
    host.load_map(MAP)?;
    Ok(host.console())
}
