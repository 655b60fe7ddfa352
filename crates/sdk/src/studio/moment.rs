//! How a command says which moment its client had on the screen. It travels in `impact_index`.

/// The field counts milliseconds from 1, and wraps. 0 asks for no lag compensation.
const PERIOD: i64 = 0x3fff;

fn milliseconds(time: f32) -> i64 {
    (f64::from(time) * 1000.0).round() as i64
}

/// The field's value for a moment of the server's time.
pub fn encode(moment: f32) -> i32 {
    1 + milliseconds(moment).rem_euclid(PERIOD) as i32
}

/// The moment nearest to `now` that `field` can stand for.
pub(crate) fn decode(field: i32, now: f32) -> Option<f32> {
    let now = milliseconds(now);
    let ahead = (i64::from(field) - 1 - now + PERIOD / 2).rem_euclid(PERIOD) - PERIOD / 2;
    (field != 0).then_some(((now + ahead) as f64 / 1000.0) as f32)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_moment_comes_back_across_the_wrap() {
        for (moment, now) in [(0.0, 1.0), (16.3, 16.5), (16.383, 16.4), (16.5, 16.3), (9000.125, 9001.0)] {
            assert!((1..=0x3fff).contains(&encode(moment)));
            assert_eq!(decode(encode(moment), now), Some(moment));
        }
        assert_eq!(decode(0, 5.0), None);
    }
}
