//! The player's settings. Each control is named after its cvar, and is hidden if there is no such cvar.

use vgui_api::{Event, Form, Source};

use super::{Page, Request, fill, remark};
use crate::game::{Game, layout};
use crate::{Video, text};

const NAME: &str = "name";
const LANGUAGE: &str = "cl_language";
/// A negative one inverts the mouse.
const PITCH: &str = "m_pitch";
const SLIDERS: [&str; 3] = ["sensitivity", "volume", "brightness"];
const SWITCHES: [&str; 3] = ["gl_vsync", "mt_borderless", "mt_overlay"];
const LANGUAGES: [&str; 2] = ["english", "schinese"];

#[derive(Default)]
pub struct Options {
    languages: Vec<String>,
    sizes: Vec<[u32; 2]>,
}

fn number(game: &Game, cvar: &str) -> Option<f32> {
    game.engine.cvar(cvar).trim().parse().ok()
}

impl Options {
    fn wanted_video(&self, form: &Form) -> Option<Video> {
        let size = *self.sizes.get(form.control("Size").selected()?)?;
        Some(Video { size, is_full_screen: form.control("FullScreen").is_checked() })
    }

    /// Not at each letter, since everyone on the server is told of a new name.
    fn rename(game: &Game, form: &Form) {
        let name = form.control(NAME).text();
        if text::check_name(name.trim()).is_ok() && name.trim() != game.engine.cvar(NAME) {
            game.engine.set_cvar(NAME, name.trim());
        }
    }
}

impl Page for Options {
    fn layout(&self) -> Source<'static> {
        layout!("options")
    }

    fn opened(&mut self, game: &mut Game, form: &Form) {
        form.control(NAME).set_text(game.engine.cvar(NAME));
        let language = game.engine.cvar(LANGUAGE).to_ascii_lowercase();
        self.languages = LANGUAGES.map(String::from).into();
        if !self.languages.contains(&language) {
            self.languages.push(language);
        }
        let video = game.engine.video();
        self.sizes = game.engine.video_sizes();
        self.sizes.push(video.size);
        self.sizes.sort();
        self.sizes.dedup();
        let sizes = self.sizes.iter().map(|[width, height]| format!("{width} × {height}"));
        fill(form.control("Size"), sizes, self.sizes.iter().position(|&size| size == video.size));
        form.control("FullScreen").set_checked(video.is_full_screen);
    }

    fn refresh(&mut self, game: &Game, form: &Form) {
        let language = game.engine.cvar(LANGUAGE);
        let selected = self.languages.iter().position(|it| it.eq_ignore_ascii_case(&language));
        fill(form.control(LANGUAGE), self.languages.iter().map(|it| game.named("Language", it)), selected);
        form.control("cl_language_row").set_visible(!language.is_empty());
        for cvar in SLIDERS {
            let value = number(game, cvar);
            form.control(&format!("{cvar}_row")).set_visible(value.is_some());
            form.control(cvar).set_value(value.unwrap_or(0.0));
            form.control(&format!("{cvar}_value")).set_text(format_args!("{:.2}", value.unwrap_or(0.0)));
        }
        let mt = game.engine.mt_statistics();
        let rate = mt.map(|it| it.frames_a_second).filter(|&rate| rate >= 0.0);
        let rounded = rate.unwrap_or(0.0).round();
        form.control("FrameRate")
            .set_visible(rate.is_some())
            .set_text(game.ui.tr("#Option_FrameRate").with(&[&rounded]));
        for cvar in SWITCHES.into_iter().chain([PITCH]) {
            let value = number(game, cvar).filter(|_| mt.is_some() || !cvar.starts_with("mt_"));
            let is_on = value.is_some_and(|value| if cvar == PITCH { value < 0.0 } else { value != 0.0 });
            form.control(cvar).set_visible(value.is_some()).set_checked(is_on);
        }
        form.control("Apply")
            .set_enabled(self.wanted_video(form).is_some_and(|it| it != game.engine.video()));
        let problem = text::check_name(form.control(NAME).text().trim()).err();
        remark(form, game.ui.tr(problem.unwrap_or("#Options_Hint")), problem.is_some());
    }

    fn event(&mut self, game: &mut Game, form: &Form, event: Event) -> Option<Request> {
        let engine = &game.engine;
        match event {
            Event::Command("Apply") => engine.set_video(self.wanted_video(form)?),
            Event::Submitted(NAME) => Self::rename(game, form),
            Event::Changed(LANGUAGE) => {
                engine.set_cvar(LANGUAGE, self.languages.get(form.control(LANGUAGE).selected()?)?)
            }
            Event::Changed(PITCH) => engine.set_cvar(PITCH, &(-number(game, PITCH)?).to_string()),
            Event::Changed(cvar) if SLIDERS.contains(&cvar) => {
                engine.set_cvar(cvar, &format!("{:.2}", form.control(cvar).value()))
            }
            Event::Changed(cvar) if SWITCHES.contains(&cvar) => {
                engine.set_cvar(cvar, if form.control(cvar).is_checked() { "1" } else { "0" })
            }
            _ => {}
        }
        None
    }

    fn text_entries(&self) -> &[&str] {
        &[NAME]
    }

    fn closed(&mut self, game: &Game, form: &Form) {
        Self::rename(game, form);
        game.engine.save_settings();
    }
}
