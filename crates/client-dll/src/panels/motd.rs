//! The message of the day. It takes no input, so a new player can play beneath it.

use game::messages::{InitHUD, MOTD, ServerName};
use sdk::Vec2;
use sdk::client::ui::{Align, Canvas, Form, Panel, Rect, Source, Takes};
use sdk::client::{Client, Incoming};

use super::{show_while, with_panels};

const LAYOUT: Source =
    Source::new("resource/ui/panel_motd.res", include_str!("../../resource/ui/panel_motd.res"));

sdk::cvars! {
    /// Seconds for which the message of the day is shown, unless you attack first; 0 leaves it to the console.
    client static SHOWN_SECONDS: f32 = ("cl_motdtime", "10");
}

#[derive(Default)]
pub struct Motd {
    pub server_name: String,
    /// Plugins lend the server another name for the length of a message, as its title.
    pub title: String,
    pub text: String,
    arriving: String,
    until: f32,
}

impl Motd {
    pub fn message(&mut self, client: &Client, incoming: &Incoming) {
        if incoming.read::<InitHUD>().is_some() {
            *self = Self { server_name: std::mem::take(&mut self.server_name), ..Self::default() };
        } else if let Some(ServerName { name }) = incoming.read() {
            self.server_name = name;
        } else if let Some(MOTD { is_last, text }) = incoming.read().filter(|_| !client.is_playing_demo()) {
            if self.arriving.len() < MOTD::LONGEST {
                self.arriving += &text;
            }
            if is_last {
                (self.title, self.text) = (self.server_name.clone(), std::mem::take(&mut self.arriving));
                self.until = client.time() + SHOWN_SECONDS.get(client);
                self.text.lines().for_each(|line| client.print(line));
            }
        }
    }

    pub fn is_due(&self, client: &Client) -> bool {
        client.time() < self.until && !client.is_playing_demo()
    }

    /// It is hidden, and keeps its time for later.
    pub fn put_off(&mut self, client: &Client, seconds: f32) {
        if self.is_due(client) {
            self.until += seconds;
        }
    }

    pub fn dismiss(&mut self) {
        self.until = 0.0;
    }
}

#[derive(Default)]
struct Welcome;

sdk::panel!(Welcome, LAYOUT);

impl Panel for Welcome {
    fn takes(&self) -> Takes {
        Takes::Nothing
    }

    fn think(&mut self, client: &Client) {
        show_while::<Self>(client, |panels, roster| panels.shows_motd(client, roster));
    }

    fn draw(&mut self, client: &Client, canvas: Canvas, _: &Form) {
        with_panels(client, |panels| draw(canvas, &panels.motd));
    }
}

fn draw(canvas: Canvas, motd: &Motd) {
    let look = canvas.element(LAYOUT, "Message");
    let (room, padding) = (look.rect(), look.length("padding"));
    let title = look.font("title_font").colored(look.color("title_color"));
    let title_height = if motd.title.is_empty() { 0.0 } else { title.font.height() + padding / 2.0 };
    let mut style = look.style().aligned(Align::TopLeft).wrapped();
    let inside = room.inset(padding, padding);
    if canvas.measure_wrapped(style.font, inside.width, &motd.text).y > inside.height - title_height {
        style.font = look.font("small_font");
    }
    let text = canvas.measure_wrapped(style.font, inside.width, &motd.text);
    // Whole lines only. The console has the rest.
    let lines = (text.y.min(inside.height - title_height) / style.font.height()).floor();
    let width = text.x.max(canvas.measure(title.font, &motd.title).x).ceil().min(inside.width);
    let size = Vec2::new(width, title_height + lines * style.font.height()) + 2.0 * padding;
    let plate = Rect::at(room.corner(), size).rounded();
    canvas.fill(plate, look.color("plate_color"));
    canvas.fill(plate.split_left(canvas.px(2.0)).0, look.color("title_color"));
    let (heading, body) = plate.inset(padding, padding).split_top(title_height);
    canvas.text_in(Rect { width: inside.width, ..heading }, title, &motd.title);
    canvas.clipped(body).text_in(Rect { width: inside.width, ..body }, style, &motd.text);
}
