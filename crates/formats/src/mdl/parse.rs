//! Reads and validates a [`Model`].

use super::record::{Budget, Record, index, span, table};
use super::{
    Attachment, Bone, Controller, Error, Event, HEADER_LEN, Hitbox, LARGEST_FILE, MAX_BONES, Model, Sequence,
    animation,
};

const MAX_CONTROLLERS: usize = 8;
const EVENT_LEN: usize = 76;
const LOOPING: i32 = 1;
const CONTROLLER_WRAPS: i32 = 0x8000;

/// Checks the signature, the version and the size.
pub(super) fn header(file: &[u8]) -> Result<Record<'_>, Error> {
    match file.first_chunk() {
        Some(b"IDST") => {}
        Some(b"IDSQ") => return Err(Error::SequenceGroup),
        _ => return Err(Error::NotAModel),
    }
    let header = Record(file.get(..HEADER_LEN).ok_or(Error::OutOfBounds("header"))?);
    match header.int(4) {
        10 if file.len() > LARGEST_FILE => Err(Error::TooLarge),
        10 => Ok(header),
        version => Err(Error::Version(version)),
    }
}

/// Checks what can be told of an `IDSQ` file without its model.
pub fn check_group_header(file: &[u8]) -> Result<(), Error> {
    const GROUP_HEADER_LEN: usize = 76;
    if !file.starts_with(b"IDSQ") {
        return Err(Error::Invalid("a sequence group must begin with IDSQ".into()));
    }
    let header = Record(file.get(..GROUP_HEADER_LEN).ok_or(Error::OutOfBounds("header"))?);
    match header.int(4) {
        10 if file.len() > LARGEST_FILE => Err(Error::TooLarge),
        10 if header.int(72) as usize > file.len() => Err(Error::OutOfBounds("end")),
        10 => Ok(()),
        version => Err(Error::Version(version)),
    }
}

impl Model {
    /// How many bytes [`Model::parse`] needs, given the first [`HEADER_LEN`].
    ///
    /// That many can be read from an engine's `studiohdr_t` pointer. The header's own `length` cannot:
    /// engines drop the pixels, which come last, once they have uploaded them.
    pub fn resident_len(header_bytes: &[u8]) -> Result<usize, Error> {
        let header = header(header_bytes)?;
        let (length, textures, pixels) = (header.int(72), header.int(180), header.int(188));
        let has_pixels = textures > 0 && pixels >= HEADER_LEN as i32;
        usize::try_from(if has_pixels { length.min(pixels) } else { length })
            .ok()
            .filter(|&len| len >= HEADER_LEN)
            .ok_or_else(|| Error::Invalid(format!("its header gives its length as {length}")))
    }

    /// Parses a `.mdl` file, or an engine's copy of one.
    pub fn parse(file: &[u8]) -> Result<Self, Error> {
        let header = header(file)?;
        if header.int(140) == 0 && header.int(180) > 0 {
            return Err(Error::TexturesOnly);
        }
        let resident = file.get(..Self::resident_len(file)?).ok_or(Error::OutOfBounds("end"))?;
        let controllers = controllers(resident, header)?;
        let bones = bones(resident, header, controllers.len())?;
        let hitboxes = table(resident, "hitboxes", span(header, 156), 32)?.map(|hitbox| {
            let bone = index(hitbox.int(0), bones.len(), "a hitbox", "bone")?;
            Ok(Hitbox { bone, group: hitbox.int(4), mins: hitbox.vector(8), maxs: hitbox.vector(20) })
        });
        let attachments = table(resident, "attachments", span(header, 212), 88)?.map(|attachment| {
            let bone = index(attachment.int(36), bones.len(), "an attachment", "bone")?;
            Ok(Attachment { bone, origin: attachment.vector(40) })
        });
        let group_files: Vec<_> = table(resident, "sequence groups", span(header, 172), 104)?
            .map(|group| group.text(32, 64).replace('\\', "/"))
            .collect();
        let mut groups = vec![Vec::new(); group_files.len().max(1)];
        groups[0] = resident.to_vec();
        let mut budget = Budget::for_file(resident);
        let sequences = table(resident, "sequences", span(header, 164), 176)?
            .map(|record| sequence(resident, record, groups.len(), &mut budget));
        let model = Self {
            name: header.text(8, 64),
            flags: header.int(136),
            eye_position: header.vector(76),
            hull: (header.vector(88), header.vector(100)),
            clip_box: (header.vector(112), header.vector(124)),
            external_textures: header.int(180) == 0,
            hitboxes: hitboxes.collect::<Result<_, Error>>()?,
            attachments: attachments.collect::<Result<_, Error>>()?,
            sequences: sequences.collect::<Result<_, Error>>()?,
            controllers,
            bones,
            groups,
            group_files,
        };
        model.check_group(0, resident)?;
        Ok(model)
    }

    /// Supplies the `IDSQ` file that holds the frames of the sequences in `group` (1 or more).
    pub fn load_group(&mut self, group: usize, file: &[u8]) -> Result<(), Error> {
        check_group_header(file)?;
        if !(1..self.groups.len()).contains(&group) {
            return Err(Error::Invalid(format!("the model has no sequence group {group}")));
        }
        self.check_group(group, file)?;
        self.groups[group] = file.to_vec();
        Ok(())
    }

    fn check_group(&self, group: usize, file: &[u8]) -> Result<(), Error> {
        let mut budget = Budget::for_file(file);
        self.sequences
            .iter()
            .filter(|sequence| sequence.group == group)
            .try_for_each(|sequence| animation::check(file, sequence, self.bones.len(), &mut budget))
    }
}

fn controllers(file: &[u8], header: Record) -> Result<Vec<Controller>, Error> {
    let records = table(file, "controllers", span(header, 148), 24)?;
    if records.len() > MAX_CONTROLLERS {
        return Err(Error::Invalid(format!("{} controllers; the limit is {MAX_CONTROLLERS}", records.len())));
    }
    let controller = |record: Record| Controller {
        channel: record.int(20).clamp(0, 4) as usize,
        start: record.float(8),
        end: record.float(12),
        wraps: record.int(4) & CONTROLLER_WRAPS != 0,
    };
    Ok(records.map(controller).collect())
}

fn bones(file: &[u8], header: Record, controllers: usize) -> Result<Vec<Bone>, Error> {
    let records = table(file, "bones", span(header, 140), 112)?;
    if !(1..=MAX_BONES).contains(&records.len()) {
        return Err(Error::Invalid(format!("{} bones; there must be 1 to {MAX_BONES}", records.len())));
    }
    let bone = |(number, record): (usize, Record)| {
        let parent = match record.int(32) {
            -1 => None,
            parent => Some(index(parent, number, &format!("bone {number}"), "earlier bone")?),
        };
        Ok(Bone {
            name: record.text(0, 32),
            parent,
            controllers: std::array::from_fn(|axis| {
                u8::try_from(record.int(40 + 4 * axis)).ok().filter(|&n| usize::from(n) < controllers)
            }),
            rest: std::array::from_fn(|axis| record.float(64 + 4 * axis)),
            scale: std::array::from_fn(|axis| record.float(88 + 4 * axis)),
        })
    };
    records.enumerate().map(bone).collect()
}

fn sequence(file: &[u8], record: Record, groups: usize, budget: &mut Budget) -> Result<Sequence, Error> {
    let name = record.text(0, 32);
    let owner = format!("sequence {name:?}");
    let events = table(file, "events", span(record, 48), EVENT_LEN)?;
    budget.spend(events.len() * EVENT_LEN)?;
    let (frames, blends) = (record.int(56), record.int(120));
    if frames < 0 || !(1..=16).contains(&blends) {
        return Err(Error::Invalid(format!("{owner} has {frames} frames and {blends} blends")));
    }
    Ok(Sequence {
        fps: record.float(32),
        frames: frames.max(1) as usize,
        looping: record.int(36) & LOOPING != 0,
        activity: record.int(40),
        linear_movement: record.vector(76),
        mins: record.vector(96),
        maxs: record.vector(108),
        blends: blends as usize,
        blend_ranges: [0, 4].map(|axis| (record.float(136 + axis), record.float(144 + axis))),
        events: events
            .map(|event| Event { frame: event.int(0), event: event.int(4), options: event.text(12, 64) })
            .collect(),
        group: index(record.int(156), groups, &owner, "sequence group")?,
        tracks: usize::try_from(record.int(124)).map_err(|_| Error::OutOfBounds("animations"))?,
        motion: (record.int(72) as usize, (record.int(68) & 0b111) as u8),
        name,
    })
}
