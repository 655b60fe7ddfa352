use sdk::{Edict, Entity, Keys, Use, link_entity};

/// When fired, gives the entity that it targets a new target. Of several with that name, only the first.
#[derive(Keys)]
#[editor(target)]
struct ChangeTarget {
    /// The name that the entity fires from then on. One that names nothing silences it.
    #[key(name = "m_iszNewTarget")]
    new_target: String,
}

link_entity!(trigger_changetarget => ChangeTarget);

impl Entity for ChangeTarget {
    fn used(&mut self, me: Edict, _: Use) {
        if let Some(changed) = me.world().named(&me.target()).next() {
            changed.set_target(&self.new_target);
        }
    }
}
