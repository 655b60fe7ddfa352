use vgui_api::{Color, Rect};

use crate::start;

#[test]
fn a_turned_image_turns_clockwise_about_its_middle() {
    let ui = start().1;
    ui.set_image("bar", 2, 1, &[255, 0, 0, 255, 0, 0, 255, 255]);
    let rect = Rect::new(50.0, 90.0, 100.0, 20.0);
    ui.frame(|canvas| canvas.draw_turned(canvas.image("bar").unwrap(), rect, 90.0, Color::WHITE));
    let picture = ui.picture(Color::BLACK);
    let seen = [[100.0, 55.0], [100.0, 145.0], [55.0, 100.0]].map(|point| picture.at(point));
    assert_eq!(seen, [Color(255, 0, 0, 255), Color(0, 0, 255, 255), Color::BLACK]);
}
