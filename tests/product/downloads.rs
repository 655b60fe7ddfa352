//! `mindteam downloads`.

use std::fs;
use std::path::Path;

use tempfile::TempDir;

use crate::support::{fails, mindteam, shared, succeeds};
use crate::tools::write;

const OVERLAY: &str = r#"format = 1
[[edits]]
action = "change"
entity = { classname = "worldspawn", at = [0, 0, 0] }
keys = { skyname = "pink", screen_effects = "frame" }
[[edits]]
action = "add"
keys = { classname = "cycler", model = "models/own/man.mdl", origin = "-640 -190 0", angles = "0 240 0" }
[[edits]]
action = "add"
keys = { classname = "ambient_generic", message = "own/hum.wav", origin = "-640 -190 40" }
"#;
const WEAPONS: &str = r#"format = 1
[weapons.weapon_own]
like = "weapon_usp"
name = "Table Gun"
icon = "gfx/own_icon"
models = { view = "models/own/v_own.mdl" }
"#;
const SHADER: &str = "#use post\n#type fragment\nvoid main() { gl_FragColor = v_TexCoord.x < 0.02 ? vec4(0, 1, 1, 1) : texture2D(u_ColorTex, v_TexCoord); }";

fn picture(size: u8, [red, green, blue]: [u8; 3]) -> Vec<u8> {
    let tga_header = [0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, size, 0, size, 0, 24, 0];
    [tga_header.into(), [blue, green, red].repeat(usize::from(size).pow(2))].concat()
}

/// Gives `mt_depot` a magenta sky, a cyan edge, a model, a sound and a weapon. Returns what players will need.
pub fn furnish(folder: &Path) -> Option<Vec<String>> {
    let models = shared("data/models")?;
    let own = |path: &str| content::file(path).unwrap().to_vec();
    let mut files = vec![
        ("shaders/frame.fsh".to_owned(), SHADER.into()),
        ("gfx/own_icon.tga".into(), picture(32, [255, 255, 0])),
        ("models/own/v_own.mdl".into(), own("models/mt/v_deagle.mdl")),
        ("sound/own/hum.wav".into(), own("sound/common/null.wav")),
    ];
    files.extend(["man", "man01", "manT"].map(|name| {
        (format!("models/own/{name}.mdl"), fs::read(models.join(format!("{name}.mdl"))).unwrap())
    }));
    files.extend(
        ["up", "dn", "lf", "rt", "ft", "bk"]
            .map(|side| (format!("gfx/env/pink{side}.tga"), picture(64, [255, 0, 255]))),
    );
    files.iter().for_each(|(path, bytes)| write(&folder.join(path), bytes));
    write(&folder.join("maps/mt_depot.overlay.toml"), OVERLAY);
    write(&folder.join("config/weapons.toml"), WEAPONS);
    Some(files.into_iter().map(|(path, _)| path).collect())
}

#[test]
fn it_lists_and_exports_what_players_lack_and_nothing_private() {
    let (engine, web) = (TempDir::new().unwrap(), TempDir::new().unwrap());
    let folder = engine.path().join("mindteam");
    let downloads = || {
        let mut command = mindteam();
        command.arg("downloads").arg(engine.path()).arg("mt_depot").arg("--out").arg(web.path());
        command
    };
    fails(&mut downloads(), 1, "is no mod folder");
    content::files().for_each(|(path, bytes)| write(&folder.join(path), bytes));
    let Some(needed) = furnish(&folder) else { return };
    write(&folder.join("config/admins.toml"), "format = 1 # private");
    write(&folder.join("maps/mt_depot.res"), "// mine\r\nconfig/admins.toml\r\n");
    write(&folder.join("config/downloads.txt"), "config/downloads.txt\nsound/theirs.wav");
    write(&engine.path().join("cstrike/sound/theirs.wav"), "Valve's");
    let said = succeeds(&mut downloads());
    assert!(said.contains(&format!("{}: {} files", web.path().display(), needed.len())), "{said}");
    assert!(needed.iter().all(|path| web.path().join(path).is_file()) && !web.path().join("config").exists());

    let list = || fs::read_to_string(folder.join("maps/mt_depot.res")).unwrap();
    let first = list();
    assert!(
        first.starts_with("// mine\nconfig/admins.toml\n") && first.contains("\ngfx/env/pinkup.tga\n"),
        "{first}"
    );
    succeeds(&mut downloads());
    assert_eq!(list(), first);
    fs::remove_file(folder.join("maps/mt_depot.overlay.toml")).unwrap();
    succeeds(&mut downloads());
    assert!(!list().contains("pink") && list().contains("gfx/own_icon.tga"));
    let partly = downloads().arg("absent").output().unwrap();
    assert!(
        !partly.status.success()
            && String::from_utf8_lossy(&partly.stderr).contains("absent: there is no such map")
    );
}
