//! Notices for the middle of the screen.

use game::messages::TextMsg;
use sdk::camera::Policy;
use sdk::client::ui::{Align, Canvas, Element, HudElement};
use sdk::client::{Client, Incoming};

use super::{LAYOUT, is_fresh_start, paint};
use crate::words;

/// With when it came.
#[derive(Default)]
struct CentrePrint(Option<(String, f32)>);

sdk::hud_element!(CentrePrint, LAYOUT);

/// Shows a `#Key` of the client's own, for a player who has pressed a key and cannot see the console.
pub fn show(client: &Client, key: &str) {
    let text = words::notice(client, key, &[]);
    client.with_part(|print: &mut CentrePrint| print.0 = Some((text, client.time())));
}

impl HudElement for CentrePrint {
    fn needs(&self) -> Policy {
        Policy::NOTICES
    }

    fn message(&mut self, client: &Client, incoming: &Incoming) {
        if is_fresh_start(incoming) {
            self.0 = None;
        } else if let Some(TextMsg { place: TextMsg::CENTRE, text, fillers }) = incoming.read() {
            // Half-Life breaks these lines at carriage returns too.
            let text = words::notice(client, &text, &fillers).replace("\r\n", "\n").replace('\r', "\n");
            self.0 = Some((text.trim().to_owned(), client.time())).filter(|(text, _)| !text.is_empty());
        }
    }

    fn draw(&mut self, client: &Client, canvas: Canvas, place: Element) {
        let Some((text, since)) = &self.0 else { return };
        let Some(canvas) = paint::passing(client, canvas.clipped(place.rect()), place, *since) else {
            return;
        };
        let style = paint::own_style(canvas, place, "BaseText", Align::Top).wrapped();
        let (across, down) = (canvas.px(8.0), canvas.px(3.0));
        let room = place.rect().inset(across, down);
        let size = canvas.measure_wrapped(style.font, room.width, text);
        canvas.fill(room.place(size, Align::Top).inset(-across, -down).rounded(), place.color("bgcolor"));
        canvas.text_in(room, style, text);
    }
}
