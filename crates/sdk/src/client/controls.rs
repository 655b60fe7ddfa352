//! From keys and the mouse to the engine's commands.

use std::cell::{Cell, RefCell, UnsafeCell};
use std::ops::RangeInclusive;

use camera::Policy;
use engine_abi::{kbutton_t, usercmd_t};

use super::Client;
use crate::weapon::Selection;
use crate::{Angles, Args, Buttons, Input};

/// Each has a `+name` and a `-name` command.
const BUTTONS: [(&str, Buttons); 14] = [
    ("attack", Buttons::ATTACK),
    ("attack2", Buttons::ATTACK2),
    ("back", Buttons::BACK),
    ("duck", Buttons::DUCK),
    ("forward", Buttons::FORWARD),
    ("jump", Buttons::JUMP),
    ("left", Buttons::TURN_LEFT),
    ("moveleft", Buttons::MOVE_LEFT),
    ("moveright", Buttons::MOVE_RIGHT),
    ("reload", Buttons::RELOAD),
    ("right", Buttons::TURN_RIGHT),
    ("showscores", Buttons::SCORES),
    ("speed", Buttons::WALK),
    ("use", Buttons::USE),
];
const SLOTS: RangeInclusive<u8> = 1..=9;
const SELECTIONS: [(&str, Selection); 3] =
    [("lastinv", Selection::Last), ("invnext", Selection::Next), ("invprev", Selection::Previous)];
/// The largest speed that a command's field carries.
const FASTEST: f32 = 2047.0;

/// What the player has done since the last command.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Controls {
    /// The time since then.
    pub seconds: f32,
    /// Where they were looking. The server can change it.
    pub view: Angles,
    /// How far the mouse turns them at a sensitivity of 1, after `m_pitch` and `m_yaw`.
    pub mouse_turn: Angles,
    /// What they hold down, and what they tapped in between.
    pub buttons: Buttons,
    /// The weapon that they asked for, by `slot1` to `slot9`, `lastinv`, `invnext` or `invprev`.
    pub select: Option<Selection>,
}

pub(crate) fn command_names() -> impl Iterator<Item = String> {
    let buttons = BUTTONS.iter().flat_map(|(name, _)| [format!("+{name}"), format!("-{name}")]);
    buttons.chain(SLOTS.map(|slot| format!("slot{slot}"))).chain(SELECTIONS.map(|(name, _)| name.to_owned()))
}

#[derive(Default)]
pub(super) struct Keyboard {
    /// Each button with a key that holds it; a command typed at the console has no key.
    held: RefCell<Vec<(Buttons, Option<i32>)>>,
    tapped: Cell<Buttons>,
    select: Cell<Option<Selection>>,
    /// GoldSrc keeps pointers to a few buttons' state. None of ours is ever down.
    released: UnsafeCell<kbutton_t>,
}

impl Keyboard {
    /// Carries out one of [`command_names`], and says whether it was one.
    pub fn command(&self, args: &Args) -> bool {
        let name = args.name().to_ascii_lowercase();
        let slot = name.strip_prefix("slot").and_then(|slot| slot.parse().ok());
        let slot = slot.filter(|slot| SLOTS.contains(slot)).map(Selection::Slot);
        if let Some(selection) = slot.or(SELECTIONS.iter().find(|(known, _)| *known == name).map(|it| it.1)) {
            self.select.set(Some(selection));
            return true;
        }
        let Some((sign, name)) = name.split_at_checked(1) else { return false };
        let Some(&(_, button)) = BUTTONS.iter().find(|(known, _)| *known == name) else { return false };
        let (key, mut held) = (args.get::<i32>(0).ok(), self.held.borrow_mut());
        held.retain(|&(other, by)| other != button || by != key && (sign == "+" || key.is_some()));
        if sign == "+" {
            held.push((button, key));
            self.tapped.set(self.tapped.get() | button);
        }
        true
    }

    pub fn released_button(&self) -> *mut kbutton_t {
        self.released.get()
    }

    fn take_buttons(&self) -> Buttons {
        self.held.borrow().iter().map(|(button, _)| *button).collect::<Buttons>() | self.tapped.take()
    }
}

impl Client {
    /// `active` is false while the player is loading, paused or watching a demo.
    pub(super) fn create_command(&self, seconds: f32, active: bool) -> usercmd_t {
        // Without it the server sends no weapon records, and weapons are nothing else.
        if self.engine.cvar_number("cl_lw") == 0.0 && !self.engine.find_cvar("cl_lw").is_null() {
            self.engine.set_cvar_number("cl_lw", 1.0);
        }
        let controls = Controls {
            seconds,
            view: self.engine.view_angles(),
            mouse_turn: self.take_mouse_turn(),
            buttons: self.keyboard.take_buttons(),
            select: self.keyboard.select.take(),
        };
        // A demo's viewer moves nobody, but may ask for the scores.
        let is_heard = active || self.is_playing_demo();
        let input = is_heard.then(|| self.call_game("input", |game| game.input(self, &controls))).flatten();
        let input = input.filter(|_| active).unwrap_or(Input { view: controls.view, ..Input::default() });
        let input =
            Input { view: if self.may(Policy::LOOKING) { input.view } else { controls.view }, ..input };
        self.engine.set_view_angles(input.view);
        // Rounded here as the network would, so that prediction runs the command that the server gets.
        let angle = |degrees: f32| (Angles::wrap(degrees) / 360.0 * 65536.0).round() * (360.0 / 65536.0);
        let speed = |speed: f32| speed.clamp(-FASTEST, FASTEST).trunc();
        let mut command = usercmd_t {
            viewangles: <[f32; 3]>::from(input.view).map(angle),
            forwardmove: speed(input.forward),
            sidemove: speed(input.right),
            buttons: input.buttons.bits(),
            impulse: input.select.map_or(0, Selection::impulse),
            impact_index: self.moment_for_command(),
            ..usercmd_t::default()
        };
        crate::scenes::restrain(&mut command, self.policy(), self.local_player().is_alive());
        command
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn typed(keyboard: &Keyboard, lines: &[&str]) -> Buttons {
        for line in lines {
            assert!(keyboard.command(&Args::new(line.split(' ').map(String::from))));
        }
        keyboard.take_buttons()
    }

    #[test]
    fn a_tap_between_two_commands_counts_once() {
        let keyboard = Keyboard::default();
        assert_eq!(typed(&keyboard, &["+JUMP 32", "-jump 32"]), Buttons::JUMP);
        assert_eq!(typed(&keyboard, &[]), Buttons::empty());
    }

    #[test]
    fn a_button_is_held_until_its_last_key_is_up() {
        let keyboard = Keyboard::default();
        typed(&keyboard, &["+duck 1", "+duck 2", "+use 3"]);
        assert_eq!(typed(&keyboard, &["-duck 1"]), Buttons::DUCK | Buttons::USE);
        assert_eq!(typed(&keyboard, &["-duck 2"]), Buttons::USE);
        assert_eq!(typed(&keyboard, &["-use"]), Buttons::empty());
    }
}
