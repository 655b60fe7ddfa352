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

/// What is enforced while the file cannot be read.
#[derive(Default)]
struct LastGood(RefCell<Vec<Ban>>);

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

    pub fn length(&self) -> String {
        self.until.map_or("for ever".into(), |until| {
            format!("for {} minutes", until.saturating_sub(now()).div_ceil(60))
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
        write!(f, "{who} {:?}, {} {:?}", self.name, self.length(), self.reason)
    }
}

/// Those that have yet to end.
pub fn read(world: &World) -> Result<Vec<Ban>, String> {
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
    bans.retain(|ban| ban.until.is_none_or(|until| until > now()));
    world.once_a_server::<LastGood>().0.replace(bans.clone());
    Ok(bans)
}

pub fn write(world: &World, bans: Vec<Ban>) -> Result<(), String> {
    let text =
        toml::to_string(&File { format: FORMAT, bans: bans.clone() }).map_err(|error| error.to_string())?;
    world
        .write_file(PATH, format!("{HEADING}{text}").as_bytes())
        .map_err(|cause| format!("{PATH} cannot be saved: {cause}"))?;
    world.once_a_server::<LastGood>().0.replace(bans);
    Ok(())
}

pub fn in_force(world: &World) -> Vec<Ban> {
    read(world).unwrap_or_else(|fault| {
        log::warn!("{fault}. The bans that were last read still hold");
        world.once_a_server::<LastGood>().0.borrow().clone()
    })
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
