//! A value that changes over the course of a sequence.

use glam::Vec3;

use crate::Result;
use crate::script::Statement;

struct Key {
    time: f32,
    value: Vec3,
    /// Whether the value comes here from the key before at a steady speed, as a planted foot must.
    straight: bool,
}

/// Passes smoothly through its keys without overshooting them.
pub struct Curve(Vec<Key>);

impl Curve {
    /// Reads the arguments after the first: one value, or keys written `time:value` or `time>value`.
    /// None at all means 1.
    pub fn read(statement: &Statement) -> Result<Self> {
        let mut keys: Vec<Key> = Vec::new();
        for text in statement.arguments.iter().skip(1) {
            let (time, value) = text.split_once([':', '>']).unwrap_or(("0", text));
            let key = Key {
                time: statement.parse(time)?,
                value: statement.parse(value)?,
                straight: text.contains('>'),
            };
            if !(0.0..=1.0).contains(&key.time) || keys.last().is_some_and(|last| last.time >= key.time) {
                return Err(
                    statement.error(format!("key `{text}` is out of order; times must rise from 0 to 1"))
                );
            }
            keys.push(key);
        }
        if keys.is_empty() {
            keys.push(Key { time: 0.0, value: Vec3::ONE, straight: false });
        }
        Ok(Self(keys))
    }

    /// The value at `time`. In a loop, a curve keyed at both 0 and 1 runs through the join without pausing.
    pub fn at(&self, time: f32, looping: bool) -> Vec3 {
        let keys = &self.0;
        let next = keys.partition_point(|key| key.time <= time);
        if next == 0 || next == keys.len() {
            return keys[next.saturating_sub(1)].value;
        }
        let (from, to) = (&keys[next - 1], &keys[next]);
        let span = to.time - from.time;
        let t = (time - from.time) / span;
        if to.straight {
            return from.value.lerp(to.value, t);
        }
        let [leaving, arriving] = [next - 1, next].map(|key| self.tangent(key, looping) * span);
        from.value.lerp(to.value, t * t * (3.0 - 2.0 * t))
            + (leaving * (1.0 - t) - arriving * t) * t * (1.0 - t)
    }

    /// The harmonic mean of the slopes on either side, which is flat at a peak.
    fn tangent(&self, key: usize, looping: bool) -> Vec3 {
        let (keys, last) = (&self.0, self.0.len() - 1);
        let slope = |to: usize| (keys[to].value - keys[to - 1].value) / (keys[to].time - keys[to - 1].time);
        let (before, after) = if key > 0 && key < last {
            (slope(key), slope(key + 1))
        } else if looping && keys[0].time == 0.0 && keys[last].time == 1.0 {
            (slope(last), slope(1))
        } else {
            return Vec3::ZERO;
        };
        let product = before * after;
        Vec3::select(product.cmpgt(Vec3::ZERO), 2.0 * product / (before + after), Vec3::ZERO)
    }
}
