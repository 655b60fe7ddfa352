//! Reduces true colour to the 256 colours that GoldSrc's pictures have.

use std::cmp::Reverse;

/// A picture as indices into a palette.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Indexed {
    /// Always 256 colours; those not needed are black.
    pub palette: Vec<[u8; 3]>,
    /// One for each pixel.
    pub indices: Vec<u8>,
}

/// Picks at most `colours` colours by median cut. Ask for 255 to keep the last index for transparency.
///
/// A picture that has no more colours than that keeps them exactly.
pub fn quantise(pixels: &[[u8; 3]], colours: usize) -> Indexed {
    let mut boxes = vec![ColourBox::new(pixels.iter().copied().zip(0..).collect())];
    while boxes.len() < colours.min(256) {
        let worst = (0..boxes.len()).min_by_key(|&index| Reverse(boxes[index].error)).unwrap_or(0);
        if boxes[worst].error == 0 {
            break;
        }
        boxes.swap_remove(worst).split_into(&mut boxes);
    }
    let mut indexed = Indexed { palette: vec![[0; 3]; 256], indices: vec![0; pixels.len()] };
    for (index, colour_box) in boxes.iter().enumerate() {
        indexed.palette[index] = colour_box.mean.map(|channel| channel.round() as u8);
        for &(_, pixel) in &colour_box.pixels {
            indexed.indices[pixel] = index as u8;
        }
    }
    indexed
}

struct ColourBox {
    /// Each colour, and where it is in the picture.
    pixels: Vec<([u8; 3], usize)>,
    mean: [f64; 3],
    widest_channel: usize,
    /// The squared error along the widest channel.
    error: u64,
}

impl ColourBox {
    fn new(pixels: Vec<([u8; 3], usize)>) -> Self {
        let values = |channel: usize| pixels.iter().map(move |(colour, _)| f64::from(colour[channel]));
        let mean = [0, 1, 2].map(|channel| values(channel).sum::<f64>() / pixels.len().max(1) as f64);
        let errors = [0, 1, 2].map(|c| values(c).map(|v| (v - mean[c]).powi(2)).sum::<f64>().ceil() as u64);
        let widest_channel = (0..3).max_by_key(|&channel| errors[channel]).unwrap_or(0);
        Self { pixels, mean, widest_channel, error: errors[widest_channel] }
    }

    fn split_into(self, boxes: &mut Vec<Self>) {
        let channel = self.widest_channel;
        let (low, high) =
            self.pixels.iter().partition(|(colour, _)| f64::from(colour[channel]) < self.mean[channel]);
        boxes.extend([Self::new(low), Self::new(high)]);
    }
}
