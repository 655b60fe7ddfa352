//! `config/bans.toml`. It is read for each use, so that servers that share a folder share their bans.

use std::cell::RefCell;
use std::fmt;
use std::time::{SystemTime, UNIX_EPOCH};

use formats::table::Source;
use sdk::{Player, World, log};
use serde::{Deserialize, Serialize};

use super::steam_id::SteamId;
use crate::lobby::host_of;

const PATH: &str = "config/bans.toml";
const FORMAT: u32 = 1;
const HEADING: &str =
    "# Bans. `until` is in seconds since 1970. The game rewrites this file, and does not keep comments.\n";

#[derive(Clone, Default, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Ban {
    pub steam_id: Option<String>,
    pub address: Option<String>,
    /// For ever, if there is none.
    pub until: Option<u64>,
    #[serde(default)]
    pub name: String,
    #[serde(default)]
    pub reason: String,
}

#[derive(Default, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
struct File {
    #[serde(default)]
    format: u32,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    bans: Vec<Ban>,
}

/// For when the file fails.
#[derive(Default)]
struct Memory {
    last_read: RefCell<Vec<Ban>>,
    unsaved: RefCell<Vec<Ban>>,
}

pub fn now() -> u64 {
    SystemTime::now().duration_since(UNIX_EPOCH).map_or(0, |since| since.as_secs())
}

impl Ban {
    /// Whether it is of this Steam id or address.
    pub fn names(&self, who: &str) -> bool {
        let id = SteamId::parse(who);
        self.address.as_deref() == Some(who)
            || id.is_some() && id == self.steam_id.as_deref().and_then(SteamId::parse)
    }

    fn is_current(&self) -> bool {
        self.until.is_none_or(|until| until > now())
    }

    pub fn length(&self) -> String {
        self.until.map_or("for ever".into(), |until| {
            format!("for {} min", until.saturating_sub(now()).div_ceil(60))
        })
    }

    pub fn notice(&self) -> String {
        let reason = if self.reason.is_empty() { String::new() } else { format!(": {}", self.reason) };
        format!("You are banned {}{reason}", self.length())
    }
}

impl fmt::Display for Ban {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let who = Vec::from_iter([&self.steam_id, &self.address].into_iter().flatten().map(String::as_str))
            .join(" and ");
        let quoted = |text: &str| if text.is_empty() { String::new() } else { format!(" {text:?}") };
        write!(f, "{who}{}, {}{}", quoted(&self.name), self.length(), quoted(&self.reason))
    }
}

/// Those that have yet to end.
fn read(world: &World) -> Result<Vec<Ban>, String> {
    let File { mut bans, .. } =
        Source::read(PATH, &world.read_file(PATH).unwrap_or_default(), "bans", FORMAT)?.0.parse()?;
    for (ban, number) in bans.iter().zip(1..) {
        let has_id = ban.steam_id.as_deref().map(|id| SteamId::parse(id).is_some());
        let has_address = ban.address.as_deref().map(|address| address.parse::<std::net::IpAddr>().is_ok());
        if has_id.or(has_address).is_none() || [has_id, has_address].contains(&Some(false)) {
            return Err(format!(
                "{PATH}: ban {number} is of nobody; give it a steam_id, or an address with no port"
            ));
        }
    }
    bans.retain(Ban::is_current);
    world.once_a_server::<Memory>().last_read.replace(bans.clone());
    Ok(bans)
}

/// The entries of a damaged file that can be read by themselves.
fn salvage(world: &World) -> Vec<Ban> {
    let text = formats::text::decode_lines(&world.read_file(PATH).unwrap_or_default());
    text.split("[[").filter_map(|entry| toml::from_str(entry.split_once("]]")?.1).ok()).collect()
}

/// Changes the file, and returns the bans that `is_replaced` has taken out.
fn rewrite(
    world: &World,
    is_replaced: impl Fn(&Ban) -> bool,
    added: Option<Ban>,
) -> Result<Vec<Ban>, String> {
    world.with_file_locked(PATH, || {
        let (replaced, mut bans): (Vec<Ban>, Vec<Ban>) = read(world)?.into_iter().partition(is_replaced);
        bans.extend(added);
        let text = toml::to_string(&File { format: FORMAT, bans: bans.clone() })
            .map_err(|error| error.to_string())?;
        world
            .write_file(PATH, format!("{HEADING}{text}").as_bytes())
            .map_err(|cause| format!("{PATH} cannot be saved: {cause}"))?;
        world.once_a_server::<Memory>().last_read.replace(bans);
        Ok(replaced)
    })
}

/// Returns the ban whose place it takes. After an error it still holds, until the server stops.
pub fn add(world: &World, ban: &Ban) -> Result<Option<Ban>, String> {
    let is_same = |old: &Ban| (&old.steam_id, &old.address) == (&ban.steam_id, &ban.address);
    let outcome = rewrite(world, is_same, Some(ban.clone())).map(|mut replaced| replaced.pop());
    outcome.inspect_err(|_| world.once_a_server::<Memory>().unsaved.borrow_mut().push(ban.clone()))
}

pub fn lift(world: &World, who: &str) -> Result<(), String> {
    let was_unsaved =
        world.once_a_server::<Memory>().unsaved.borrow_mut().extract_if(.., |ban| ban.names(who)).count() > 0;
    let lifted = rewrite(world, |ban| ban.names(who), None)
        .or_else(|fault| was_unsaved.then(Vec::new).ok_or(fault))?;
    (was_unsaved || !lifted.is_empty()).then_some(()).ok_or(format!("{who} is not banned"))
}

pub fn in_force(world: &World) -> Vec<Ban> {
    let memory = world.once_a_server::<Memory>();
    let mut bans = read(world).unwrap_or_else(|fault| {
        log::warn!("{fault}. The entries that can be read still hold");
        [salvage(world), memory.last_read.borrow().clone()].concat()
    });
    bans.extend(memory.unsaved.borrow().iter().cloned());
    bans.retain(Ban::is_current);
    bans
}

pub fn admit(world: &World, address: &str) -> Result<(), String> {
    in_force(world).iter().find(|ban| ban.names(host_of(address))).map_or(Ok(()), |ban| Err(ban.notice()))
}

/// A Steam id is known only once its player has entered. Others may also share an address that has just been banned.
pub fn enforce(player: Player) {
    if !player.is_bot() && !player.is_host() {
        let names =
            [SteamId::of(player).map(|id| id.to_string()), Some(host_of(&player.address()).to_owned())];
        let ban =
            in_force(player.world()).into_iter().find(|ban| names.iter().flatten().any(|who| ban.names(who)));
        ban.inspect(|ban| player.kick(&ban.notice()));
    }
}
