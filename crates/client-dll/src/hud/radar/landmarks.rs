//! What a map's entities say of it: where its zones are, and where players can be.

use formats::bsp::{Bsp, Model};
use formats::entities::Entity;
use game::cameras::distinct_zones;
use sdk::{Vec2, Vec3};

#[derive(Default)]
pub struct Landmarks {
    /// In the map's order, which gives them their letters.
    pub sites: Vec<Vec2>,
    pub exits: Vec<Vec2>,
}

impl Landmarks {
    pub fn find(bsp: &Bsp, entities: &[Entity]) -> Self {
        let zones = |class: &str| {
            let of_class = entities.iter().filter(|entity| entity.classname() == Some(class));
            let middles = of_class.map(|entity| bounds(bsp, entity).iter().sum::<Vec3>() / 2.0);
            Vec::from_iter(distinct_zones(middles).into_iter().map(Vec3::truncate))
        };
        let sites = Some(zones("func_bomb_target")).filter(|sites| !sites.is_empty());
        Self { sites: sites.unwrap_or_else(|| zones("info_bomb_target")), exits: zones("func_escapezone") }
    }
}

pub fn origin(entity: &Entity) -> Vec3 {
    entity.vector("origin").map(Vec3::from).filter(|origin| origin.is_finite()).unwrap_or_default()
}

pub fn brushes<'a>(bsp: &'a Bsp, entity: &Entity) -> Option<&'a Model> {
    bsp.models.get(entity.get("model")?.strip_prefix('*')?.parse::<usize>().ok()?)
}

/// Its lowest and highest corners, which are the same for a point.
pub fn bounds(bsp: &Bsp, entity: &Entity) -> [Vec3; 2] {
    let corners = brushes(bsp, entity).map_or([[0.0; 3]; 2], |model| [model.mins, model.maxs]);
    corners.map(|corner| origin(entity) + Vec3::from(corner))
}
