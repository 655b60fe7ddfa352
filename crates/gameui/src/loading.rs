//! The wait between asking for a game and being in it.

use vgui_api::{Canvas, Form};

use crate::game::{Game, layout};
use crate::pages::room::PICTURE;
use crate::{Link, text};

/// An engine acts on a command a few frames late, and one frame can be as long as a whole load.
const PATIENCE_FRAMES: u32 = 20;
const PATIENCE_SECONDS: f64 = 1.0;
/// A server that is there has answered long before this, but an engine goes on asking for half a minute.
const SILENCE_SECONDS: f64 = 4.0;
const SWEEP_SECONDS: f64 = 1.6;

pub enum Goal {
    /// A map, and the cvars to play it with.
    Room(String, Vec<(String, String)>),
    Server(String),
    /// The engine began it, and may have named it.
    Other(String),
    /// The same, for a player who was in a game.
    NextMap(String),
}

pub enum Outcome {
    Arrived,
    /// With what to tell the player.
    Failed(String),
}

pub struct Loading {
    pub form: Form,
    pub progress: Option<f32>,
    pub stage: String,
    /// They wait until this has been drawn once, since an engine draws nothing while it loads a map.
    pub commands: Vec<String>,
    pub goal: Goal,
    /// Since when nothing has been heard of the server.
    pub silent_since: Option<f64>,
    /// The game that the player was in has ended.
    has_left: bool,
    /// For how many frames there has been no connection, and since when.
    offline: Option<(u32, f64)>,
}

impl Loading {
    pub fn new(game: &Game, goal: Goal) -> Self {
        let form = Form::open(&game.ui, layout!("loading"));
        let has_left = matches!(goal, Goal::Other(_) | Goal::NextMap(_));
        Self {
            form,
            progress: None,
            stage: String::new(),
            commands: Vec::new(),
            silent_since: matches!(goal, Goal::Server(_)).then_some(game.seconds),
            goal,
            has_left,
            offline: None,
        }
    }

    pub fn follow(&mut self, game: &Game) -> Option<Outcome> {
        if !self.commands.is_empty() {
            return None;
        }
        let link = game.engine.link();
        self.has_left |= link != Link::Playing;
        if link == Link::Offline {
            let (frames, since) = self.offline.get_or_insert((0, game.seconds));
            *frames += 1;
            let has_failed = *frames > PATIENCE_FRAMES && game.seconds - *since > PATIENCE_SECONDS;
            return has_failed.then(|| Outcome::Failed(self.failure(game)));
        }
        self.offline = None;
        // A game's cvars exist only once its first map has begun to load, and its own config is read then.
        if let Goal::Room(_, cvars) = &mut self.goal
            && self.has_left
            && cvars.iter().any(|(name, _)| !game.engine.cvar(name).is_empty())
        {
            cvars.drain(..).for_each(|(name, value)| game.engine.set_cvar(&name, &value));
        }
        (link == Link::Playing && self.has_left).then_some(Outcome::Arrived)
    }

    fn failure(&self, game: &Game) -> String {
        match &self.goal {
            Goal::Room(map, _) => game.ui.tr("#Failed_Room").with(&[map]).to_string(),
            Goal::Server(address) => game.ui.tr("#Failed_Server").with(&[address]).to_string(),
            Goal::Other(_) => game.ui.tr("#Failed_Other").to_string(),
            Goal::NextMap(_) => game.ui.tr("#Disconnected").to_string(),
        }
    }

    pub fn draw(&mut self, game: &Game, canvas: Canvas) {
        self.commands.drain(..).for_each(|command| game.engine.run(&command));
        let (token, subject) = match &self.goal {
            Goal::Server(address) => ("#Loading_Server", address),
            Goal::Other(name) | Goal::NextMap(name) if name.is_empty() => ("#Loading_Other", name),
            Goal::Room(name, _) | Goal::Other(name) | Goal::NextMap(name) => ("#Loading_Map", name),
        };
        self.form.control("Title").set_text(game.ui.tr(token).with(&[&text::one_line(subject)]));
        let is_silent = self.silent_since.is_some_and(|since| game.seconds - since > SILENCE_SECONDS);
        if is_silent && self.stage.is_empty() {
            self.form.control("Stage").set_text(game.ui.tr("#Loading_Silent"));
        } else {
            self.form.control("Stage").set_text(&self.stage);
        }
        self.form.control("Picture").set_image(PICTURE).set_visible(matches!(self.goal, Goal::Room(..)));
        let bar = self.form.control("Progress").set_value(self.progress.unwrap_or(0.0));
        self.form.draw();
        if let Some(track) = bar.rect().filter(|_| self.progress.is_none()) {
            let (share, width) = ((game.seconds / SWEEP_SECONDS).fract() as f32, track.width / 4.0);
            let x = track.x - width + share * (track.width + width);
            let color = canvas.color("ProgressBar.FgColor");
            canvas.clipped(track).gradient_across(
                vgui_api::Rect { x, width, ..track },
                color.faded(0.0),
                color,
            );
        }
    }
}
