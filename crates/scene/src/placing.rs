//! Adding entities to the map, as a mapper would.

use sdk::Vec3;
use sdk::keys::FromKey;

use crate::{Scene, brush};

#[track_caller]
fn pairs(keys: &str) -> Vec<(&str, &str)> {
    let given = keys.split(';').map(str::trim).filter(|pair| !pair.is_empty());
    let Some(pairs) = given.map(|pair| pair.split_once('=')).collect() else {
        panic!("write keys as \"name=value; name=value\", not {keys:?}")
    };
    pairs
}

impl Scene {
    /// Adds a point entity to the map. Its keys are written as `"targetname=lamp; angles=0 90 0"`.
    #[track_caller]
    pub fn point(self, classname: &str, origin: impl Into<Vec3>, keys: &str) -> Self {
        self.place(classname, ("origin", &origin.into().to_key()), keys)
    }

    /// Adds a brush entity to the map: a box between two corners, `[x, y, z, x, y, z]`. It has no faces.
    ///
    /// Its keys are as for [`point`](Self::point). An `origin` is what it turns about, and does not move it.
    #[track_caller]
    pub fn brush(self, classname: &str, [x, y, z, far_x, far_y, far_z]: [f32; 6], keys: &str) -> Self {
        let origin = pairs(keys).into_iter().find(|(key, _)| *key == "origin");
        let origin = origin.and_then(|(_, value)| Vec3::from_key(value)).unwrap_or_default();
        let (one, other) = (Vec3::new(x, y, z) - origin, Vec3::new(far_x, far_y, far_z) - origin);
        let path = format!("maps/{}.bsp", self.setup.map);
        let map = self
            .setup
            .config
            .files
            .read(&path)
            .and_then(|map| brush::add_box(&map, one.min(other), one.max(other)));
        let Some((map, number)) = map else {
            panic!("{path} is missing, damaged or too full for another brush")
        };
        self.file(&path, map).place(classname, ("model", &format!("*{number}")), keys)
    }

    #[track_caller]
    fn place(self, classname: &str, place: (&str, &str), keys: &str) -> Self {
        let all = [("classname", classname), place].into_iter().chain(pairs(keys));
        let lines: Vec<String> = all.map(|(key, value)| format!("\"{key}\" \"{value}\"")).collect();
        self.entities(&format!("{{\n{}\n}}", lines.join("\n")))
    }
}
