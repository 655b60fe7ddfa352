use vgui_api::{Color, Form, Source};

use crate::{start, texts};

const PATH: &str = "resource/ui/mine.res";

fn label(text: &str) -> String {
    format!("mine {{\n Title {{ ControlName Label labelText \"{text}\" }} }}")
}

#[test]
fn a_reload_keeps_the_last_good_file_and_goes_back_to_the_built_in_one_when_it_is_deleted() {
    let ((game, ui), built_in) = (start(), label("built in"));
    game.write(PATH, label("first"));
    let form = Form::open(&ui, Source::new(PATH, &built_in));
    for (file, shown) in [(label("second"), "second"), ("mine {\n\n A }".into(), "second")] {
        game.write(PATH, file);
        ui.reload();
        assert_eq!(texts(&form), [shown]);
    }
    assert!(
        matches!(&game.console.take()[..], [it] if it.contains("mine.res:3: ") && it.contains("last good"))
    );
    game.files.take();
    ui.reload();
    assert_eq!(texts(&form), ["built in"]);
}

#[test]
fn layouts_that_are_no_files_are_not_taken_for_each_other() {
    let ui = start().1;
    let left = |text| ui.element(Source::text(text), "Clock").rect().x;
    assert_eq!(["a { Clock { xpos 1 } }", "a { Clock { xpos 2 } }"].map(left), [1.0, 2.0]);
}

#[test]
fn a_brace_that_ends_a_layout_early_is_named() {
    let (game, ui) = start();
    game.write(PATH, "mine {\n A { ControlName Label } }\n B { ControlName Label }\n}");
    Form::open(&ui, Source::new(PATH, ""));
    assert!(matches!(&game.console.take()[..], [it] if it.contains("mine.res:3: B is outside \"mine\"")));
}

#[test]
fn bases_that_name_each_other_come_to_an_end() {
    let (game, ui) = start();
    game.write(PATH, "#base ../other.res\nmine { }");
    game.write("resource/other.res", format!("#base ui/mine.res\n{}", label("inherited")));
    assert_eq!(texts(&Form::open(&ui, Source::new(PATH, ""))), ["inherited"]);
    assert!(matches!(&game.console.take()[..], [it] if it.contains("leads back to it")));
}

#[test]
fn a_missing_font_is_named_once() {
    let (game, ui) = start();
    ui.add_scheme(Source::new("resource/a.res", "Scheme { CustomFontFiles { 1 resource/gone.ttf } }"));
    ui.add_scheme(Source::new("resource/b.res", "Scheme { }"));
    assert!(matches!(&game.console.take()[..], [it] if it.starts_with("resource/gone.ttf: missing")));
    ui.reload();
    assert_eq!(game.console.take().len(), 1);
}

#[test]
fn a_language_falls_back_to_english_and_arguments_are_shown_as_they_are() {
    let (game, ui) = start();
    let chinese = "\u{FEFF}lang { Tokens { kill \"%s2 被 %s1\" } }".encode_utf16();
    game.write("mine_schinese.txt", Vec::from_iter(chinese.flat_map(u16::to_le_bytes)));
    ui.add_translation("mine", "english", r#"lang { Tokens { Kill "%s1 got %s2" Go "Go" } }"#);
    let said = || ["#Kill", "#Go", "#None"].map(|it| ui.tr(it).with(&[&"#Go", &"%s1"]).to_string());
    assert_eq!(said(), ["#Go got %s1", "Go", "#None"]);
    ui.set_language("schinese");
    assert_eq!(said(), ["%s1 被 #Go", "Go", "#None"]);
}

#[test]
fn no_damage_to_a_layout_scheme_translation_or_image_panics_the_toolkit() {
    let mut tga = b"\0\0\x0a\0\0\0\0\0\0\0\0\0\x02\0\x02\0\x18\0".to_vec();
    tga.extend(b"\x81abc\x01defghi");
    let sound: [(&str, &[u8]); 4] = [
        (PATH, include_bytes!("../../../sdk/src/client/ui/gallery.res")),
        ("scheme.res", include_bytes!("../../src/scheme.res")),
        ("words_english.txt", include_bytes!("../../../sdk/src/client/ui/gallery_schinese.txt")),
        ("logo.tga", &tga),
    ];
    let ((game, ui), mut random) = (start(), fastrand::Rng::with_seed(2));
    ui.add_scheme(Source::new("scheme.res", ""));
    ui.add_translation("words", "english", "");
    let form = Form::open(&ui, Source::new(PATH, ""));
    for _ in 0..300 {
        for (path, file) in sound {
            let mut file = file.to_vec();
            for _ in 0..random.u8(1..4) {
                let at = random.usize(..file.len());
                file[at] = random.choice(*b"\0\xff\"{}[\\\r\n-+099ecrf ").unwrap();
            }
            file.truncate(random.usize(..file.len() * 8));
            game.write(path, file);
        }
        ui.reload();
        ui.frame(|canvas| {
            form.draw();
            canvas.image("logo").inspect(|&logo| canvas.draw_image(logo, canvas.screen(), Color::WHITE));
        });
    }
    assert_eq!(game.faults(), [""; 0]);
}
