//! Stencil lettering for signs, drawn as strokes so that it suits any size.

use glam::Vec2;

/// Strokes on a grid 4 wide and 6 high, from the top left. Each pair of digits is a point.
fn strokes(letter: char) -> Option<&'static str> {
    Some(match letter.to_ascii_uppercase() {
        ' ' => "",
        '-' => "1333",
        '>' => "0343 214325",
        '<' => "0343 210325",
        'A' => "060110304146 0444",
        'B' => "003041423303 334445360600",
        'C' => "4130100105163645",
        'D' => "00304145360600",
        'E' => "40000646 0333",
        'F' => "400006 0333",
        'G' => "41301001051636454323",
        'H' => "0006 4046 0343",
        'I' => "1030 2026 1636",
        'J' => "4045361605",
        'K' => "0006 401346 0313",
        'L' => "000646",
        'M' => "0600234046",
        'N' => "06004640",
        'O' | '0' => "103041453616050110",
        'P' => "06003041423303",
        'Q' => "103041453616050110 2446",
        'R' => "06003041423303 2346",
        'S' => "413010010213334445361605",
        'T' => "0040 2026",
        'U' => "000516364540",
        'V' => "002640",
        'W' => "0006234640",
        'X' => "0046 4006",
        'Y' => "002340 2326",
        'Z' => "00400646",
        '1' => "112026 1636",
        '2' => "0110304142050646",
        '3' => "01103041423323 334445361605",
        '4' => "36300444",
        '5' => "400002324345361605",
        '6' => "30100105163645443303",
        '7' => "004016",
        '8' => "13020110304142331304051636454433",
        '9' => "16364541301001021343",
        _ => return None,
    })
}

/// The line segments of `text` stretched over a rectangle, or the first character that has no strokes.
pub fn segments(text: &str, corner: Vec2, size: Vec2) -> Result<Vec<[Vec2; 2]>, char> {
    const ADVANCE: f32 = 6.0;
    let scale = size / Vec2::new(text.chars().count() as f32 * ADVANCE - 2.0, 6.0);
    let mut segments = Vec::new();
    for (index, letter) in text.chars().enumerate() {
        for stroke in strokes(letter).ok_or(letter)?.split(' ') {
            let point = |digits: &[u8]| {
                let on_grid = Vec2::new(f32::from(digits[0] - b'0'), f32::from(digits[1] - b'0'));
                corner + (on_grid + Vec2::X * index as f32 * ADVANCE) * scale
            };
            let points: Vec<Vec2> = stroke.as_bytes().chunks_exact(2).map(point).collect();
            segments.extend(points.windows(2).map(|pair| [pair[0], pair[1]]));
        }
    }
    Ok(segments)
}
