//! What engines will send to a player, and the `.res` list that asks them to.

const LONGEST_PATH: usize = 63;
/// Engines refuse these, and some refuse any name that has one in it.
const FORBIDDEN: [&str; 11] =
    [".cfg", ".lst", ".exe", ".vbs", ".com", ".bat", ".dll", ".ini", ".log", ".so", ".sys"];
/// How the folders begin that hold passwords and addresses.
const PRIVATE: [&str; 3] = ["config/", "logs", "addons/"];
/// Every player of Half-Life has these, so engines never send them.
const VALVES_OWN: [&str; 3] = ["halflife.wad", "xeno.wad", "pak0.pak"];
/// The lines of a `.res` file from this one on are ours.
const MARK: &str = "// What follows is written by `mindteam downloads`. Add your own files above this line.";

pub fn path_for(map: &str) -> String {
    format!("maps/{map}.res")
}

pub fn is_valves_own(path: &str) -> bool {
    VALVES_OWN.iter().any(|name| path.to_ascii_lowercase().ends_with(name))
}

/// Why no engine would send a file of this name, and the remedy. They say nothing themselves.
pub fn check_name(path: &str) -> Result<(), &'static str> {
    let lowered = path.to_ascii_lowercase();
    match lowered.split_once('.') {
        _ if PRIVATE.iter().any(|folder| lowered.starts_with(folder)) => Err("that folder is private"),
        _ if path.len() > LONGEST_PATH => Err("its path has more than 63 bytes; shorten it"),
        _ if path.starts_with(['/', '!']) || path.contains(['\\', ':', '~', '"']) || !path.is_ascii() => {
            Err("its path has a character that engines refuse; use ASCII letters, digits, `_` and `/`")
        }
        Some((_, ending)) if ending.contains('.') => Err("its path has two dots; rename it"),
        _ if FORBIDDEN.iter().any(|ending| lowered.contains(ending)) => {
            Err("engines never send that kind of file")
        }
        Some((_, ending)) if ending.len() == 3 => Ok(()),
        Some((_, "glsl")) => Err("engines send only endings of three letters; rename it to .fsh"),
        _ => Err("engines send only endings of three letters; rename it"),
    }
}

/// The paths of a `.res` file.
pub fn listed(file: &[u8]) -> Vec<String> {
    let text = crate::text::decode_lines(file);
    let paths = text.lines().map(|line| line.split("//").next().unwrap_or_default().trim().trim_matches('"'));
    paths.filter(|path| !path.is_empty()).map(String::from).collect()
}

/// The part of a `.res` file that a person wrote.
pub fn handwritten(file: &[u8]) -> String {
    crate::text::decode_lines(file).split(MARK).next().unwrap_or_default().to_owned()
}

/// That part, and then the paths that it lacks.
pub fn with_listed(handwritten: &str, paths: &[String]) -> String {
    let known = listed(handwritten.as_bytes());
    let added = paths.iter().filter(|path| !known.iter().any(|it| it.eq_ignore_ascii_case(path)));
    let lines = added.map(|path| if path.contains(' ') { format!("\"{path}\"") } else { path.clone() });
    let own = handwritten.lines().map(String::from);
    own.chain([MARK.to_owned()]).chain(lines).map(|line| line + "\n").collect()
}
