//! Player slots: entering, leaving, and what the SDK keeps for whoever is in one.

use std::cell::{Cell, RefCell};

use engine_abi::{FL_CLIENT, FL_FAKECLIENT, FL_PROXY, MAX_CLIENTS, entvars_t, usercmd_t};

use super::engine::RawEdict;
use super::{Edict, Player, World};
use crate::studio::track::Tracks;
use crate::weapon::Inventory;

#[derive(Default)]
pub(super) struct Seat {
    pub name: String,
    pub user_id: i32,
    pub is_bot: bool,
    pub inventory: Inventory,
    /// Model indices of the weapon in hand.
    pub view_model: i32,
    pub held_model: i32,
    /// The running command, and its random seed.
    pub command: (usercmd_t, u32),
    pub use_is_down: bool,
    pub viewpoint: super::viewpoint::Viewpoint,
    pub followed: Option<super::Handle>,
    pub may_use_third_person: bool,
    pub feed: super::feed::Feed,
    pub flood: super::flood::Flood,
    pub address: String,
    /// What their client has been told of each player lately. A bot has none.
    pub tracks: Tracks,
    pub presences: Option<super::presence::Presences>,
    leaving: bool,
}

#[derive(Default)]
pub(super) struct Seats {
    seats: RefCell<[Seat; MAX_CLIENTS]>,
    /// Where each slot was last connected to from. A seat is made later, as its player enters.
    addresses: RefCell<[String; MAX_CLIENTS]>,
    next_to_check: Cell<usize>,
}

impl Seats {
    /// Looks at the seat of the edict numbered `index`, if that is a player's.
    pub fn at<R>(&self, index: usize, access: impl FnOnce(&mut Seat) -> R) -> Option<R> {
        self.seats.borrow_mut().get_mut(index.checked_sub(1)?).map(access)
    }

    pub fn with_address<R>(&self, index: usize, access: impl FnOnce(&mut String) -> R) -> Option<R> {
        self.addresses.borrow_mut().get_mut(index.checked_sub(1)?).map(access)
    }

    pub fn vacate(&self, player: Player) {
        if !player.seat(|seat| std::mem::replace(&mut seat.leaving, true)) {
            player.world().call_game("player_left", |game| game.player_left(player));
            player.release_viewpoint(camera::Release::Disconnect);
            // Whoever takes the slot must not see who was hiding from others.
            for presences in self.seats.borrow_mut().iter_mut().flat_map(|seat| &mut seat.presences) {
                presences[player.handle().index() - 1] = super::Presence::Absent;
            }
            // Engines go on sending a player's edict after they have gone.
            player.write(|vars| (vars.modelindex, vars.team, vars.frags) = (0, 0, 0.0));
        }
    }
}

impl World {
    /// Adds a bot, who enters the game as any player does. There is none if the server is full.
    pub fn add_bot(&self, name: &str) -> Option<Player<'_>> {
        let raw = self.is_active().then(|| self.engine.create_bot(name))??;
        // GoldSrc hands over the edict as its last user left it.
        raw.vars(|vars| {
            let entvars_t { pContainingEntity, netname, .. } = *vars;
            *vars = entvars_t { pContainingEntity, netname, flags: FL_FAKECLIENT, ..entvars_t::default() };
        });
        self.seat_player(raw)
    }

    pub(super) fn seat_player(&self, raw: RawEdict) -> Option<Player<'_>> {
        let flags = raw.vars(|vars| vars.flags);
        // An HLTV proxy watches, and has no player.
        if flags & FL_PROXY != 0 {
            self.seat_proxy(raw);
            return None;
        }
        let class = if self.classes.contains_key("player") { "player" } else { super::fallback::CLASSNAME };
        let edict = self.construct(class, raw)?;
        let is_bot = flags & FL_FAKECLIENT != 0;
        let address = self.seats.with_address(edict.handle.index(), |address| address.clone());
        let seat = Seat {
            address: address.filter(|_| !is_bot).unwrap_or_default(),
            name: self.engine.user_info(raw, "name"),
            user_id: self.engine.user_id(raw),
            is_bot,
            ..Seat::default()
        };
        self.seats.at(edict.handle.index(), |taken| *taken = seat)?;
        self.forget_past_of(edict.handle.index());
        edict.write(|vars| (vars.flags, vars.effects) = (flags | FL_CLIENT, 0));
        edict.spawn(None);
        let player = edict.as_player()?;
        crate::protocol::announce(player);
        self.call_game("player_entered", |game| game.player_entered(player));
        Some(player)
    }

    pub(super) fn user_info_changed(&self, player: Player) {
        let name = self.engine.user_info(player.raw, "name");
        // While someone connects, the slot's last player may not have been noticed leaving.
        if name != player.name() && self.engine.user_id(player.raw) == player.user_id() {
            let old = player.seat(|seat| std::mem::replace(&mut seat.name, name));
            self.call_game("player_renamed", |game| game.player_renamed(player, &old));
        }
    }

    /// GoldSrc drops a client whose connection fails without calling the game. Checks one slot a frame.
    pub(super) fn notice_silent_departure(&self) {
        let index = self.seats.next_to_check.get() % MAX_CLIENTS + 1;
        self.seats.next_to_check.set(index);
        let player = self.at_index(index).and_then(Edict::as_player);
        if let Some(player) = player.filter(|player| self.engine.user_id(player.raw) != player.user_id()) {
            self.release(*player);
        }
    }
}
