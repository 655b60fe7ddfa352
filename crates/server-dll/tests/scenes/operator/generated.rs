//! The shipped configs and the console's manual are what the cvars and commands declare.

use std::path::Path;
use std::{env, fs};

use sdk::console::{self, CvarInfo, Place};

const COMMENT_WIDTH: usize = 100;
/// The game changes these as it runs, so a config has no use for them.
const NO_SETTINGS: [&str; 3] = ["mt_mode", "mt_cycle_position", "sv_restartround"];

const GAME_CFG: &str = "\
// The rules of play, and the bots. The game reads this file once as it starts, and again on mt_exec.
// Every setting is shown with its default, and switched off: remove its two slashes to change it.
// The command line and server.cfg win over this file.
";

const SERVER_CFG: &str = "\
// Run by the engine when a dedicated server starts. The rules of play and the bots are in game.cfg.
// Lines here override the command line, so all are switched off: remove the two slashes to use one.
// Save this file as UTF-8 with no byte-order mark.

// The name that server browsers show.
//hostname \"Mind-Team\"

// What players must give to join, and what admins must give to use rcon. Empty switches rcon off.
//sv_password \"\"
//rcon_password \"\"

// Write the standard server log into the logs folder.
//log on
";

const MANUAL: &str = "# Cvars and commands

Everything that Mind-Team adds to an engine's console. [server.md](server.md) says where to put settings.
A cvar whose value cannot be read gives one warning and its default.

This page, `game.cfg` and `server.cfg` are generated from the declarations:
`MINDTEAM_REGENERATE=1 cargo test -p server-dll generated`.
";

/// These tests declare some of their own.
fn is_shipped(module: &str) -> bool {
    module.split("::").next() != Some(env!("CARGO_CRATE_NAME"))
}

fn cvars(place: Place) -> impl Iterator<Item = CvarInfo> {
    console::cvars().into_iter().filter(move |cvar| cvar.place == place && is_shipped(cvar.module))
}

fn is_a_rule(cvar: &CvarInfo) -> bool {
    cvar.name.starts_with("mp_") || cvar.name.starts_with("bot_")
}

/// Each feature's cvars stand together.
fn config(heading: &str, mut cvars: Vec<CvarInfo>) -> String {
    cvars.sort_by_key(|cvar| cvar.module);
    let mut text = heading.to_owned();
    for cvar in cvars {
        let mut line = "\n//".to_owned();
        // GoldSrc ends a command at a semicolon even inside a comment.
        for word in cvar.help.replace(';', ",").replace('`', "").split_whitespace() {
            if line.len() + word.len() > COMMENT_WIDTH {
                text += &std::mem::replace(&mut line, "\n//".to_owned());
            }
            line += &format!(" {word}");
        }
        text += &format!("{line}\n//{} \"{}\"\n", cvar.name, cvar.default);
    }
    text
}

fn cvar_table(title: &str, cvars: impl Iterator<Item = CvarInfo>) -> String {
    let row = |cvar: CvarInfo| {
        let default = if cvar.default.is_empty() { String::new() } else { format!("`{}`", cvar.default) };
        format!("| `{}` | {default} | {} |\n", cvar.name, cvar.help.replace('|', "\\|"))
    };
    format!(
        "\n## {title}\n\n| cvar | default | meaning |\n|---|---|---|\n{}",
        cvars.map(row).collect::<String>()
    )
}

fn command_table(title: &str, places: &[Place]) -> String {
    let commands =
        console::commands().into_iter().filter(|it| places.contains(&it.place) && is_shipped(it.module));
    let rows = commands
        .map(|it| format!("| `{}` | {} |\n", it.usage.replace('|', "\\|"), it.help.replace('|', "\\|")));
    format!("\n## {title}\n\n| command | does |\n|---|---|\n{}", rows.collect::<String>())
}

fn manual() -> String {
    let controls = console::controls().into_iter().filter(|name| !name.starts_with('-'));
    let controls: Vec<String> = controls.map(|name| format!("`{name}`")).collect();
    [
        MANUAL.to_owned(),
        cvar_table("Rules and bots (`game.cfg`)", cvars(Place::Server).filter(is_a_rule)),
        cvar_table(
            "The server (its settings are in `server.cfg`)",
            cvars(Place::Server).filter(|cvar| !is_a_rule(cvar)),
        ),
        command_table("Commands for the server's console and rcon", &[Place::Server]),
        command_table("Commands for players", &[Place::Player, Place::Client]),
        format!("\nFor binding to keys: {}. The engine's `kill` is suicide.\n", controls.join(", ")),
        cvar_table("A player's cvars", cvars(Place::Client)),
    ]
    .concat()
}

#[test]
fn the_configs_and_the_consoles_manual_are_current() {
    let (rules, others) =
        cvars(Place::Server).filter(|cvar| !NO_SETTINGS.contains(&cvar.name)).partition(is_a_rule);
    for (name, generated) in [
        ("assets/root/game.cfg", config(GAME_CFG, rules)),
        ("assets/root/server.cfg", config(SERVER_CFG, others)),
        ("docs/console.md", manual()),
    ] {
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(name);
        let is_current = fs::read_to_string(&path).is_ok_and(|text| text.lines().eq(generated.lines()));
        // Only when it differs, since touching an asset has them all baked again.
        if !is_current && env::var_os("MINDTEAM_REGENERATE").is_some() {
            fs::write(&path, &generated).unwrap();
        } else {
            assert!(is_current, "{name} is out of date: run this test again with MINDTEAM_REGENERATE=1");
        }
    }
}
