use delta::Encoder;
use engine_abi::{MOVETYPE_FOLLOW, entity_state_t};

const ORIGIN: &str = "origin[0] origin[1] origin[2]";
const ANGLES: &str = "angles[0] angles[1] angles[2]";

/// The names of the forced fields, and of the dropped ones.
fn decide(encoder: Encoder, from: entity_state_t, to: entity_state_t, is_receiver: bool) -> [String; 2] {
    let decision = encoder.decide(&from, &to, is_receiver);
    [decision.force, decision.drop].map(|mask| {
        assert_eq!(mask >> encoder.fields().len(), 0);
        let chosen = encoder.fields().iter().zip(0..).filter(|(_, bit)| mask >> bit & 1 == 1);
        chosen.map(|(name, _)| name.to_str().unwrap()).collect::<Vec<_>>().join(" ")
    })
}

#[test]
fn only_the_receiver_goes_without_its_origin() {
    let state = entity_state_t::default();
    assert_eq!(decide(Encoder::Player, state, state, true), ["", ORIGIN]);
    assert_eq!(decide(Encoder::Player, state, state, false), ["", ""]);
}

#[test]
fn an_attached_entity_gets_its_origin_back_when_let_go() {
    let free = entity_state_t { aiment: 3, ..Default::default() };
    let attached = entity_state_t { movetype: MOVETYPE_FOLLOW, ..free };
    for encoder in [Encoder::Entity, Encoder::Player] {
        assert_eq!(decide(encoder, free, attached, false), ["", ORIGIN]);
        assert_eq!(decide(encoder, attached, free, false), [ORIGIN, ""]);
    }
}

#[test]
fn a_projectile_on_a_known_line_needs_no_position() {
    let flying = entity_state_t { starttime: 1.0, impacttime: 2.0, ..Default::default() };
    assert_eq!(decide(Encoder::Entity, flying, flying, false), ["", &format!("{ORIGIN} {ANGLES}")]);
}

#[test]
fn a_beam_sends_only_the_ends_that_its_kind_uses() {
    let beam = |rendermode, animtime| entity_state_t { rendermode, animtime, ..Default::default() };
    assert_eq!(decide(Encoder::Custom, beam(0, 1.0), beam(0x20, 2.0), false), ["", "skin sequence"]);
    assert_eq!(
        decide(Encoder::Custom, beam(1, 1.0), beam(1, 1.5), false),
        ["", &format!("{ANGLES} animtime")]
    );
    let ends = format!("{ORIGIN} {ANGLES}");
    assert_eq!(decide(Encoder::Custom, beam(2, 1.0), beam(0, 2.0), false), [&ends, "skin sequence"]);
}
