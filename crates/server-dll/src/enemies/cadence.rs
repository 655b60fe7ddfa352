/// Behaviours are updated this often.
const UPDATE_SECONDS: f32 = 0.02;

/// Spaces shots evenly, though they can leave only at updates.
#[derive(Default)]
pub struct Cadence {
    due: f32,
}

impl Cadence {
    pub fn is_due(&self, now: f32) -> bool {
        now >= self.due
    }

    pub fn note_shot(&mut self, now: f32, cycle: f32) {
        self.due = self.due.max(now - UPDATE_SECONDS) + cycle;
    }
}
