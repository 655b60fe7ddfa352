//! Players for a game that has no bots of its own. They run about, and shoot at whoever they see.

use engine_abi::{DEAD_NO, IN_ATTACK, IN_FORWARD, IN_JUMP, usercmd_t};
use glam::{Vec2, Vec3};
use host::{ClientId, Entity, Error, Host};

const COMMAND_MSEC: u8 = 10;
const COMMANDS_PER_DECISION: u32 = 10;
const RUNNING_SPEED: f32 = 320.0;
/// A bot turns away from a wall that is this near.
const WALL_DISTANCE: f32 = 72.0;
const FIGHTING_DISTANCE: f32 = 1200.0;
/// A bot only explores for this long after each respawn, or a crowd would never leave its spawn points.
const EXPLORING_SECONDS: f64 = 6.0;

struct Bot {
    id: ClientId,
    /// Repeated until the next decision.
    command: usercmd_t,
    /// When it was last dead, or joined.
    born: f64,
}

pub struct ScriptedBots {
    bots: Vec<Bot>,
    random: fastrand::Rng,
    commands: u32,
}

impl ScriptedBots {
    pub fn new(seed: u64) -> Self {
        Self { bots: Vec::new(), random: fastrand::Rng::with_seed(seed), commands: 0 }
    }

    /// Adds the bots to a map that has just started.
    pub fn join(&mut self, host: &mut Host, count: usize) -> Result<(), Error> {
        let born = host.elapsed();
        let add = |number| {
            Ok(Bot {
                id: host.add_fake_client(&format!("Bot {number}"))?,
                command: usercmd_t::default(),
                born,
            })
        };
        self.bots = (1..=count).map(add).collect::<Result<_, Error>>()?;
        Ok(())
    }

    /// Runs one frame's command for each bot.
    pub fn play(&mut self, host: &mut Host) -> Result<(), Error> {
        if self.commands.is_multiple_of(COMMANDS_PER_DECISION) {
            let players: Vec<_> =
                self.bots.iter().map(|bot| host.entity(host.client(bot.id)?.entity)).collect();
            for (index, me) in
                players.iter().enumerate().filter_map(|(index, me)| Some((index, me.as_ref()?)))
            {
                self.bots[index].command = self.decide(host, index, me, &players)?;
            }
        }
        self.commands += 1;
        for &Bot { id, command, .. } in &self.bots {
            match host.run_command(id, usercmd_t { msec: COMMAND_MSEC, ..command }, self.random.u32(..)) {
                // The game may kick a bot.
                Ok(()) | Err(Error::Gone) => {}
                Err(error) => return Err(error),
            }
        }
        Ok(())
    }

    fn decide(
        &mut self,
        host: &mut Host,
        index: usize,
        me: &Entity,
        players: &[Option<Entity>],
    ) -> Result<usercmd_t, Error> {
        // Tapping suits every kind of gun, and is also how the dead ask to respawn.
        let tap = if self.random.bool() { IN_ATTACK } else { 0 };
        let bot = &mut self.bots[index];
        if !is_alive(me) {
            bot.born = host.elapsed();
            return Ok(usercmd_t { buttons: tap as u16, ..Default::default() });
        }
        let (yaw, is_exploring) = (bot.command.viewangles[1], host.elapsed() < bot.born + EXPLORING_SECONDS);
        let target = if is_exploring { None } else { nearest_in_sight(host, me, players)? };
        let (angles, buttons) = match target {
            Some(way) => {
                let pitch = -way.z.atan2(way.truncate().length()).to_degrees();
                ([pitch, way.truncate().to_angle().to_degrees() + self.random.f32() * 4.0 - 2.0, 0.0], tap)
            }
            None => ([0.0, self.roam(host, me, yaw)?, 0.0], if self.random.u8(..) < 8 { IN_JUMP } else { 0 }),
        };
        let buttons = (buttons | IN_FORWARD) as u16;
        Ok(usercmd_t { viewangles: angles, forwardmove: RUNNING_SPEED, buttons, ..Default::default() })
    }

    /// Keeps to `yaw` until something is in the way.
    fn roam(&mut self, host: &mut Host, me: &Entity, yaw: f32) -> Result<f32, Error> {
        let ahead = me.origin() + (Vec2::from_angle(yaw.to_radians()) * WALL_DISTANCE).extend(0.0);
        let is_slow = me.velocity().length() < RUNNING_SPEED / 4.0;
        let is_blocked = is_slow || host.trace_line(me.origin(), ahead, Some(me.id))?.is_some();
        Ok(if is_blocked { self.random.f32() * 360.0 } else { yaw })
    }
}

fn is_alive(player: &Entity) -> bool {
    player.vars.health > 0.0 && player.vars.deadflag == DEAD_NO
}

/// The way from a bot's eyes to the nearest other that it can see.
fn nearest_in_sight(host: &mut Host, me: &Entity, players: &[Option<Entity>]) -> Result<Option<Vec3>, Error> {
    let eye = me.origin() + Vec3::from(me.vars.view_ofs);
    let mut nearest: Option<Vec3> = None;
    for other in players.iter().flatten().filter(|other| other.id != me.id && is_alive(other)) {
        let way = other.origin() - eye;
        if way.length() < nearest.map_or(FIGHTING_DISTANCE, Vec3::length)
            && host.trace_line(eye, other.origin(), Some(me.id))?.is_none_or(|hit| hit.entity == other.id)
        {
            nearest = Some(way);
        }
    }
    Ok(nearest)
}
