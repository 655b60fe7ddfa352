//! The layout of each of the engine's messages in protocol 48.

use Part::{Bytes, Counted, Read, Text};

use crate::wire::Wire;
use crate::{Fault, Session};

/// A stretch of a message.
pub(crate) enum Part {
    Bytes(u32),
    Text,
    /// A length of this many bits, and that many bytes.
    Counted(u32),
    Read(fn(&mut Session, &mut Wire) -> Result<(), Fault>),
}

impl Part {
    pub fn read(&self, session: &mut Session, wire: &mut Wire) -> Result<(), Fault> {
        match *self {
            Bytes(count) => wire.skip(count),
            Text => wire.text().map(drop),
            Counted(bits) => wire.read(bits).and_then(|count| wire.skip(count)),
            Read(read) => read(session, wire),
        }
    }
}

/// The name and parts of message `number`. Number 0 is never sent.
pub(crate) fn layout(number: u32) -> Option<&'static (&'static str, &'static [Part])> {
    LAYOUTS.get((number as usize).checked_sub(1)?)
}

const LAYOUTS: [(&str, &[Part]); 59] = [
    ("svc_nop", &[]),
    ("svc_disconnect", &[Text]),
    ("svc_event", &[Read(Session::events)]),
    ("svc_version", &[Read(Session::version)]),
    ("svc_setview", &[Bytes(2)]),
    ("svc_sound", &[Read(sound)]),
    ("svc_time", &[Read(Session::time)]),
    ("svc_print", &[Text]),
    ("svc_stufftext", &[Text]),
    ("svc_setangle", &[Bytes(6)]),
    ("svc_serverinfo", &[Read(Session::version), Bytes(24), Read(Session::new_map)]),
    ("svc_lightstyle", &[Bytes(1), Text]),
    ("svc_updateuserinfo", &[Bytes(5), Text, Bytes(16)]),
    ("svc_deltadescription", &[Read(|session, wire| session.tables.describe(wire))]),
    ("svc_clientdata", &[Read(Session::client_data)]),
    ("svc_stopsound", &[Bytes(2)]),
    ("svc_pings", &[Read(pings)]),
    ("svc_particle", &[Bytes(11)]),
    ("svc_damage", &[]),
    ("svc_spawnstatic", &[Bytes(16), Read(|_, wire| skip_unless_zero(wire, 8, 5))]),
    ("svc_event_reliable", &[Read(Session::reliable_event)]),
    ("svc_spawnbaseline", &[Read(|session, wire| session.baselines.read(wire, &mut session.tables))]),
    ("svc_temp_entity", &[Read(temporary_effect)]),
    ("svc_setpause", &[Bytes(1)]),
    ("svc_signonnum", &[Bytes(1)]),
    ("svc_centerprint", &[Text]),
    ("svc_killedmonster", &[]),
    ("svc_foundsecret", &[]),
    ("svc_spawnstaticsound", &[Bytes(14)]),
    ("svc_intermission", &[]),
    ("svc_finale", &[Text]),
    ("svc_cdtrack", &[Bytes(2)]),
    ("svc_restore", &[Text, Read(|_, wire| (0..wire.read(8)?).try_for_each(|_| wire.text().map(drop)))]),
    ("svc_cutscene", &[Text]),
    ("svc_weaponanim", &[Bytes(2)]),
    ("svc_decalname", &[Bytes(1), Text]),
    ("svc_roomtype", &[Bytes(2)]),
    ("svc_addangle", &[Bytes(2)]),
    ("svc_newusermsg", &[Read(Session::register_message)]),
    ("svc_packetentities", &[Read(Session::all_entities)]),
    ("svc_deltapacketentities", &[Read(Session::changed_entities)]),
    ("svc_choke", &[]),
    ("svc_resourcelist", &[Read(resources)]),
    ("svc_newmovevars", &[Bytes(97), Text]),
    ("svc_resourcerequest", &[Bytes(8)]),
    ("svc_customization", &[Bytes(2), Text, Bytes(6), Read(|_, wire| checksum_if_custom(wire, 8))]),
    ("svc_crosshairangle", &[Bytes(2)]),
    ("svc_soundfade", &[Bytes(4)]),
    ("svc_filetxferfailed", &[Text]),
    ("svc_hltv", &[Read(Session::relay)]),
    ("svc_director", &[Counted(8)]),
    ("svc_voiceinit", &[Text, Bytes(1)]),
    ("svc_voicedata", &[Bytes(1), Counted(16)]),
    ("svc_sendextrainfo", &[Text, Bytes(1)]),
    ("svc_timescale", &[Bytes(4)]),
    ("svc_resourcelocation", &[Text]),
    ("svc_sendcvarvalue", &[Text]),
    ("svc_sendcvarvalue2", &[Bytes(4), Text]),
    ("svc_exec", &[Read(|_, wire| skip_unless_zero(wire, 8, 1))]),
];

/// A number of `bits` bits, which is followed by `bytes` bytes unless it is zero.
fn skip_unless_zero(wire: &mut Wire, bits: u32, bytes: u32) -> Result<(), Fault> {
    if wire.read(bits)? == 0 { Ok(()) } else { wire.skip(bytes) }
}

/// A resource's flags. A player's own file, such as a logo, is then named by its checksum.
fn checksum_if_custom(wire: &mut Wire, flag_bits: u32) -> Result<(), Fault> {
    const CUSTOM: u32 = 4;
    if wire.read(flag_bits)? & CUSTOM == 0 { Ok(()) } else { wire.skip(16) }
}

fn pings(_: &mut Session, wire: &mut Wire) -> Result<(), Fault> {
    while wire.optional(24)?.is_some() {}
    Ok(())
}

fn sound(_: &mut Session, wire: &mut Wire) -> Result<(), Fault> {
    let flags = wire.read(9)?;
    let [volume, attenuation, large_index, pitch] = [0, 1, 2, 3].map(|bit| flags >> bit & 1);
    // The channel and the entity lie between these.
    wire.skip(volume + attenuation + 1 + large_index)?;
    wire.read(14)?;
    for _ in 0..wire.read(3)?.count_ones() {
        let (whole, fraction) = (wire.read(1)?, wire.read(1)?);
        wire.read((whole | fraction) + 12 * whole + 3 * fraction)?;
    }
    wire.skip(pitch)
}

fn resources(_: &mut Session, wire: &mut Wire) -> Result<(), Fault> {
    for _ in 0..wire.read(12)? {
        let _kind_path_index_and_size = (wire.read(4)?, wire.text()?, wire.read(12)?, wire.read(24)?);
        checksum_if_custom(wire, 3)?;
        skip_unless_zero(wire, 1, 32)?;
    }
    // Which of them a client must prove unchanged, each by a step from the last or by its index.
    if wire.flag()? {
        while wire.flag()? {
            let bits = if wire.flag()? { 5 } else { 10 };
            wire.read(bits)?;
        }
    }
    Ok(())
}

fn temporary_effect(_: &mut Session, wire: &mut Wire) -> Result<(), Fault> {
    const MAP_DECAL: u32 = 13;
    const TEXT: u32 = 29;
    const TYPED_TEXT: u32 = 2;
    /// The sizes of effects 0 to 31, and of 99 to 127. Those with 0 do not exist, or are the two above.
    const LOW: [u8; 32] = [
        24, 20, 6, 11, 6, 10, 12, 17, 16, 6, 6, 6, 8, 0, 9, 19, 0, 10, 16, 24, 24, 24, 10, 11, 16, 19, 0, 12,
        16, 0, 19, 17,
    ];
    const HIGH: [u8; 29] = [
        2, 10, 14, 12, 14, 9, 5, 17, 13, 24, 9, 17, 7, 10, 19, 19, 12, 7, 7, 9, 16, 18, 6, 10, 13, 7, 1, 18,
        15,
    ];
    match wire.read(8)? {
        MAP_DECAL => wire.skip(8).and_then(|()| skip_unless_zero(wire, 16, 2)),
        TEXT => {
            wire.skip(5)?;
            let rest = if wire.read(8)? == TYPED_TEXT { 16 } else { 14 };
            wire.skip(rest)?;
            wire.text().map(drop)
        }
        number => {
            let size = LOW.get(number as usize).or_else(|| HIGH.get((number as usize).checked_sub(99)?));
            let size = size.filter(|&&size| size > 0).ok_or(Fault::NoSuch { what: "effect", number })?;
            wire.skip((*size).into())
        }
    }
}
