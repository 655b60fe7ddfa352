mod dolly;

use dolly::Dolly;
use sdk::{
    Angles, Control, Edict, Entity, Handle, Keys, MoveType, Player, RenderMode, Targets, Use, UseKind, Vec3,
    link_entity,
};

/// Cameras that start each other must not change the view on every frame.
const SHORTEST_SECONDS: f32 = 0.1;
/// How quickly it turns after its subject: the gap shrinks by e this many times a second.
const TURN_RESPONSE: f32 = 6.0;

/// Shows its view to the player who fires it, or to every living player if no player did.
///
/// It keeps its target in sight, and fires that target when the last viewer's time is up. Firing it again
/// ends the view early, as dying does.
#[derive(Keys)]
#[editor(angles)]
struct Camera {
    #[key(flatten)]
    targets: Targets,
    #[key(flatten)]
    dolly: Dolly,
    /// Seconds that each player looks through it.
    #[key(default = 10)]
    wait: f32,
    /// Starts from the player's eyes.
    #[flag(1)]
    starts_at_player: bool,
    /// Looks at the player instead of its target.
    #[flag(2)]
    follows_player: bool,
    /// The player cannot move or shoot meanwhile.
    #[flag(4)]
    freezes: bool,
    home: (Vec3, Angles),
    viewers: Vec<Viewer>,
    subject: Option<Handle>,
    moved_at: f32,
}

link_entity!(trigger_camera => Camera);

struct Viewer {
    player: Handle,
    until: f32,
}

impl Camera {
    fn add_viewer(&mut self, me: Edict, player: Player) {
        if self.viewers.is_empty() {
            self.begin_shot(me, player);
        }
        let until = me.world().time() + self.wait.max(SHORTEST_SECONDS);
        self.viewers.retain(|viewer| viewer.player != player.handle());
        self.viewers.push(Viewer { player: player.handle(), until });
        player.watch_through(me, if self.freezes { Control::Frozen } else { Control::Kept });
    }

    fn begin_shot(&mut self, me: Edict, player: Player) {
        // Clients are told only of entities that have a model. It is drawn fully transparent.
        me.set_model(&player.model());
        let target = me.target();
        let subject = if self.follows_player { Some(*player) } else { me.world().named(&target).next() };
        self.subject = subject.map(Edict::handle);
        let (origin, angles) = if self.starts_at_player { (player.eyes(), player.view()) } else { self.home };
        me.set_origin(origin);
        me.set_angles(self.aim(me).filter(|_| !self.starts_at_player).unwrap_or(angles));
        self.moved_at = me.world().time();
        self.dolly.start(me);
        me.think_in(0.0);
    }

    fn aim(&self, me: Edict) -> Option<Angles> {
        let towards = me.world().get(self.subject?)?.center() - me.origin();
        towards.try_normalize().map(Angles::towards)
    }

    fn turn(&self, me: Edict, seconds: f32) {
        let Some(goal) = self.aim(me) else { return };
        let (from, share) = (me.angles(), 1.0 - (-TURN_RESPONSE * seconds).exp());
        let ease = |from: f32, to: f32| Angles::wrap(from + Angles::wrap(to - from) * share);
        me.set_angles(Angles::new(ease(from.pitch, goal.pitch), ease(from.yaw, goal.yaw)));
    }
}

impl Entity for Camera {
    fn spawn(&mut self, me: Edict) {
        self.home = (me.origin(), me.angles());
        // Clients smooth the motion only of what has a move type.
        me.set_move_type(MoveType::Noclip);
        me.set_render_mode(RenderMode::Texture);
        me.set_render_amount(0.0);
    }

    fn used(&mut self, me: Edict, usage: Use) {
        if usage.caller == Some(me.handle()) {
            return;
        }
        let audience: Vec<Player> = match crate::activating_player(me, usage) {
            Some(player) => vec![player],
            None => me.world().players().collect(),
        };
        let is_watching = |player: &Player| player.camera() == Some(me);
        if usage.kind.applied_to(audience.iter().any(is_watching)) {
            for player in audience.iter().filter(|player| player.is_alive() && !is_watching(player)) {
                self.add_viewer(me, *player);
            }
        } else {
            let leaves =
                |viewer: &&mut Viewer| audience.iter().any(|player| player.handle() == viewer.player);
            self.viewers.iter_mut().filter(leaves).for_each(|viewer| viewer.until = 0.0);
        }
    }

    fn think(&mut self, me: Edict) {
        let (world, now) = (me.world(), me.world().time());
        let mut finished = None;
        self.viewers.retain(|viewer| {
            let player = world.get(viewer.player).and_then(Edict::as_player);
            let Some(player) = player.filter(|player| player.camera() == Some(me)) else { return false };
            if now >= viewer.until {
                player.stop_watching();
                finished = Some(viewer.player);
            }
            now < viewer.until
        });
        if !self.viewers.is_empty() {
            let seconds = (now - std::mem::replace(&mut self.moved_at, now)).max(0.0);
            self.dolly.advance(me, seconds);
            self.turn(me, seconds);
            me.think_in(0.0);
        } else if finished.is_some() {
            self.targets.fire(me, finished, UseKind::Toggle);
        }
    }
}
