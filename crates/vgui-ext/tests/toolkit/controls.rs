use glam::Vec2;
use vgui_api::{Form, Key, Modifiers, Rect, Source};

use crate::{start, texts};

const EVERY_KIND: &str = r#"all {
    Window { ControlName Frame xpos 10 ypos 10 wide 400 tall 400 title "Title" }
    Name { ControlName TextEntry ypos 30 wide 100 tall 20 maxchars 4 }
    Secret { ControlName TextEntry ypos 60 wide 100 tall 20 textHidden 1 }
    Volume { ControlName Slider ypos 90 wide 112 tall 20 rangeMax 50 step 5 }
    Tick { ControlName CheckButton ypos 120 wide 100 tall 20 }
    One { ControlName RadioButton ypos 150 wide 100 tall 20 selected 1 }
    Two { ControlName RadioButton ypos 180 wide 100 tall 20 }
    Maps { ControlName ListPanel ypos 210 wide 100 tall 60 linespacing 20 }
    Mode { ControlName ComboBox ypos 280 wide 100 tall 20 items { 1 tdm 2 bomb } }
    Go { ControlName Button xpos 200 ypos 30 wide 100 tall 20 command go Default 1 }
    Bar { ControlName ProgressBar xpos 200 ypos 60 wide 100 tall 20 progress 0.5 }
}"#;

fn open() -> Form {
    Form::open(&start().1, Source::text(EVERY_KIND))
}

fn click(form: &Form, rect: Option<Rect>) {
    form.point(rect.unwrap().centre());
    press(form, Key::MOUSE1);
    form.release(Key::MOUSE1);
}

fn press(form: &Form, key: Key) {
    form.press(key, Modifiers::default());
}

fn events(form: &Form) -> String {
    let mut events = Vec::new();
    form.take_events(|event| events.push(format!("{event:?}").replace('"', "")));
    events.join(" ")
}

#[test]
fn a_text_entry_edits_by_characters_and_keeps_to_its_limit() {
    let form = open();
    let name = form.control("Name").focus();
    form.type_text("穿越火线!");
    assert_eq!(name.text(), "穿越火线");
    [Key::LEFT, Key::BACKSPACE, Key::HOME, Key::DELETE].into_iter().for_each(|key| press(&form, key));
    assert_eq!(name.text(), "越线");
    form.press(Key::RIGHT, Modifiers { shift: true, control: false });
    events(&form);
    form.type_text("é");
    press(&form, Key::ENTER);
    assert_eq!((name.text(), events(&form)), ("é线".into(), "Changed(Name) Submitted(Name)".into()));
}

#[test]
fn a_hidden_text_is_never_drawn() {
    let form = open();
    form.control("Secret").set_text("abc");
    assert_eq!(texts(&form).concat(), "Title•••");
}

#[test]
fn a_slider_follows_the_mouse_and_the_keys_in_steps_within_its_range() {
    let form = open();
    let volume = form.control("Volume");
    click(&form, volume.rect());
    press(&form, Key::RIGHT);
    assert_eq!((volume.value(), events(&form)), (30.0, "Changed(Volume) Changed(Volume)".into()));
    assert_eq!((volume.set_value(99.0).value(), events(&form)), (50.0, String::new()));
}

#[test]
fn ticks_toggle_radio_buttons_exclude_each_other_and_a_disabled_button_is_deaf() {
    let form = open();
    form.control("Go").set_enabled(false);
    ["Tick", "Two", "Two", "Go"].into_iter().for_each(|name| click(&form, form.control(name).rect()));
    assert_eq!(["Tick", "One", "Two"].map(|name| form.control(name).is_checked()), [true, false, true]);
    form.control("Go").set_enabled(true);
    press(&form, Key::ENTER);
    press(&form, Key::ESCAPE);
    assert_eq!(events(&form), "Changed(Tick) Changed(Two) Command(go) Dismissed");
}

#[test]
fn a_list_scrolls_to_its_selection_and_a_combo_box_drops_its_rows() {
    let form = open();
    let (maps, mode) = (form.control("Maps"), form.control("Mode"));
    (0..9).for_each(|row| _ = maps.set_row(row, &[&format_args!("map{row}")]));
    click(&form, maps.row_rect(1));
    assert_eq!(maps.selected(), Some(1));
    press(&form, Key::END);
    click(&form, mode.rect());
    click(&form, mode.row_rect(1));
    assert_eq!(texts(&form).concat(), "Titlemap6map7map8bomb");
}

#[test]
fn a_progress_bar_fills_its_share() {
    let form = open();
    let (bar, green) = (form.control("Bar"), vgui_api::Color(0, 255, 0, 255));
    bar.set_color(green).set_value(0.25);
    texts(&form);
    let (picture, rect) = (form.ui().picture(vgui_api::Color::BLACK), bar.rect().unwrap());
    assert_eq!([22.0, 28.0].map(|x| picture.at([rect.x + x, rect.centre().y]) == green), [true, false]);
}

#[test]
fn no_input_on_any_screen_panics_a_control() {
    let ((game, ui), mut random) = (start(), fastrand::Rng::with_seed(1));
    let form = Form::open(&ui, Source::text(EVERY_KIND));
    for _ in 0..20_000 {
        let keys = [9, 13, 32, 97, 127, 128, 129, 130, 131, 148, 149, 150, 151, 152, 239, 240, 241, 241];
        let (key, row) = (Key(random.choice(keys).unwrap()), random.usize(..12));
        let control = form.control(random.choice(["Name", "Volume", "Maps", "Mode"]).unwrap());
        match random.u8(..100) {
            ..20 => _ = form.point(Vec2::new(random.f32() * 130.0, random.f32() * 400.0)),
            20..65 => _ = form.press(key, Modifiers { shift: random.bool(), control: random.bool() }),
            65..75 => form.release(Key::MOUSE1),
            75..85 => _ = form.type_text("a线"),
            85..88 => _ = control.set_rows(row),
            88..91 => _ = control.set_text("火".repeat(row)).select(Some(row)),
            91..94 => _ = control.set_range(row as f32, 5.0).set_value(f32::NAN),
            94 => ui.set_screen(Vec2::splat(random.choice([0.0, 40.0, 640.0, 640.0]).unwrap()), 0.0),
            _ => ui.frame(|_| form.draw()),
        }
    }
    assert_eq!(game.faults(), [""; 0]);
}
