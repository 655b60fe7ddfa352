use std::path::Path;
use std::rc::Rc;

use glam::Vec2;
use vgui_api::abi::*;
use vgui_api::{Color, Font, GlyphBox, Image, LoadError, Rect, Source, TextStyle, Ui, Vertex};

use crate::Game;

#[test]
fn a_table_of_another_version_or_a_shorter_one_is_refused_and_a_longer_one_is_taken() {
    let start = |change: fn(&mut Table)| {
        let table = Box::leak(Box::new(vgui_ext::TABLE));
        change(table);
        Ui::linked(table, Game::default()).err()
    };
    assert!(matches!(start(|table| table.version = 99), Some(LoadError::Version(99))));
    assert!(matches!(start(|table| table.size -= 4), Some(LoadError::Older)));
    assert!(start(|table| table.size += 4).is_none());
}

#[test]
fn a_file_that_is_missing_or_no_library_is_refused() {
    for name in ["gone.so", "Cargo.toml"] {
        let loaded = Ui::load(&Path::new(env!("CARGO_MANIFEST_DIR")).join(name), Game::default());
        assert!(matches!(loaded, Err(LoadError::Library(_))), "{name}");
    }
}

struct Faulty;

macro_rules! panicking {
    ($($name:ident($($ty:ty),*) $(-> $ret:ty)?;)*) => {$(
        fn $name(&mut self, $(_: $ty),*) $(-> $ret)? {
            panic!("it is faulty")
        }
    )*};
}

impl Toolkit for Faulty {
    fn create(_: Rc<Services>) -> Self {
        Self
    }

    panicking! {
        set_output(Output) -> bool; video_restarted(); add_scheme(File); add_translation(File, Str);
        set_language(Str); reload(); phrase(Str, Sink<u8>) -> bool; set_screen(Vec2, f64) -> Vec2;
        begin_frame(); end_frame(); scale() -> f32; polygon(&Pen, u32, Span<Vertex>);
        line(&Pen, Vec2, Vec2, f32, Color); arc(&Pen, &Arc); text(Option<&Pen>, Rect, &TextStyle, Str) -> Rect;
        image(Str) -> Image; set_image(Str, u32, u32, Span<u8>) -> Image; layout(File) -> u32;
        block_rect(Setting) -> Rect; setting(Setting, Sink<u8>) -> bool; color(Setting, &mut Color) -> bool;
        font(Setting) -> Font; block_style(Setting) -> TextStyle; open(File) -> u32; close(u32); draw_form(u32);
        input(u32, Input) -> bool; next_event(u32, Sink<u8>) -> EventKind;
        control_rect(Address, &mut Rect) -> bool; control_number(Address) -> f64; control_text(Address, Sink<u8>);
        set_control_number(Address, f64); set_control_text(Address, Str); picture(Color, Sink<Color>);
        drawn_text(u32, Sink<u8>, &mut Rect, &mut TextStyle) -> bool; add_font_file(Str) -> bool;
        typeface(Str, bool) -> u16; glyph(Font, u32, Sink<u8>) -> GlyphBox;
    }
}

#[test]
fn a_panic_in_the_toolkit_is_named_and_the_caller_gets_the_default() {
    static TABLE: Table = Table::of::<Faulty>();
    let game = Game::default();
    let ui = Ui::linked(&TABLE, game.clone()).unwrap();
    game.console.take();
    assert_eq!((ui.image("logo"), ui.tr("#Go").to_string()), (None, "#Go".into()));
    let wanted = ["image", "phrase"].map(|name| format!("fault: panic in vgui_dll's {name}: it is faulty"));
    assert_eq!(game.faults(), wanted);
}

#[test]
fn a_panic_in_the_host_reads_as_a_missing_file() {
    let (game, ui) = crate::start();
    let _busy = game.files.borrow_mut();
    assert_eq!(ui.element(Source::new("a.res", "a { Clock { xpos 7 } }"), "Clock").rect().x, 7.0);
}
