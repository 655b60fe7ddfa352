//! The files of a new project, from `templates/`.

use super::source::Sdk;
use crate::project;

/// Ends the name of a file that has blanks to fill. It also hides manifests from cargo.
const BLANKS: &str = ".in";
/// The crates that a project can name, and those that only one built on Mind-Team does.
const SDK_CRATES: [&str; 3] = ["entities", "scene", "sdk"];
const GAME_CRATES: [&str; 3] = ["client-dll", "game", "server-dll"];

macro_rules! embed {
    ($folder:literal: $($path:literal),* $(,)?) => {
        &[$(($path, include_str!(concat!("../../templates/", $folder, "/", $path)))),*]
    };
}

const COMMON: &[(&str, &str)] = embed!("common":
    ".gitignore.in", "Cargo.toml.in", "README.md.in", "shared/Cargo.toml.in", "src/main.rs",
);
const MIND_TEAM: &[(&str, &str)] = embed!("mind-team":
    "client/Cargo.toml.in", "client/src/lib.rs",
    "server/Cargo.toml.in", "server/src/lib.rs", "server/src/healing.rs",
    "shared/src/lib.rs", "shared/src/example.rs", "shared/weapons.toml",
    "tests/scenes/main.rs", "tests/scenes/example.rs", "tests/scenes/healing.rs",
);
const BARE: &[(&str, &str)] = embed!("bare":
    "client/Cargo.toml.in", "client/src/lib.rs",
    "server/Cargo.toml.in", "server/src/lib.rs", "server/src/fighter.rs",
    "shared/src/lib.rs", "shared/weapons.toml", "files/config/weapons.toml", "files/resource/mainmenu.toml",
    "tests/scenes/main.rs",
);

/// Each file's path in the project, and its text.
pub fn files(name: &str, sdk: &Sdk, is_bare: bool) -> Vec<(String, String)> {
    let (own, game_crates) = if is_bare { (BARE, &[][..]) } else { (MIND_TEAM, &GAME_CRATES[..]) };
    let features = if is_bare { ", default-features = false" } else { "" };
    let mut dependencies = vec![format!("mindteam = {{ {}{features} }}", sdk.keys("mindteam"))];
    dependencies
        .extend(SDK_CRATES.iter().chain(game_crates).map(|it| format!("{it} = {{ {} }}", sdk.keys(it))));
    let fill = |text: &str| {
        text.replace("{{name}}", name)
            .replace("{{rust}}", env!("CARGO_PKG_RUST_VERSION"))
            .replace("{{sdk}}", &dependencies.join("\n"))
    };
    let templates = COMMON.iter().chain(own).map(|&(path, text)| match path.strip_suffix(BLANKS) {
        Some(path) => (path.into(), fill(text)),
        None => (path.into(), text.into()),
    });
    let copies = [
        ("Cargo.lock".into(), sdk.lock.clone()),
        ("rustfmt.toml".into(), include_str!("../../rustfmt.toml").into()),
        (format!("{}/liblist.gam", project::FILES), liblist(name)),
    ];
    templates.chain(copies).collect()
}

/// The built-in one, under the project's own title.
fn liblist(name: &str) -> String {
    let built_in = String::from_utf8_lossy(content::file("liblist.gam").unwrap_or_default());
    let rest = built_in.lines().filter(|line| !line.starts_with("game "));
    rest.fold(format!("game \"{name}\"\n"), |text, line| text + line + "\n")
}
