use std::any::Any;
use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::rc::Rc;

use super::armoury::Armoury;
use super::controls::Keyboard;
use super::demo::Demo;
use super::demo_names::DemoNames;
use super::effects::Effects;
use super::engine::Engine;
use super::hud_text::HudTexts;
use super::mouse::Mouse;
use super::others::Others;
use super::view_model::ViewModel;
use super::watching::Vantage;
use super::{ClientGame, LinkedClient, LocalPlayer};
use crate::boundary::{self, Boundary};
use crate::cvar::Cvars;
use crate::lent::Lent;
use crate::movement::Movement;
use crate::studio::renderer::Renderer;
use crate::weapon::WeaponId;
use crate::weapon::records::Records;
use crate::{Model, text};

/// The first GoldSrc build known to have the table's later slots.
const FIRST_BUILD_WITH_LATE_SLOTS: u32 = 4554;

/// The engine that has loaded the library.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Flavour {
    #[default]
    OldGoldSrc,
    GoldSrc,
    Xash,
}

/// The running client. Like the server's `World`, it is only ever shared.
pub struct Client {
    pub(crate) boundary: Boundary,
    pub(crate) cvars: Cvars,
    pub(crate) engine: Engine,
    pub(crate) renderer: Renderer,
    pub(crate) interface: Rc<super::ui::Interface>,
    pub(crate) plugin: super::mt::Plugin,
    pub(super) lent: Lent,
    pub(super) movement: Movement,
    pub(super) keyboard: Keyboard,
    pub(super) mouse: Mouse,
    pub(super) others: Others,
    pub(super) hud_texts: HudTexts,
    pub(super) flavour: Cell<Flavour>,
    pub(super) local: Cell<LocalPlayer>,
    /// The weapon records given to the packets that have come since prediction last ran.
    pub(super) kept_records: Cell<Option<Records>>,
    pub(super) view_model: ViewModel,
    pub(super) effects: Effects,
    pub(super) vantage: Vantage,
    /// The weapon in hand after the newest command, and whether it was being drawn.
    pub(super) shown_weapon: Cell<Option<(WeaponId, bool)>>,
    pub(super) armoury: Armoury,
    pub(super) demo: Demo,
    pub(super) demo_names: DemoNames,
    pub(super) directing: super::directing::Directing,
    pub(crate) figures: super::figures::Figures,
    pub(super) watch: super::reload::Watch,
    pub(super) screen_effects: super::screen_effects::ScreenEffects,
    pub(super) particles: super::particles::Particles,
    pub(super) pause: Cell<crate::pause::Pause>,
    /// A bit for each player, by number.
    talking: Cell<u64>,
    new_game: fn() -> Box<dyn ClientGame>,
    game: RefCell<Option<Box<dyn ClientGame>>>,
    models: RefCell<BTreeMap<Box<str>, Option<Rc<Model>>>>,
}

impl Client {
    pub(crate) fn linked() -> Option<Self> {
        boundary::install();
        Some(Self {
            new_game: inventory::iter::<LinkedClient>().next()?.0,
            boundary: Boundary::default(),
            cvars: Cvars::default(),
            engine: Engine::default(),
            renderer: Renderer::default(),
            interface: Rc::default(),
            plugin: Default::default(),
            lent: Lent::default(),
            movement: Movement::default(),
            keyboard: Keyboard::default(),
            mouse: Mouse::default(),
            others: Others::default(),
            hud_texts: HudTexts::default(),
            flavour: Cell::default(),
            local: Cell::default(),
            kept_records: Cell::default(),
            view_model: ViewModel::default(),
            effects: Effects::default(),
            vantage: Vantage::default(),
            directing: Default::default(),
            figures: Default::default(),
            watch: Default::default(),
            particles: Default::default(),
            pause: Cell::default(),
            talking: Cell::default(),
            screen_effects: Default::default(),
            game: RefCell::default(),
            models: RefCell::default(),
            shown_weapon: Cell::default(),
            armoury: Armoury::default(),
            demo: Demo::default(),
            demo_names: DemoNames::default(),
        })
    }

    /// Seconds on the server's clock, as this client shows it. It starts over with each map, and stands still in a pause.
    pub fn time(&self) -> f32 {
        self.pause.get().game_time(self.real_time())
    }

    /// The same with the pauses: the engine's own clock.
    pub fn real_time(&self) -> f32 {
        self.engine.time()
    }

    /// Whether the server has [paused](crate::World::set_paused) the game.
    pub fn is_paused(&self) -> bool {
        self.pause.get().is_on
    }

    /// The local player, as predicted.
    pub fn local_player(&self) -> LocalPlayer {
        self.local.get()
    }

    /// Whether the player numbered `player` is the local one.
    pub fn is_local(&self, player: u8) -> bool {
        self.engine.is_local(i32::from(player) - 1) != 0
    }

    /// The name of the player numbered `player`, from 1, if that slot is taken. It can hold anything.
    pub fn player_name(&self, player: u8) -> Option<String> {
        self.with_player_name(player, str::to_owned)
    }

    /// Looks at [that name](Self::player_name) without allocating.
    pub fn with_player_name<R>(&self, player: u8, read: impl FnOnce(&str) -> R) -> Option<R> {
        let index =
            Some(i32::from(player)).filter(|index| (1..=self.engine.max_players()).contains(index))?;
        let name = self.name_in_slot(index);
        (!name.is_empty()).then(|| read(&text::decode(&name)))
    }

    /// The round trip of the player numbered `player`, in milliseconds. GoldSrc sends it only while `+showscores` is held.
    pub fn player_ping(&self, player: u8) -> u16 {
        let is_slot = (1..=self.engine.max_players()).contains(&player.into());
        if is_slot { self.engine.player_ping(player.into()).max(0) as u16 } else { 0 }
    }

    /// The name of a key that runs a command, such as `E` for `+use`, if there is one.
    pub fn key_bound_to(&self, command: &str) -> Option<String> {
        // Engines leave the sign out when they compare, and GoldSrc names no key as `<KEY NOT FOUND>`.
        let key = self.has_late_slots().then(|| self.engine.key_bound_to(command.trim_start_matches('+')))?;
        (!key.is_empty() && !key.contains(' ')).then(|| key.to_uppercase())
    }

    /// A file of the mod folder, of a game that it falls back to, or of the downloads.
    pub fn read_file(&self, path: &str) -> Option<Vec<u8>> {
        text::fits_file_name(path).then(|| self.engine.with_file(path, <[u8]>::to_vec))?
    }

    /// Sends the server a command, as if the player had typed it.
    pub fn send_command(&self, command: &str) {
        if !self.is_spectating() {
            self.engine.send_command(&text::one_line(command));
        }
    }

    /// Whether it watches through an HLTV proxy. It then has no player, and the server hears nothing from it.
    pub fn is_spectating(&self) -> bool {
        self.engine.is_spectating() != 0
    }

    /// Whether the voice of the player numbered `player` is being heard, or for the local one, sent.
    pub fn is_talking(&self, player: u8) -> bool {
        self.talking.get() & 1_u64.unbounded_shl(player.into()) != 0
    }

    /// Engines call the local player -1 as they record, and -2 as the server answers.
    pub(super) fn note_voice(&self, entity: i32, is_talking: bool) {
        let own = (1..=self.engine.max_players())
            .find(|&player| self.is_local(player as u8))
            .filter(|_| entity == -1);
        let bit = u32::try_from(own.unwrap_or(entity)).map_or(0, |player| 1_u64.unbounded_shl(player));
        self.talking.update(|bits| if is_talking { bits | bit } else { bits & !bit });
    }

    /// Runs `action` on the game's state, for a command's handler. There is no answer if it is not a `G`,
    /// or from inside one of its own methods.
    pub fn with_game<G: ClientGame, R>(&self, action: impl FnOnce(&mut G) -> R) -> Option<R> {
        self.call_game("command", |game| (game as &mut dyn Any).downcast_mut().map(action)).flatten()
    }

    /// Lends the game's state to `call`. It is out of its cell meanwhile, in case the engine calls back.
    pub(super) fn call_game<R>(
        &self,
        callback: &str,
        call: impl FnOnce(&mut dyn ClientGame) -> R,
    ) -> Option<R> {
        let mut game = self.game.take()?;
        let result = boundary::guard(self, || format!("the client's {callback}"), || call(&mut *game));
        self.game.replace(Some(game));
        result
    }

    pub(super) fn has_late_slots(&self) -> bool {
        self.flavour.get() != Flavour::OldGoldSrc
    }

    pub(super) fn start(&self) {
        let build = self.engine.cvar_text("sv_version").rsplit(',').next().and_then(|last| last.parse().ok());
        self.flavour.set(match build {
            _ if !self.engine.find_cvar("host_ver").is_null() => Flavour::Xash,
            Some(FIRST_BUILD_WITH_LATE_SLOTS..) => Flavour::GoldSrc,
            _ => Flavour::OldGoldSrc,
        });
        self.register_console();
        self.game.replace(Some((self.new_game)()));
        self.start_mt();
    }

    pub(super) fn stop(&self) {
        self.stop_mt();
        self.forget_map();
        self.stop_parts();
        drop(self.game.take());
    }

    /// Model indices belong to one map. A video restart looks the same as a new map, so what the server sent stays.
    pub(super) fn forget_map(&self) {
        self.release_scene(camera::Release::MapChange);
        self.models.take();
        self.hud_texts.clear();
        self.renderer.forget_map();
        self.others.clear();
        self.local.take();
        self.talking.take();
        self.kept_records.take();
        self.view_model.clear();
        self.effects.forget_map();
        self.particles.forget_map();
        self.screen_effects.video_restarted();
        self.shown_weapon.take();
        self.demo.start_over();
        self.demo_names.start_over();
    }

    /// A model that the server has precached.
    pub fn model(&self, path: &str) -> Option<Rc<Model>> {
        if let Some(known) = self.models.borrow().get(path) {
            return known.clone();
        }
        let index = self.engine.model_index(path);
        let read = (index > 0).then(|| self.engine.with_file(path, |file| Model::read(path, file).ok()));
        let model = read.flatten().flatten().map(|mut model| {
            model.index = index;
            Rc::new(model)
        });
        self.models.borrow_mut().insert(path.into(), model.clone());
        model
    }
}
