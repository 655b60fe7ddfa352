use allocation_counter::measure;
use glam::Vec2;
use vgui_api::{Color, Font, Rect, Ui};

use crate::start;

fn write(ui: &Ui, tall: u16, text: &str) {
    let style = Font { tall, ..Font::default() }.colored(Color::WHITE).wrapped();
    ui.frame(|canvas| _ = canvas.text_in(canvas.screen(), style, text));
}

#[test]
fn endless_new_characters_leave_the_atlas_bounded_and_text_as_it_was() {
    let ui = start().1;
    let greeting = || {
        write(&ui, 30, "Hello 你好");
        ui.picture(Color::BLACK)
    };
    let before = greeting();
    assert!(before.count(ui.screen(), |pixel| pixel == Color::WHITE) > 100);
    // Even as empty boxes, on a system with no Chinese font, they would fill over 60 pages of 1 MB.
    let characters = Vec::from_iter('\u{4E00}'..'\u{5A00}');
    let grown = measure(|| characters.chunks(6).for_each(|line| write(&ui, 200, &String::from_iter(line))));
    assert!((30 << 20..40 << 20).contains(&grown.bytes_max), "{grown:?}");
    assert!(greeting() == before);
}

#[test]
fn text_that_is_only_measured_is_forgotten_too() {
    let (ui, line) = (start().1, String::from_iter('!'..='~'));
    let measure_all = |face| {
        for tall in 1..=400 {
            ui.frame(|canvas| _ = canvas.measure(Font { face, tall, ..Font::default() }, &line));
        }
    };
    measure_all(0);
    assert_eq!(measure(|| measure_all(1)).bytes_current, 0);
}

#[test]
fn the_second_frame_allocates_nothing() {
    let ui = start().1;
    let draw = || {
        ui.frame(|canvas| {
            let picture = canvas.image("white").unwrap();
            canvas.draw_round(picture, Vec2::splat(99.0), 50.0, Color::WHITE, |_| Vec2::ZERO);
            // It is clipped at one side.
            canvas.fill(Rect::new(-5.0, 5.0, 50.0, 50.0), Color::WHITE);
        })
    };
    ui.set_image("white", 1, 1, &[255; 4]);
    draw();
    assert_eq!(measure(draw).count_total, 0);
}
