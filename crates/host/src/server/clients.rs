//! Player slots: connecting, entering the game, string commands and leaving.

use std::cell::{Cell, RefCell};
use std::ffi::CString;
use std::rc::Rc;

use engine_abi::*;

use super::strings::Strings;
use super::stuck::StuckMeter;
use super::{Edict, Engine};
use crate::command_line::Args;
use crate::info::InfoString;
use crate::outgoing::Outgoing;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Stage {
    #[default]
    Free,
    /// Has a slot, but is not in the game: loading the map.
    Connected,
    InGame,
}

/// Who is at the other end of a connection, as the engine would have found out.
#[derive(Clone, Debug)]
pub struct Peer {
    /// With its port; `loopback` for the game that a listen server runs in.
    pub address: String,
    /// Their Steam id.
    pub id: CString,
    /// Whether it is an HLTV proxy.
    pub is_proxy: bool,
}

impl Default for Peer {
    fn default() -> Self {
        Self { address: "127.0.0.1:27005".into(), id: c"STEAM_ID_LAN".into(), is_proxy: false }
    }
}

#[derive(Default)]
pub(crate) struct Slot {
    /// One less than its edict's index.
    pub index: usize,
    pub stage: Cell<Stage>,
    pub is_fake: Cell<bool>,
    pub peer: RefCell<Peer>,
    pub user_id: Cell<i32>,
    pub user_info: InfoString,
    pub physics_info: InfoString,
    /// The time that the game is shown during this player's commands.
    pub time_base: Cell<f64>,
    /// The entity that the client sees through, if not its own.
    pub camera: Cell<Option<usize>>,
    /// Round trip in milliseconds and loss in percent, for `GetPlayerStats`.
    pub link_quality: Cell<(i32, i32)>,
    /// A bit for each slot whose voice it hears.
    pub hears: Cell<u32>,
    pub stuck: Cell<StuckMeter>,
    pub outbox: RefCell<Vec<Outgoing>>,
    leaving: Cell<bool>,
}

impl Slot {
    pub fn name(&self) -> String {
        self.user_info.get("name")
    }

    /// Whether the client predicts its own weapons.
    pub fn predicts_weapons(&self) -> bool {
        !matches!(&*self.user_info.get("cl_lw"), "" | "0")
    }

    pub fn has_connection(&self) -> bool {
        self.stage.get() != Stage::Free && !self.is_fake.get()
    }

    pub fn send(&self, item: Outgoing) {
        if self.has_connection() {
            self.outbox.borrow_mut().push(item);
        }
    }
}

pub(crate) struct Clients {
    pub slots: Vec<Slot>,
    last_user_id: Cell<i32>,
    /// The slot whose command is running, or whose snapshot is being made.
    current: Cell<Option<usize>>,
}

impl Clients {
    pub fn new(count: usize) -> Self {
        let slots = (0..count).map(|index| Slot { index, ..Slot::default() }).collect();
        Self { slots, last_user_id: Cell::new(0), current: Cell::new(None) }
    }

    pub fn in_use(&self) -> impl Iterator<Item = &Slot> {
        self.slots.iter().filter(|slot| slot.stage.get() != Stage::Free)
    }

    pub fn in_game(&self) -> impl Iterator<Item = &Slot> {
        self.slots.iter().filter(|slot| slot.stage.get() == Stage::InGame)
    }

    pub fn current(&self) -> Option<&Slot> {
        self.current.get().map(|index| &self.slots[index])
    }

    /// Runs `call` with `slot` as the current one.
    pub fn acting_for<R>(&self, slot: &Slot, call: impl FnOnce() -> R) -> R {
        let outer = self.current.replace(Some(slot.index));
        let result = call();
        self.current.set(outer);
        result
    }

    /// The slot of the player with this entity index.
    pub fn of_entity(&self, index: usize) -> Option<&Slot> {
        self.slots.get(index.wrapping_sub(1))
    }
}

impl Engine {
    pub fn player(&self, slot: &Slot) -> &Edict {
        &self.edicts.all()[slot.index + 1]
    }

    pub fn slot_of(&self, ent: &Edict) -> Option<&Slot> {
        self.clients.of_entity(self.edicts.index(ent))
    }

    fn claim_slot(&self, is_fake: bool, info: &[(&str, &str)]) -> Option<&Slot> {
        let slot = self.clients.slots.iter().find(|slot| slot.stage.get() == Stage::Free)?;
        self.level.map()?;
        self.clients.last_user_id.update(|id| id + 1);
        slot.user_id.set(self.clients.last_user_id.get());
        slot.stage.set(if is_fake { Stage::InGame } else { Stage::Connected });
        slot.is_fake.set(is_fake);
        slot.peer.take();
        slot.camera.take();
        slot.link_quality.take();
        slot.hears.take();
        slot.stuck.take();
        slot.outbox.take();
        for (key, value) in info {
            self.set_info(&slot.user_info, key, value);
        }
        Some(slot)
    }

    /// `CreateFakeClient`. Connecting it is left to the caller, and so is the last occupant's private data.
    pub fn create_fake_client(&self, name: &str) -> Option<&Slot> {
        let slot = self.claim_slot(
            true,
            &[("name", name), ("model", "gordon"), ("topcolor", "1"), ("bottomcolor", "1")],
        )?;
        let player = self.player(slot);
        player.netname().set(Strings::player_name(slot.index));
        player.flags().set(FL_FAKECLIENT | FL_CLIENT);
        self.apply_user_info(slot);
        Some(slot)
    }

    /// Gives a client a slot, and asks the game. The error is the reason for refusing it.
    pub fn connect_client(&self, from: &Peer, info: &[(&str, &str)]) -> Result<&Slot, String> {
        let slot = self.claim_slot(false, info).ok_or("the server is full, or has no map")?;
        self.apply_user_info(slot);
        slot.peer.replace(from.clone());
        self.log(&format!("{} connected, address \"{}\"\n", self.log_name(slot), from.address));
        self.greet_client(slot).map(|()| slot)
    }

    /// `ClientConnect`, which a client goes through again on each map.
    pub fn greet_client(&self, slot: &Slot) -> Result<(), String> {
        self.sync_time();
        let address = slot.peer.borrow().address.clone();
        self.game
            .connect(self.player(slot), &slot.name(), &address)
            .inspect_err(|reason| self.drop_client(slot, reason))
    }

    pub fn put_in_server(&self, slot: &Slot) {
        let player = self.player(slot);
        self.free_private_data(player);
        player.clear_vars();
        player.colormap().set(slot.index as i32 + 1);
        player.netname().set(Strings::player_name(slot.index));
        player.set_flags(FL_FAKECLIENT | FL_CLIENT, slot.is_fake.get());
        player.set_flags(engine_abi::FL_PROXY, slot.peer.borrow().is_proxy);
        let light_styles = self.level.light_styles.borrow().clone();
        light_styles.into_iter().for_each(|(style, pattern)| slot.send(Outgoing::LightStyle(style, pattern)));
        self.level.signon.borrow().iter().for_each(|item| slot.send(item.clone()));
        self.sync_time();
        self.clients.acting_for(slot, || self.game.put_in_server(player));
        if slot.stage.get() == Stage::Connected {
            slot.stage.set(Stage::InGame);
            slot.send(Outgoing::SetAngles(player.v_angle().get().with_z(0.0)));
        }
    }

    /// The edict stays, with its private data, until someone else takes the slot.
    pub fn drop_client(&self, slot: &Slot, reason: &str) {
        let player = self.player(slot);
        // A game may kick a player from its own `ClientDisconnect`.
        if slot.stage.get() == Stage::InGame && !slot.leaving.replace(true) {
            self.game.disconnect(player);
            slot.leaving.set(false);
        }
        slot.send(Outgoing::Disconnect(reason.into()));
        slot.stage.set(Stage::Free);
        slot.user_info.clear();
        slot.physics_info.clear();
        self.strings.set_player_name(slot.index, "");
        player.flags().update(|flags| flags & FL_DORMANT);
        player.takedamage().set(DAMAGE_NO);
        player.solid().set(SOLID_NOT);
    }

    /// Cleans the name, makes it unique, and tells the game.
    fn apply_user_info(&self, slot: &Slot) {
        let wanted = slot.name().replace(['%', '&'], " ");
        let wanted = wanted.trim_start_matches('#').trim();
        let wanted =
            if wanted.is_empty() || wanted.eq_ignore_ascii_case("console") { "unnamed" } else { wanted };
        let is_taken = |name: &String| {
            self.clients
                .in_use()
                .any(|other| other.index != slot.index && other.name().eq_ignore_ascii_case(name))
        };
        let candidates =
            (0..).map(|copy| if copy == 0 { wanted.into() } else { format!("({copy}){wanted}") });
        let mut fitting =
            candidates.map(|name| name[..name.floor_char_boundary(MAX_SCOREBOARDNAME - 1)].to_owned());
        self.set_info(&slot.user_info, "name", fitting.find(|name| !is_taken(name)).unwrap_or_default());
        // The game compares the new name with `netname`, so that changes afterwards.
        self.game.user_info_changed(self.player(slot), &slot.user_info);
        self.strings.set_player_name(slot.index, &slot.name());
    }

    /// Runs one line that a client typed and does not itself know.
    pub fn client_command(&self, slot: &Slot, line: &str) {
        const MAX_LENGTH: usize = 127;
        let args = Rc::new(Args::parse(&line[..line.floor_char_boundary(MAX_LENGTH)]));
        let player = self.player(slot);
        self.commands.args.replace(args.clone());
        self.sync_time();
        let set_info = |key: &str, value| {
            if !key.starts_with('*') {
                self.set_info(&slot.user_info, key, value);
                self.apply_user_info(slot);
            }
        };
        self.clients.acting_for(slot, || match &*args.word(0).to_ascii_lowercase() {
            "kill" if player.health().get() > 0.0 && player.deadflag().get() == DEAD_NO => {
                self.game.kill(player)
            }
            "kill" => slot.send(Outgoing::Print("Can't suicide -- already dead!\n".into())),
            "name" => set_info("name", args.word(1)),
            "setinfo" => set_info(args.word(1), args.word(2)),
            "dropclient" => self.drop_client(slot, "Client sent 'drop'"),
            cheat @ ("god" | "notarget" | "noclip") => self.toggle_cheat(player, cheat),
            // GoldSrc keeps these for itself, so a game never sees them.
            "status" | "ping" | "pause" | "setpause" | "unpause" | "kick" | "spawn" | "new" | "sendres"
            | "sendents" | "dlfile" => {}
            _ => self.game.client_command(player),
        });
    }

    fn toggle_cheat(&self, player: &Edict, cheat: &str) {
        match cheat {
            _ if self.cvars.value("sv_cheats") == 0.0 => {}
            "god" => player.flags().update(|flags| flags ^ FL_GODMODE),
            "notarget" => player.flags().update(|flags| flags ^ FL_NOTARGET),
            _ => player
                .movetype()
                .update(|old| if old == MOVETYPE_NOCLIP { MOVETYPE_WALK } else { MOVETYPE_NOCLIP }),
        }
    }

    /// `ClientCommand`: text for a client's command buffer.
    pub fn stuff_text(&self, player: *mut edict_t, text: &str) {
        match self.edicts.at(player).and_then(|player| self.slot_of(player)) {
            None => self.fault("ClientCommand", format!("{text:?} is for an entity that is not a player")),
            Some(_) if !text.ends_with(['\n', ';']) => {
                self.fault(
                    "ClientCommand",
                    format!("{text:?} is dropped, as it does not end with a newline"),
                );
            }
            Some(slot) => slot.send(Outgoing::StuffText(text.into())),
        }
    }

    /// It lasts until the slot is next taken.
    pub fn auth_id(slot: &Slot) -> std::cell::Ref<'_, std::ffi::CStr> {
        std::cell::Ref::map(slot.peer.borrow(), |peer| match slot.stage.get() {
            Stage::Free => c"",
            _ if slot.is_fake.get() => c"BOT",
            _ => &*peer.id,
        })
    }

    fn log_name(&self, slot: &Slot) -> String {
        format!("\"{}<{}><{}><>\"", slot.name(), slot.user_id.get(), Self::auth_id(slot).to_string_lossy())
    }
}
