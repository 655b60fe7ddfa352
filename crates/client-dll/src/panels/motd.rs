//! The message of the day, at the top.

use game::messages::{MOTD, ServerName};
use sdk::client::{Client, Incoming};

use crate::plain::canvas::{Align, Canvas, WHITE};
use crate::plain::panel::{self, HIGHLIGHT, Row};

const TOP: f32 = 56.0;
const WIDEST: f32 = 560.0;

sdk::cvars! {
    /// Seconds for which the message of the day is shown, unless you attack first; 0 leaves it to the console.
    client static SHOWN_SECONDS: f32 = ("cl_motdtime", "10");
}

#[derive(Default)]
pub struct Motd {
    server_name: String,
    arriving: String,
    text: String,
    until: f32,
}

impl Motd {
    pub fn message(&mut self, client: &Client, incoming: &Incoming) {
        if let Some(ServerName { name }) = incoming.read() {
            self.server_name = name;
        } else if let Some(MOTD { is_last, text }) = incoming.read() {
            if self.arriving.len() < MOTD::LONGEST {
                self.arriving += &text;
            }
            if is_last {
                self.text = std::mem::take(&mut self.arriving);
                self.until = client.time() + SHOWN_SECONDS.get(client);
                self.text.lines().for_each(|line| client.print(line));
            }
        }
    }

    pub fn dismiss(&mut self) {
        self.until = 0.0;
    }

    pub fn draw(&self, canvas: &Canvas, now: f32) {
        if now >= self.until {
            return;
        }
        let title = Some((self.server_name.as_str(), HIGHLIGHT)).filter(|(name, _)| !name.is_empty());
        let lines = title.into_iter().chain(self.text.lines().map(|line| (line, WHITE)));
        let wrapped = |(line, color)| {
            panel::wrap(canvas, line, WIDEST).into_iter().map(move |it| (it.to_owned(), color))
        };
        let rows: Vec<Row> = lines.flat_map(wrapped).collect();
        panel::draw(canvas, canvas.width() / 2.0, TOP, Align::Centre, &rows);
    }
}
