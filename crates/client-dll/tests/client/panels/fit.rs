//! Nothing is cut off or off the screen, in either language, at the least size or a large one.

use scene::{BACKDROP, Buttons, Player, Scene};
use sdk::client::ui::{DrawnText, Rect};

use super::{crowd, typed};

const LONG_NAMES: [&str; 2] = ["WWWWWWWWWWWWWWWWWWWWWWWWWWWWWW", "WWWWWWWWWWWWWWWW穿越火线穿"];

/// The texts from the first that holds `start`, in each language and at each size.
fn each_view(
    scene: &mut Scene,
    player: Player,
    start: [&str; 2],
    mut inspect: impl FnMut(&Scene, &[DrawnText]),
) {
    for (language, start) in ["english", "schinese"].into_iter().zip(start) {
        typed(scene, player, &format!("cl_language {language}"));
        for (width, height) in [(640, 480), (1920, 1080)] {
            scene.resize(player, width, height);
            let texts = scene.client(player).texts();
            let first = texts.iter().rposition(|it| it.text.contains(start));
            inspect(scene, &texts[first.unwrap_or_else(|| panic!("there is no {start:?} in {texts:?}"))..]);
        }
    }
}

/// Each text is whole, on the screen, on a plate, and clear of the others.
fn assert_fits(scene: &Scene, player: Player, texts: &[DrawnText]) {
    let (ui, picture) = (scene.client(player).look(), scene.client(player).picture());
    for (index, DrawnText { text, rect, style }) in
        texts.iter().enumerate().filter(|it| !it.1.text.is_empty())
    {
        assert!(!text.starts_with('#'), "{text} is not translated");
        assert_eq!(rect.rounded().intersection(ui.screen()), rect.rounded(), "{text} is off the screen");
        assert_eq!(picture.count(*rect, |pixel| pixel == BACKDROP), 0, "{text} is off its plate");
        let is_whole = style.wraps || ui.measure(style.font, text).x <= rect.width + 0.5;
        assert!(is_whole || LONG_NAMES.contains(&text.as_str()), "{text} is cut short");
        let core = |rect: &Rect| rect.inset(1.0, 1.0);
        let beneath = texts[..index].iter().find(|it| !core(&it.rect).intersection(core(rect)).is_empty());
        assert_eq!(beneath, None, "{text} lies over another text");
    }
}

#[test]
fn the_scoreboard_holds_32_players_in_teams_or_alone() {
    for (mode, name) in ["tdm", "ffa"].into_iter().zip(LONG_NAMES) {
        let (mut scene, ada) = crowd(mode, name);
        scene.hold(ada, Buttons::SCORES);
        each_view(&mut scene, ada, ["mt_range"; 2], |scene, texts| {
            assert_fits(scene, ada, texts);
            assert_eq!(texts.iter().filter(|it| ["BOT", "电脑"].contains(&it.text.as_str())).count(), 31);
            let own = texts.iter().find(|it| it.text == name).unwrap();
            assert!(own.rect.width < scene.client(ada).look().measure(own.style.font, name).x, "no ellipsis");
        });
    }
}

#[test]
fn the_team_menu_holds_every_modes_words() {
    for mode in ["tdm", "special", "ffa", "elimination", "bomb", "ghost", "escape", "challenge"] {
        let mut scene = Scene::on("mt_outpost").set("mp_gamemode", mode);
        let ada = scene.join();
        typed(&mut scene, ada, "chooseteam");
        each_view(&mut scene, ada, ["Choose a team", "选择阵营"], |scene, texts| {
            let client = scene.client(ada);
            assert_ne!(client.control("Mode", |it| it.text()), mode);
            for aim in ["AimGR", "AimBL"] {
                let (room, text) = client.control(aim, |it| (it.rect().unwrap(), it.text()));
                assert!(
                    !text.is_empty() && client.text(&text).rect.height <= room.height,
                    "{mode}: {text:?}"
                );
            }
            if mode == "ghost" {
                assert_fits(scene, ada, texts);
            }
        });
    }
}

#[test]
fn the_other_panels_hold_theirs() {
    let mut scene = Scene::range().set("hostname", "Our Place");
    let ada = scene.join();
    each_view(&mut scene, ada, ["Our Place"; 2], |scene, texts| assert_fits(scene, ada, texts));
    typed(&mut scene, ada, "buy");
    each_view(&mut scene, ada, ["Choose a bag", "选择背包"], |scene, texts| {
        assert_fits(scene, ada, texts)
    });
    assert!(scene.client(ada).shows("沙漠之鹰, 匕首"));
    // A menu is translated as it arrives.
    for (language, title) in [("english", "Reports"), ("schinese", "报告")] {
        typed(&mut scene, ada, &format!("cl_language {language}; radio3"));
        each_view(&mut scene, ada, [title; 2], |scene, texts| assert_fits(scene, ada, texts));
    }
}
