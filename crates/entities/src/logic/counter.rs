use sdk::{Edict, Entity, Keys, Master, Targets, Use, UseKind, link_entity};

const USUAL_COUNT: u32 = 2;
/// The activator is told how many uses are left only from here down.
const COUNTDOWN: u32 = 3;

/// Fires its targets once, when it has been fired enough times.
#[derive(Keys)]
struct Counter {
    #[key(flatten)]
    targets: Targets,
    #[key(flatten)]
    master: Master,
    /// How many times it must be fired. Only the last of them needs the master.
    #[key(default = 2)]
    count: u32,
    /// Does not count down in the activator's console.
    #[flag(1)]
    no_message: bool,
}

link_entity!(trigger_counter => Counter);

impl Entity for Counter {
    fn spawn(&mut self, _: Edict) {
        if self.count == 0 {
            self.count = USUAL_COUNT;
        }
    }

    fn used(&mut self, me: Edict, usage: Use) {
        let Some(left) = self.count.checked_sub(1) else { return };
        self.count = left;
        if left == 0 {
            if self.master.allows(me, usage.activator) {
                self.targets.fire(me, usage.activator, UseKind::Toggle);
            }
        } else if left <= COUNTDOWN
            && !self.no_message
            && let Some(player) = crate::activating_player(me, usage)
        {
            player.print(&format!("{left} more to go."));
        }
    }
}
