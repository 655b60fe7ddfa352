//! Who has given a password, and how often anyone may try.

use std::cell::RefCell;
use std::collections::BTreeMap;

use sdk::{CommandResult, Player};

use super::steam_id::SteamId;
use super::table::{self, Admin, Right};
use crate::journal;
use crate::lobby::host_of;

/// Each wrong password costs its address this long, and the next is taken only while it owes less than three.
const ADDRESS_COST: f64 = 60.0;
const ADDRESS_TRIES: f64 = 3.0;
/// The same for everyone together, against someone who has many addresses.
const SERVER_COST: f64 = 5.0;
const SERVER_TRIES: f64 = 20.0;

/// It outlasts maps, as a connection does.
#[derive(Default)]
struct Logins {
    /// By user id, with the address that it was given from. It is kept, so that changing it in the table ends the login.
    given: BTreeMap<i32, (String, String)>,
    /// When each address will owe nothing, and when the server will.
    paid_at: BTreeMap<String, f64>,
    all_paid_at: f64,
}

/// It takes as long wherever they differ.
fn is_same(one: &str, other: &str) -> bool {
    one.len() == other.len()
        && one.bytes().zip(other.bytes()).fold(0, |differences, (one, other)| differences | one ^ other) == 0
}

fn admits(admin: &Admin, player: Player, password: Option<&str>) -> bool {
    let knows_it =
        admin.password.as_ref().is_none_or(|wanted| password.is_some_and(|given| is_same(wanted, given)));
    knows_it && admin.steam_id.is_none_or(|id| SteamId::of(player) == Some(id))
}

/// They are worked out afresh each time, from nothing that a player can set.
pub fn rights(player: Player) -> Vec<Right> {
    if player.is_host() {
        return Right::ALL.into();
    }
    let (logins, admins) = (player.world().once_a_server::<RefCell<Logins>>(), table::read(player.world()));
    let logins = logins.borrow();
    let given =
        logins.given.get(&player.user_id()).filter(|(address, _)| host_of(&player.address()) == address);
    let own = Vec::from_iter(
        admins.0.iter().filter(|admin| admits(admin, player, given.map(|(_, password)| password.as_str()))),
    );
    Right::ALL.into_iter().filter(|right| own.iter().any(|admin| admin.rights.contains(right))).collect()
}

pub fn log_in(player: Player, password: &str) -> CommandResult {
    let (world, address) = (player.world(), host_of(&player.address()).to_owned());
    let is_right = table::read(world)
        .0
        .iter()
        .any(|admin| admin.password.is_some() && admits(admin, player, Some(password)));
    let (now, logins) = (world.uptime(), world.once_a_server::<RefCell<Logins>>());
    {
        let logins = &mut *logins.borrow_mut();
        logins.paid_at.retain(|_, paid_at| *paid_at > now);
        let (own, all) = (logins.paid_at.get(&address).copied().unwrap_or(now), logins.all_paid_at.max(now));
        let wait =
            (own - (ADDRESS_TRIES - 1.0) * ADDRESS_COST).max(all - (SERVER_TRIES - 1.0) * SERVER_COST) - now;
        if wait > 0.0 {
            return Err(format!("too many wrong passwords; try again in {:.0} seconds", wait.ceil()));
        } else if is_right {
            logins.given.insert(player.user_id(), (address, password.to_owned()));
        } else {
            logins.paid_at.insert(address, own + ADDRESS_COST);
            logins.all_paid_at = all + SERVER_COST;
        }
    }
    journal::triggered(player, if is_right { "Admin_Login" } else { "Admin_Login_Failed" });
    is_right.then_some(()).ok_or("that is no admin's password".into())
}

pub fn log_out(player: Player) {
    player.world().once_a_server::<RefCell<Logins>>().borrow_mut().given.remove(&player.user_id());
}
