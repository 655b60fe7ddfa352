//! Commands for looking at a game and, with cheats on, for staging one.

use game::Team;
use sdk::{Angles, Args, CommandResult, Player, Use, UseKind, Vec3, World};

sdk::cvars! {
    /// Allows `give` and `mt_teleport`.
    server static CHEATS: bool = ("sv_cheats", "0");
}

sdk::commands! {
    /// Lists each player's user id, name, team, state, health, place and view.
    server "mt_players" => list_players;
    /// Lists the entities whose class or name holds some text, with each one's middle, angles and health.
    server "mt_entities [TEXT]" => list_entities;
    /// Uses the entities that have a name, on behalf of the first living player.
    server "mt_fire NAME [on|off]" => fire;
    /// Shows how many of the engine's model, sound and edict slots are in use, and by what.
    server "mt_budget" => show_budgets;
    /// Moves a player. Needs `sv_cheats 1`.
    server "mt_teleport USERID X Y Z [PITCH YAW]" => teleport;
    /// Puts a new weapon in your hands. Needs `sv_cheats 1`.
    player "give CLASSNAME" => give;
}

fn require_cheats(world: &World) -> CommandResult {
    CHEATS.get(world).then_some(()).ok_or_else(|| "the server has sv_cheats 0".to_owned())
}

fn list_players(world: &World, _: &Args) -> CommandResult {
    for player in world.players() {
        let team = Team::of(player).map_or("none", Team::name);
        let state = if player.is_alive() { "alive" } else { "dead" };
        let (Vec3 { x, y, z }, Angles { pitch, yaw, .. }) = (player.origin(), player.view());
        let (id, name, health) = (player.user_id(), player.name(), player.health());
        world.print(&format!(
            "#{id} {name:?} {team} {state} {health:.0} {x:.1} {y:.1} {z:.1} {pitch:.1} {yaw:.1}"
        ));
    }
    Ok(())
}

fn list_entities(world: &World, args: &Args) -> CommandResult {
    let wanted: String = args.optional(0)?.unwrap_or_default();
    for edict in world.edicts().filter(|edict| edict.to_string().contains(&wanted)) {
        let (Vec3 { x, y, z }, Angles { pitch, yaw, roll }) = (edict.center(), edict.angles());
        let health = edict.health();
        world.print(&format!("{edict} {x:.1} {y:.1} {z:.1} {pitch:.1} {yaw:.1} {roll:.1} {health:.0}"));
    }
    Ok(())
}

fn fire(world: &World, args: &Args) -> CommandResult {
    let name: String = args.get(0)?;
    let kind = match args.optional::<String>(1)?.map(|word| word.to_lowercase()).as_deref() {
        None => UseKind::Toggle,
        Some("on") => UseKind::On,
        Some("off") => UseKind::Off,
        Some(word) => return Err(format!("{word:?} is neither on nor off")),
    };
    world.named(&name).next().ok_or_else(|| format!("no entity is called {name:?}"))?;
    let activator = world.players().find(|player| player.is_alive()).map(|player| player.handle());
    world.fire(&name, Use { activator, caller: activator, kind });
    Ok(())
}

fn show_budgets(world: &World, _: &Args) -> CommandResult {
    world.budgets().iter().for_each(|budget| world.print(&budget.to_string()));
    Ok(())
}

fn teleport(world: &World, args: &Args) -> CommandResult {
    require_cheats(world)?;
    let id: i32 = args.get(0)?;
    let player = world.players().find(|player| player.user_id() == id);
    let player = player.ok_or_else(|| format!("no player has the user id {id}"))?;
    let origin = Vec3::new(args.get(1)?, args.get(2)?, args.get(3)?);
    let view = match args.optional(4)? {
        Some(pitch) => Angles::new(pitch, args.get(5)?),
        None => player.view(),
    };
    player.teleport(origin, view);
    Ok(())
}

fn give(player: Player, args: &Args) -> CommandResult {
    require_cheats(player.world())?;
    let (classname, arsenal): (String, _) = (args.get(0)?, player.world().arsenal());
    let id = arsenal.find(&classname).ok_or_else(|| format!("there is no weapon {classname:?}"))?;
    if !player.is_alive() {
        return Err("you are not alive".to_owned());
    }
    if !player.give(&classname) {
        return Err("you can carry no more".to_owned());
    }
    player.change_inventory(|inventory| inventory.select(id));
    Ok(())
}
