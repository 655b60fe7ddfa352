//! What the client's movement and traces collide with: only what the server has sent.

use engine_abi::*;

use super::ClientEngine;
use crate::collision::Model;
use crate::cstr;
use crate::net::Level;
use crate::playermove::player_hull;

const WORLD_MODEL: i32 = 1;

fn physent(state: &entity_state_t, model: &Model) -> physent_t {
    let is_studio = model.type_number == mod_studio;
    let is_shaped = i32::from(state.solid) != SOLID_BBOX
        || model.studio().is_some_and(|studio| studio.always_uses_hitboxes());
    let pointer_if = |wanted| if wanted && is_shaped { model.as_ptr() } else { std::ptr::null_mut() };
    macro_rules! with_same {
        ($($member:ident)*) => {
            physent_t {
                name: cstr::array(model.name.as_bytes()),
                model: pointer_if(!is_studio),
                studiomodel: pointer_if(is_studio),
                info: state.number,
                solid: state.solid.into(),
                skin: state.skin.into(),
                blending: [state.blending[0], state.blending[1]],
                classnumber: state.playerclass,
                $($member: state.$member,)*
                ..Default::default()
            }
        };
    }
    with_same!(origin angles mins maxs rendermode frame sequence controller movetype team
        iuser1 iuser2 iuser3 iuser4 fuser1 fuser2 fuser3 fuser4 vuser1 vuser2 vuser3 vuser4)
}

fn push(list: &mut [physent_t], count: &mut i32, physent: physent_t) {
    if let Some(slot) = list.get_mut(*count as usize) {
        *slot = physent;
        *count += 1;
    }
}

fn add_entity(pm: &mut playermove_t, state: &entity_state_t, model: &Model) {
    if model.type_number == mod_sprite {
        return;
    }
    let entity = physent(state, model);
    push(&mut pm.visents, &mut pm.numvisent, entity);
    let is_intangible =
        entity.solid == SOLID_TRIGGER || (entity.solid == SOLID_NOT && entity.skin >= CONTENTS_EMPTY);
    // Half-Life's corpses are one unit tall, and engines let prediction through anything that is.
    let is_corpse = state.mins[2] == 0.0 && state.maxs[2] == 1.0;
    if is_intangible || is_corpse || [state.mins, state.maxs] == [[0.0; 3]; 2] {
        return;
    }
    if entity.solid == SOLID_NOT && entity.skin == CONTENTS_LADDER {
        push(&mut pm.moveents, &mut pm.nummoveent, entity);
    } else {
        push(&mut pm.physents, &mut pm.numphysent, entity);
    }
}

impl ClientEngine {
    /// Makes the lists hold the world and `entities`, without players.
    pub(super) fn set_solid_entities(&self, level: &Level, entities: &[entity_state_t]) {
        let Some(world) = level.model(WORLD_MODEL) else { return };
        let fill = |pm: &mut playermove_t| {
            let world = physent(&entity_state_t { solid: SOLID_BSP as i16, ..Default::default() }, world);
            (pm.physents[0], pm.visents[0]) = (world, world);
            (pm.numphysent, pm.numvisent, pm.nummoveent) = (1, 1, 0);
            for state in entities
                .iter()
                .filter(|state| !level.is_player(state.number) && state.owner != self.player.get())
            {
                level.model(state.modelindex).into_iter().for_each(|model| add_entity(pm, state, model));
            }
        };
        // SAFETY: it calls nothing, and the engine keeps every level, with its models, until it is dropped.
        unsafe { self.services.playermove.edit(fill) }
    }

    /// Adds the players, where they are shown, but for the one with entity number `except`.
    pub(super) fn add_solid_players(&self, except: i32) {
        let (frames, Some(level)) = (self.frames.borrow(), self.level()) else { return };
        let players = frames.newest().into_iter().flat_map(|frame| frame.present_players());
        for state in players.filter(|state| state.number != except && i32::from(state.solid) != SOLID_NOT) {
            let Some(model) = level.model(state.modelindex) else { continue };
            let ((origin, angles), hull) = (self.shown_place(state), player_hull(state.usehull));
            let player = physent_t {
                player: state.number,
                takedamage: DAMAGE_YES as i32,
                origin: origin.into(),
                angles: angles.into(),
                mins: hull.mins.into(),
                maxs: hull.maxs.into(),
                ..physent(state, model)
            };
            // SAFETY: as above.
            unsafe { self.services.playermove.edit(|pm| push(&mut pm.physents, &mut pm.numphysent, player)) }
        }
    }

    pub(super) fn solid_count(&self) -> i32 {
        // SAFETY: it only reads.
        unsafe { self.services.playermove.edit(|pm| pm.numphysent) }
    }

    pub(super) fn truncate_solids(&self, count: i32) {
        // SAFETY: it only shortens the list.
        unsafe { self.services.playermove.edit(|pm| pm.numphysent = pm.numphysent.min(count)) }
    }

    pub(super) fn with_solid_players(&self, run: impl FnOnce()) {
        let count = self.solid_count();
        self.add_solid_players(self.player.get());
        run();
        self.truncate_solids(count);
    }
}
