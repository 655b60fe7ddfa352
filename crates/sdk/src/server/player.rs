use std::ops::Deref;

use glam::Vec3;

use super::Edict;
use super::seats::Seat;
use crate::weapon::Selection;
use crate::{Angles, Effects, Flags, Input, ObserverMode, Profile, text};

/// The entity of a person or a bot. It has all of [`Edict`]'s methods too.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Player<'w>(Edict<'w>);

impl<'w> Deref for Player<'w> {
    type Target = Edict<'w>;

    fn deref(&self) -> &Edict<'w> {
        &self.0
    }
}

impl<'w> Edict<'w> {
    /// It as a player, if it is one.
    pub fn as_player(self) -> Option<Player<'w>> {
        ((1..=self.world.max_players()).contains(&self.handle.index()) && self.exists())
            .then_some(Player(self))
    }
}

impl Player<'_> {
    /// The name that they chose. It can hold anything.
    pub fn name(self) -> String {
        self.seat(|seat| seat.name.clone())
    }

    /// The number that `status`, `kick` and the log know them by.
    pub fn user_id(self) -> i32 {
        self.seat(|seat| seat.user_id)
    }

    /// Their Steam id, or `BOT`.
    pub fn auth_id(self) -> String {
        // Xash calls a bot `ID_BOT`, which log readers do not know.
        if self.is_bot() || !self.exists() { "BOT".to_owned() } else { self.world.engine.auth_id(self.raw) }
    }

    /// The same, if Steam vouches for it. On a LAN, and on Xash3D, a player can claim any.
    pub fn steam_id(self) -> Option<String> {
        let engine = &self.world.engine;
        let is_checked = engine.cvar_number("sv_lan") == 0.0 && engine.find_cvar("host_ver").is_null();
        let is_a_number = |id: &String| {
            id.strip_prefix("STEAM_").is_some_and(|rest| rest.starts_with(|it: char| it.is_ascii_digit()))
        };
        Some(self.auth_id()).filter(|id| is_checked && is_a_number(id))
    }

    /// Where they connected from, as [`Game::admit`](super::Game::admit) was told: `192.0.2.7:27005`, or
    /// `loopback` for the host of a listen server. A bot's is empty.
    pub fn address(self) -> String {
        self.seat(|seat| seat.address.clone())
    }

    /// Whether the server runs inside their own game, and so would stop if they were kicked.
    pub fn is_host(self) -> bool {
        self.address() == "loopback"
    }

    /// Whether the server runs their commands itself.
    pub fn is_bot(self) -> bool {
        self.seat(|seat| seat.is_bot)
    }

    /// Sets whether they hear another's voice. At first nobody hears anybody.
    pub fn set_hears(self, speaker: Player, hears: bool) {
        if self.exists() && speaker.exists() {
            self.world.engine.set_listening(
                self.handle.index() as i32,
                speaker.handle.index() as i32,
                hears.into(),
            );
        }
    }

    /// Their score.
    pub fn frags(self) -> i32 {
        self.read(|vars| vars.frags as i32)
    }

    /// Sets [`frags`](Self::frags).
    pub fn set_frags(self, frags: i32) {
        self.write(|vars| vars.frags = frags as f32);
    }

    /// How far recoil and falls have pushed their aim from where they look.
    pub fn punch(self) -> Angles {
        let arsenal = self.world.arsenal();
        self.seat(|seat| seat.inventory.recoil(&arsenal)) + self.read(|vars| vars.punchangle.into())
    }

    /// How they are watching, if they are.
    pub fn observer_mode(self) -> ObserverMode {
        self.read(|vars| vars.iuser1.into())
    }

    /// Sets [`observer_mode`](Self::observer_mode), and has them [`follow`](Self::follow) nobody.
    pub fn set_observer_mode(self, mode: ObserverMode) {
        self.write(|vars| (vars.iuser1, vars.iuser2) = (mode.into(), 0));
        self.seat(|seat| seat.followed = None);
    }

    /// Moves them in one jump, at rest, and turns their view.
    pub fn teleport(self, origin: Vec3, view: Angles) {
        if !origin.is_finite() || !view.forward().is_finite() {
            return log::warn!("{} cannot go to {origin} facing {view:?}", *self);
        }
        self.write(|vars| {
            (vars.angles, vars.v_angle, vars.fixangle) = (view.into(), view.into(), 1);
            (vars.velocity, vars.basevelocity, vars.flFallVelocity) = ([0.0; 3], [0.0; 3], 0.0);
        });
        self.set_flag(Flags::ON_GROUND, false);
        self.set_effect(Effects::NO_INTERPOLATION, true);
        self.set_origin(origin);
        self.world.forget_past_of(self.handle.index());
    }

    /// Stands them up with a full-size box, clears what movement remembers, and has them move by `profile`.
    ///
    /// Call it after `set_model`, which sets the box to the model's. To a camera scene, this is the respawn.
    pub fn reset_movement(self, profile: Profile) {
        let half_size = Vec3::new(16.0, 16.0, 36.0);
        self.release_scene(camera::Release::Respawn);
        self.world.forget_past_of(self.handle.index());
        self.set_flag(Flags::DUCKING | Flags::WATER_JUMP | Flags::FROZEN, false);
        self.write(|vars| {
            (vars.view_ofs, vars.punchangle) = ([0.0, 0.0, profile.standing_eye()], [0.0; 3]);
            (vars.bInDuck, vars.flDuckTime, vars.teleport_time, vars.fuser2) = (0, 0, 0.0, 0.0);
            (vars.gravity, vars.friction) = (1.0, 1.0);
        });
        self.set_size(-half_size, half_size);
        if self.exists() {
            self.world.engine.set_physics_key(self.raw, "mv", profile.name());
        }
    }

    /// Drops them from the server, after this frame.
    pub fn kick(self, reason: &str) {
        if self.exists() {
            let reason = reason.replace(|c: char| c.is_control() || "\";".contains(c), " ");
            let reason = text::clip(&reason, 200);
            self.world.engine.queue_command(&format!("kick #{} \"{reason}\"\n", self.user_id()));
        }
    }

    /// Runs a bot's command of `msec` milliseconds, with all that a person's would set off.
    ///
    /// It works only from [`Game::frame`](super::Game::frame): the engine cannot nest commands.
    pub fn run_bot_command(self, input: &Input, msec: u8) {
        let set_in_frame = |to: bool| std::mem::replace(&mut self.world.level.borrow_mut().in_frame, to);
        if !self.is_bot() || !set_in_frame(false) {
            return log::warn!("{} got a bot's command, but is no bot or is outside Game::frame", *self);
        }
        let Input { view, forward, right, buttons, select } = *input;
        let impulse = select.map_or(0, Selection::impulse);
        // No client will ever acknowledge the turn.
        self.write(|vars| vars.fixangle = 0);
        self.world.engine.run_player_move(self.raw, view, forward, right, 0.0, buttons.bits(), impulse, msec);
        set_in_frame(true);
    }

    pub(super) fn seat<R: Default>(self, access: impl FnOnce(&mut Seat) -> R) -> R {
        self.exists().then(|| self.world.seats.at(self.handle.index(), access)).flatten().unwrap_or_default()
    }
}
