//! The planted bomb: it beeps, can be defused, and otherwise explodes.

use entities::zones::{self, MapParameters, Zone};
use game::Team;
use game::messages::{BarTime, BombState};
use sdk::weapon::{Action, ActionKind, Spec, WeaponId};
use sdk::{
    Angles, Buttons, Channel, Damage, DamageKind, Edict, Effect, Entity, Flags, Handle, Keys, MoveType,
    Pickup, Player, RenderMode, Shake, Vec3, World, link_entity,
};

use crate::referee::Referee;
use crate::{journal, notice, sounds};

const THINK_SECONDS: f32 = 0.05;
/// How far from a defuser's middle it can be.
pub(crate) const REACH: f32 = 72.0;
const FIREBALL: &str = "sprites/zerogxplode.spr";
const SLOWEST_BEEP_SECONDS: f32 = 1.4;
const FASTEST_BEEP_SECONDS: f32 = 0.15;
/// Gunfire's chips are this too, so the light takes no model slot of its own.
const LIGHT: &str = "sprites/mt/speck.spr";
const LIGHT_COLOR: Vec3 = Vec3::new(255.0, 24.0, 16.0);
const LIGHT_SCALE: f32 = 0.6;
/// The share of the time between beeps for which it is lit.
const LIT_SHARE: f32 = 0.4;
/// Counter-Strike's blast reaches this many times the map's `bombradius`.
const REACH_PER_RADIUS: f32 = 3.5;

sdk::cvars! {
    /// Seconds from planting the bomb until it explodes.
    server static FUSE: f32 = ("mp_c4timer", "40");
    /// Seconds for which the use key must be held to defuse the bomb.
    server static DEFUSING: f32 = ("mp_defusetime", "7");
}

/// What a mode is told of the bomb.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum BombEvent {
    /// With the planted bomb's entity.
    Planted(Handle),
    Defused,
    Exploded,
}

/// A bomb that a player has planted.
#[derive(Default, Keys)]
#[editor(hidden)]
pub(crate) struct Planted {
    /// Who planted it, and what.
    planter: Option<(Handle, WeaponId)>,
    site: Option<Handle>,
    planted_at: f32,
    explodes_at: f32,
    next_beep: f32,
    is_defused: bool,
    /// Who is at it, and when they will be done.
    defuser: Option<(Handle, f32)>,
}

link_entity!(planted_c4 => Planted);

/// One blink of a planted bomb's light, by which defenders find it.
#[derive(Default, Keys)]
#[editor(hidden)]
struct Blink {
    seconds: f32,
}

link_entity!(mt_bomblight => Blink);

impl Entity for Blink {
    fn precache(world: &World) {
        world.precache_model(LIGHT);
    }

    fn spawn(&mut self, me: Edict) {
        me.set_model(LIGHT);
        // Light that is added cannot be seen on sunlit sand.
        me.set_render_mode(RenderMode::Masked);
        me.set_render_color(LIGHT_COLOR);
        me.set_render_amount(255.0);
        me.set_scale(LIGHT_SCALE);
        me.think_in(self.seconds);
    }

    fn think(&mut self, me: Edict) {
        me.remove();
    }
}

/// Whether a weapon is one that is planted.
pub fn is_bomb(spec: &Spec) -> bool {
    spec.tuning.contains_key("plant_ms")
}

/// Whether a player has a bomb, in hand or not.
pub fn is_carried_by(player: Player) -> bool {
    player.carries(is_bomb)
}

/// The player who carries a bomb, or else one that lies on the ground unplanted.
pub fn whereabouts(world: &World) -> Option<Edict<'_>> {
    let holds_one =
        |pickup: &mut Pickup, _: Edict| pickup.weapon().is_some_and(|it| is_bomb(&world.arsenal()[it.id()]));
    let carrier = world.players().find(|&player| is_carried_by(player)).map(|player| *player);
    carrier.or_else(|| world.of_class("weaponbox").find(|lying| lying.try_with(holds_one) == Some(true)))
}

/// How much longer a planted bomb can be left before it is too late to start defusing.
pub fn seconds_to_spare(bomb: Edict) -> f32 {
    let fuse = bomb.try_with(|bomb: &mut Planted, me| bomb.explodes_at - me.world().time());
    fuse.unwrap_or(0.0) - DEFUSING.get(bomb.world())
}

/// What a player's HUD may know. Everyone hears a planted bomb, but only attackers know of it before.
pub(crate) fn state_for(player: Player) -> BombState {
    let world = player.world();
    let lying = |bomb: Edict| {
        let [x, y, _] = bomb.origin().to_array().map(|along| along as i16);
        BombState { is_located: true, x, y, ..BombState::default() }
    };
    let ticking = |bomb: Edict| {
        let explodes_at =
            bomb.try_with(|bomb: &mut Planted, _| if bomb.is_defused { 0.0 } else { bomb.explodes_at })?;
        Some(BombState { explodes_at, ..lying(bomb) })
    };
    let unplanted = || {
        let bomb = (Team::of(player) == Some(Team::Bl)).then(|| whereabouts(world))??;
        let carried = |it: Player| BombState { carrier: it.handle().index() as u8, ..BombState::default() };
        Some(bomb.as_player().map_or_else(|| lying(bomb), carried))
    };
    world.of_class("planted_c4").find_map(ticking).or_else(unplanted).unwrap_or_default()
}

/// Gives a player the bomb.
pub fn hand_to(player: Player) {
    if player.give("weapon_c4") {
        journal::triggered(player, "Spawned_With_The_Bomb");
    }
}

/// Tells a carrier's bomb whether it is in a site, ahead of its being drawn.
pub(crate) fn find_site(player: Player) {
    if is_carried_by(player) {
        let at_site = Zone::BombSite.around(player).is_some();
        player.change_inventory(|inventory| inventory.set_at_site(at_site));
    }
}

pub(crate) fn weapon_acted(player: Player, action: &Action) {
    let (world, spec) = (player.world(), &player.world().arsenal()[action.weapon]);
    let Some(plant_ms) = spec.tuning.get("plant_ms") else { return };
    show_progress(player, if action.kind == ActionKind::Prime { plant_ms / 1000.0 } else { 0.0 });
    if action.kind != ActionKind::Place {
        return;
    }
    let bomb = Planted {
        planter: Some((player.handle(), action.weapon)),
        site: Zone::BombSite.around(player).map(Edict::handle),
        planted_at: world.time(),
        explodes_at: world.time() + FUSE.get(world),
        ..Planted::default()
    };
    match world.create(bomb, player.origin().with_z(player.bounds().0.z + 2.0)) {
        Ok(bomb) => {
            bomb.set_model(&spec.models.world);
            bomb.set_size(Vec3::ZERO, Vec3::ZERO);
            bomb.set_angles(Angles::new(0.0, player.view().yaw));
            bomb.set_move_type(MoveType::Toss);
            bomb.set_team(player.team());
            journal::triggered(player, "Planted_The_Bomb");
            notice::proclaim(world, "#Round_Planted");
            announce(world, BombEvent::Planted(bomb.handle()));
        }
        Err(cause) => sdk::log::warn!("{} could not plant the bomb: {cause}", *player),
    }
}

fn show_progress(player: Player, seconds: f32) {
    player.send(&BarTime { seconds: seconds.round() as i16 });
}

fn announce(world: &World, event: BombEvent) {
    Referee::tell(world, move |contest, world| contest.bomb_event(world, event));
}

fn is_defusing(player: Player, bomb: Edict) -> bool {
    player.is_alive()
        && player.team() != bomb.team()
        && player.buttons() & (Buttons::USE | Buttons::ATTACK | Buttons::ATTACK2) == Buttons::USE
        && player.flags().contains(Flags::ON_GROUND)
        && player.origin().distance(bomb.origin()) < REACH
        && bomb
            .world()
            .trace(player.eyes(), bomb.origin() + Vec3::Z * 4.0, sdk::Hull::Point, sdk::Obstacles::Scenery)
            .hit
            .is_none()
}

impl Planted {
    /// Follows whoever is defusing, and says whether they are done.
    fn attend(&mut self, me: Edict) -> bool {
        let (world, now) = (me.world(), me.world().time());
        let working =
            self.defuser.take().and_then(|(who, done_at)| Some((world.get(who)?.as_player()?, done_at)));
        match working {
            Some((player, _)) if !is_defusing(player, me) => show_progress(player, 0.0),
            Some((player, done_at)) if done_at <= now.min(self.explodes_at) => {
                show_progress(player, 0.0);
                journal::triggered(player, "Defused_The_Bomb");
                return true;
            }
            Some((player, done_at)) => self.defuser = Some((player.handle(), done_at)),
            None => {
                if let Some(player) = world.players().find(|&player| is_defusing(player, me)) {
                    self.defuser = Some((player.handle(), now + DEFUSING.get(world)));
                    show_progress(player, DEFUSING.get(world));
                    journal::triggered(player, "Begin_Bomb_Defuse_Without_Kit");
                    sounds::play(me, Channel::Item, "bomb_click");
                }
            }
        }
        false
    }

    fn explode(&self, me: Edict, planter: Handle, weapon: WeaponId) {
        let (world, at) = (me.world(), me.origin() + Vec3::Z * 16.0);
        let radius = MapParameters::of(world).bomb_radius() * REACH_PER_RADIUS;
        sounds::play(me, Channel::Auto, "bomb_blast");
        if let Some(sprite) = &world.precache_model(FIREBALL) {
            world.show(Effect::Explosion {
                at: at + Vec3::Z * 96.0,
                sprite,
                scale: 8.0,
                frame_rate: 12.0,
                silent: true,
            });
        }
        world.burst("embers", at, Vec3::Z);
        for player in world.players() {
            let nearness = (1.0 - player.origin().distance(at) / (2.0 * radius).max(1.0)).max(0.1);
            player.shake(Shake { amplitude: 16.0 * nearness, frequency: 100.0, seconds: 2.0 });
        }
        // It is nobody's kill, and spares no team.
        let mut damage = Damage::new(
            world.arsenal()[weapon].tuning.get("damage").copied().unwrap_or(0.0),
            DamageKind::Blast,
        );
        damage.weapon = Some(weapon);
        announce(world, BombEvent::Exploded);
        world.blast(at, radius, damage);
        if let Some(site) = self.site.and_then(|site| world.get(site)) {
            zones::fire_targets(site, Some(planter));
        }
    }
}

impl Entity for Planted {
    fn precache(world: &World) {
        world.precache_model(FIREBALL);
    }

    fn spawn(&mut self, me: Edict) {
        me.think_in(0.0);
    }

    fn think(&mut self, me: Edict) {
        let (Some((planter, weapon)), now) = (self.planter, me.world().time()) else { return me.remove() };
        if self.attend(me) {
            self.is_defused = true;
            return announce(me.world(), BombEvent::Defused);
        }
        if now >= self.explodes_at {
            self.explode(me, planter, weapon);
            return me.remove();
        }
        if now >= self.next_beep {
            let left = (self.explodes_at - now) / (self.explodes_at - self.planted_at);
            self.next_beep = now + (SLOWEST_BEEP_SECONDS * left).max(FASTEST_BEEP_SECONDS);
            sounds::play(me, Channel::Voice, "bomb_beep");
            // With no edict to spare, it only beeps.
            let blink = Blink { seconds: (self.next_beep - now) * LIT_SHARE };
            _ = me.world().create(blink, me.origin() + Vec3::Z * 7.0);
        }
        me.think_in(THINK_SECONDS);
    }

    fn removed(&mut self, me: Edict) {
        if let Some(player) = self.defuser.and_then(|(who, _)| me.world().get(who)?.as_player()) {
            show_progress(player, 0.0);
        }
    }
}
