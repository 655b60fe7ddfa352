//! Writes 16-bit mono WAV files.

pub fn write(samples: &[f32], rate: u32, looping: bool) -> Vec<u8> {
    const PCM_MONO: [u8; 4] = [1, 0, 1, 0];
    const TWO_BYTES_OF_16_BITS: [u8; 4] = [2, 0, 16, 0];
    let format = [PCM_MONO, rate.to_le_bytes(), (rate * 2).to_le_bytes(), TWO_BYTES_OF_16_BITS];
    let data: Vec<u8> = samples.iter().flat_map(|sample| ((sample * 32767.0) as i16).to_le_bytes()).collect();
    let mut form = [b"WAVE".to_vec(), chunk(b"fmt ", format.as_flattened()), chunk(b"data", &data)].concat();
    if looping {
        // Engines go back to a file's first cue point when they reach its end.
        let (one, start) = (1u32.to_le_bytes(), [0; 4]);
        form.extend(chunk(b"cue ", [one, one, start, *b"data", start, start, start].as_flattened()));
    }
    chunk(b"RIFF", &form)
}

fn chunk(name: &[u8; 4], contents: &[u8]) -> Vec<u8> {
    [name, &(contents.len() as u32).to_le_bytes(), contents].concat()
}
