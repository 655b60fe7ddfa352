//! The engine's traces meet the pose that a client draws.

use formats::mdl::Model;
use glam::Affine3A;
use scene::{Angles, Buttons, Vec3};
use sdk::studio::{PoseFields, Rig};

#[test]
fn a_strafing_player_is_hit_where_the_networked_fields_put_them() {
    let mut scene = crate::range();
    let ada = scene.join_team("GR");
    let rig = Rig::new(Model::parse(content::file("models/mt/gr.mdl").unwrap()).unwrap());
    scene.teleport(ada, [0.0, 0.0, 37.0]);
    scene.look(ada, Angles::new(25.0, 40.0));
    scene.hold(ada, Buttons::MOVE_LEFT);
    scene.wait_ms(300);
    for _ in 0..8 {
        scene.wait_ms(70);
        let entity = scene.player(ada).entity;
        let vars = entity.vars;
        assert!(vars.gaitsequence != 0 && vars.blending[1] > 200, "the legs are not turned");
        let fields = PoseFields {
            sequence: vars.sequence as usize,
            frame: vars.frame,
            animtime: vars.animtime,
            framerate: vars.framerate,
            gaitsequence: vars.gaitsequence as usize,
            gait_phase: vars.fuser1,
            blending: vars.blending,
            ..PoseFields::default()
        };
        let placement = Affine3A::from_translation(entity.origin())
            * Affine3A::from_rotation_z(vars.angles[1].to_radians());
        let bones = rig.pose(&fields, scene.time(), placement);
        for (name, outwards) in
            [("Bip01 Head", Vec3::Z), ("Bip01 L Thigh", Vec3::Y), ("Bip01 R Thigh", -Vec3::Y)]
        {
            let bone = rig.model().find_bone(name).unwrap();
            let hitbox = rig.model().hitboxes().iter().find(|hitbox| hitbox.bone == bone).unwrap();
            let (centre, to_face) =
                (hitbox.mins.midpoint(hitbox.maxs), (hitbox.maxs - hitbox.mins) / 2.0 * outwards);
            let [from, face, to] =
                [2.0, 1.0, 0.0].map(|out| bones[bone].transform_point3(centre + to_face * out));
            let hit = scene.act(|host| host.trace_line(from, to, None)).flatten().expect(name);
            assert_eq!((hit.entity, hit.hit_group), (entity.id, hitbox.group), "{name}");
            // Engines grow a player's hitboxes by up to a unit.
            assert!(hit.point.distance(face) < 1.0, "{name} is hit at {}, not {face}", hit.point);
        }
    }
}
