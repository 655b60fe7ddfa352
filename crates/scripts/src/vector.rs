//! Numbers and vectors, as scripts have them. A whole number will do wherever a fraction would.

use rhai::{Dynamic, Engine};
use sdk::Vec3;

use crate::sandbox::Outcome;

pub fn number(value: &Dynamic) -> Outcome<f32> {
    let number = value.as_float().or_else(|_| value.as_int().map(|whole| whole as f64));
    let number = number.map_err(|kind| format!("a number is needed here, and this is a {kind}"))? as f32;
    if number.is_finite() { Ok(number) } else { Err(format!("{value} is not a usable number").into()) }
}

/// Unless some part is beyond `limit`, or no number at all.
pub fn within(vector: Vec3, limit: f32, what: &str) -> Outcome<Vec3> {
    let fits = vector.is_finite() && vector.abs().max_element() <= limit;
    if fits {
        Ok(vector)
    } else {
        Err(format!("{what} cannot be {vector}; keep each part within {limit}").into())
    }
}

pub fn register(engine: &mut Engine) {
    engine
        .register_type_with_name::<Vec3>("vector")
        .register_fn("vector", |x: Dynamic, y: Dynamic, z: Dynamic| -> Outcome<Vec3> {
            Ok(Vec3::new(number(&x)?, number(&y)?, number(&z)?))
        })
        .register_fn("+", |one: Vec3, other: Vec3| one + other)
        .register_fn("-", |one: Vec3, other: Vec3| one - other)
        .register_fn("-", |vector: Vec3| -vector)
        .register_fn("*", |vector: Vec3, by: Dynamic| number(&by).map(|by| vector * by))
        .register_fn("*", |by: Dynamic, vector: Vec3| number(&by).map(|by| vector * by))
        .register_fn("/", |vector: Vec3, by: Dynamic| number(&by).map(|by| vector / by))
        .register_fn("==", |one: Vec3, other: Vec3| one == other)
        .register_fn("!=", |one: Vec3, other: Vec3| one != other)
        .register_fn("to_string", |vector: Vec3| format!("{} {} {}", vector.x, vector.y, vector.z))
        .register_get("length", |vector: &mut Vec3| f64::from(vector.length()))
        .register_get("direction", |vector: &mut Vec3| vector.normalize_or_zero());
    for (axis, name) in ["x", "y", "z"].into_iter().enumerate() {
        engine.register_get(name, move |vector: &mut Vec3| f64::from(vector[axis]));
        engine.register_set(name, move |vector: &mut Vec3, to: Dynamic| {
            number(&to).map(|to| vector[axis] = to)
        });
    }
}
