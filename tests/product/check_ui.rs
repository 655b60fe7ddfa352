//! `mindteam check`, on layouts, schemes and translations.

use std::path::Path;

use crate::check::{assert_says, check, folder_of};
use crate::support::shared;

#[test]
fn nothing_is_wrong_with_our_own() {
    let (status, said) = check(Path::new(env!("CARGO_MANIFEST_DIR")), "crates/client-dll/resource");
    assert_says(&(status, said.clone()), 0, &["scoreboard.res", "panelscheme.res", "panels_schinese.txt"]);
    assert!(said.lines().all(|line| line.ends_with("nothing is wrong")), "{said}");
}

#[test]
fn every_layout_and_translation_of_other_peoples_loads() {
    let Some(text) = shared("data/text") else { return };
    for (path, fact) in [
        ("metahooksv/AnimControlEditDialog.res", "layout  blocks: "),
        ("metahooksv/SubtitlePanel.res", "layout  blocks: "),
        ("metahooksv/CaptionScheme.res", "scheme  colours: "),
        ("metahooksv/bulletphysics_english.txt", "translation  english; phrases: "),
        ("metahooksv/bulletphysics_schinese.txt", "translation  schinese; phrases: "),
        ("metahooksv/gameui_schinese.txt", "translation  schinese; phrases: "),
        ("criticaldynamics/GameMenu.res", "layout  blocks: "),
        ("alexalx/de_tw.res", "files that come with a map: 8"),
    ] {
        let verdict = check(&text, path);
        assert_says(&verdict, 0, &[fact]);
        assert!(!verdict.1.contains(&format!("{fact}0")), "{}", verdict.1);
    }
}

#[test]
fn a_mod_folders_faults_are_named_by_line_and_its_other_texts_are_left_alone() {
    let files = [
        (
            "resource/ui/odd.res",
            "a {\n Ok { ControlName Label }\n Web { ControlName HTML }\n B { ControlName Panel xpos left }\n}",
        ),
        ("resource/ui/cut.res", "a {\n Label { ControlName Label\n}"),
        ("resource/ui/heir.res", "#base ../Base.res\n#base gone.res\na { Title { xpos 4 } }"),
        ("resource/base.res", "a { Title { ControlName Label } }"),
        ("resource/myscheme.res", "Scheme {\n Colors {\n Red \"255 0\" } }"),
        ("resource/mine_english.txt", "lang {\n Tokens {\n A \"open } }"),
        (
            "resource/mine_german.txt",
            "lang {\r\n Tokens {\r\n \"A\" \"1\"\r\n \"B \"2\"\r\n \"C\" \"3\"\r\n}\r\n}",
        ),
        ("maps/mine.res", "// For players\nsprites/steam1.spr\ngfx/env/gone.tga"),
        ("resource/read_me.txt", "Not a translation."),
        ("motd.txt", "Nor is this."),
    ];
    let folder = folder_of(files.map(|(path, text)| (path, text.into())));
    let parts = [
        "warning: line 3: Web is a HTML, which is not a known control; skipped",
        "warning: line 4: xpos is \"left\"",
        "error: line 1: the block \"a\" is never closed",
        "blocks: 1; controls: 1\n  warning: resource/ui/heir.res: its base resource/ui/gone.res is missing",
        "warning: line 3: Red is not a colour",
        "error: line 3: a quote is never closed",
        "german; phrases: 2; characters: 2\n  warning: line 4: a quote is missing",
        "missing files: gfx/env/gone.tga\n",
        "2 of 8 checked had errors",
    ];
    assert_says(&check(folder.path(), "."), 1, &parts);
    assert_says(&check(folder.path(), "motd.txt"), 1, &["line 1: "]);
}

#[test]
fn a_folder_of_folders_is_searched_and_unreadable_values_are_named() {
    let layout =
        "a { B { ControlName Label\n fgcolor \"255 x\"\n textAlignment middle\n visible yes } }\nC { }";
    let scheme = "Scheme { Fonts { Default { 1 {\n tall big } } } }";
    let folder = folder_of([("one/deep/a.res", layout.into()), ("two/resource/b.res", scheme.into())]);
    let parts = [
        "line 2: fgcolor is not a colour",
        "line 3: textAlignment is \"middle\"",
        "line 4: visible is \"yes\"",
        "line 5: C is outside \"a\"",
        "line 2: tall is \"big\"",
    ];
    assert_says(&check(folder.path(), "."), 0, &parts);
}
