use sdk::{Edict, Entity, Keys, Master, Targets, Use, UseKind, link_entity};

/// Counts up when fired, or down when told "off", and fires its targets on reaching a limit.
#[derive(Keys)]
struct Counter {
    #[key(flatten)]
    targets: Targets,
    #[key(flatten)]
    master: Master,
    /// The count as a round begins.
    #[key(name = "frags")]
    initial: i32,
    /// The count at which it fires.
    #[key(name = "health")]
    limit: i32,
    /// Fires once a round.
    #[flag(1)]
    once: bool,
    /// Goes back to the initial count when it fires.
    #[flag(2)]
    resets: bool,
    /// Fires at every count above the limit too.
    #[flag(4)]
    fires_over_limit: bool,
    count: i32,
}

link_entity!(game_counter => Counter);

impl Entity for Counter {
    fn spawn(&mut self, _: Edict) {
        self.count = self.initial;
    }

    fn used(&mut self, me: Edict, usage: Use) {
        if !self.master.allows(me, usage.activator) {
            return;
        }
        self.count = match usage.kind {
            UseKind::Off => self.count.saturating_sub(1),
            UseKind::Set(count) => count as i32,
            _ => self.count.saturating_add(1),
        };
        if self.count == self.limit || self.fires_over_limit && self.count > self.limit {
            self.targets.fire(me, usage.activator, UseKind::Toggle);
            if self.resets {
                self.count = self.initial;
            }
            if self.once {
                me.remove();
            }
        }
    }
}

/// When fired, sets the count of the game_counters that it targets.
#[derive(Keys)]
struct CounterSet {
    #[key(flatten)]
    targets: Targets,
    #[key(flatten)]
    master: Master,
    /// Their new count.
    #[key(name = "frags")]
    count: f32,
    /// Works once a round.
    #[flag(1)]
    once: bool,
}

link_entity!(game_counter_set => CounterSet);

impl Entity for CounterSet {
    fn used(&mut self, me: Edict, usage: Use) {
        if self.master.allows(me, usage.activator) {
            self.targets.fire(me, usage.activator, UseKind::Set(self.count));
            if self.once {
                me.remove();
            }
        }
    }
}
