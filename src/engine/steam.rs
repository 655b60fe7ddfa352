//! Where Steam keeps Half-Life.

use std::path::PathBuf;
use std::process::Command;
use std::{env, fs};

/// Every folder that Half-Life could be in, whether or not it exists.
pub fn half_life_folders() -> Vec<PathBuf> {
    let roots = if cfg!(windows) { windows_roots() } else { linux_roots() };
    let mut libraries = roots.clone();
    let lists = roots
        .iter()
        .flat_map(|root| ["steamapps", "config"].map(|part| root.join(part).join("libraryfolders.vdf")));
    for list in lists.filter_map(|path| fs::read(path).ok()) {
        libraries.extend(listed_libraries(&formats::text::decode(&list)));
    }
    libraries.iter().map(|library| library.join("steamapps").join("common").join("Half-Life")).collect()
}

fn linux_roots() -> Vec<PathBuf> {
    let in_home = [
        ".steam/steam",
        ".local/share/Steam",
        ".var/app/com.valvesoftware.Steam/.local/share/Steam",
        "snap/steam/common/.local/share/Steam",
    ];
    env::home_dir().iter().flat_map(|home| in_home.map(|path| home.join(path))).collect()
}

fn windows_roots() -> Vec<PathBuf> {
    let query = Command::new("reg").args(["query", r"HKCU\Software\Valve\Steam", "/v", "SteamPath"]).output();
    let registered = query.ok().and_then(|answer| registry_value(&formats::text::decode(&answer.stdout)));
    let usual = ["ProgramFiles(x86)", "ProgramFiles"].into_iter().filter_map(env::var_os);
    registered.into_iter().chain(usual.map(|programs| PathBuf::from(programs).join("Steam"))).collect()
}

fn registry_value(answer: &str) -> Option<PathBuf> {
    answer.lines().find_map(|line| Some(line.split_once("REG_SZ")?.1.trim().into()))
}

/// The values of the `"path"` keys, which Steam writes one to a line. Before 2021 those keys were numbers.
fn listed_libraries(list: &str) -> Vec<PathBuf> {
    let path = |line: &str| {
        let [_, key, _, value, _] = Vec::from_iter(line.split('"'))[..] else { return None };
        let is_numbered = key.parse::<u8>().is_ok() && value.contains(['/', '\\']);
        let value = Some(value).filter(|_| key == "path" || is_numbered)?;
        Some(value.replace(r"\\", r"\").into())
    };
    list.lines().filter_map(path).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn windows_paths_keep_their_spaces_and_lose_their_escapes() {
        let answer = "\r\nHKEY_CURRENT_USER\\Software\\Valve\\Steam\r\n    SteamPath    REG_SZ    d:/my games/steam\r\n";
        assert_eq!(registry_value(answer), Some("d:/my games/steam".into()));

        let list = "\"0\"\r\n{\r\n\t\"path\"\t\t\"E:\\\\Steam Library\"\r\n\t\"label\"\t\t\"path\"\r\n}";
        assert_eq!(listed_libraries(list), [PathBuf::from(r"E:\Steam Library")]);
        assert_eq!(listed_libraries("\"70\" \"5120\"\n\"1\" \"/mnt/games\""), [PathBuf::from("/mnt/games")]);
    }
}
