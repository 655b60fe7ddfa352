//! What the game needs of a model in each of its parts. `docs/art.md` says the same for an artist.

use std::collections::BTreeSet;

use crate::mdl::{FLASH_EVENTS, Model};

pub const SPINE: &str = "Bip01 Spine";
pub(crate) const HAND: &str = "Bip01 R Hand";
const GAITS: [&str; 7] = ["idle1", "walk", "run", "crouch_idle", "crouchrun", "jump", "treadwater"];
const POSES: [&str; 5] = ["ak47", "onehanded", "knife", "grenade", "c4"];
const DEATHS: [&str; 4] = ["death1", "death2", "death3", "crouch_die"];
const FLINCHES: [&str; 2] = ["head_flinch", "gut_flinch"];
const HIT_GROUPS: [&str; 7] = ["head", "chest", "stomach", "left arm", "right arm", "left leg", "right leg"];
/// The network names a sequence in eight bits.
const MOST_SEQUENCES: usize = 256;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    Player,
    View,
    Held,
    World,
}

/// Each is a cause with its remedy.
#[derive(Debug, Default)]
pub struct Findings {
    /// It cannot play its part.
    pub errors: Vec<String>,
    /// It can, with something missing.
    pub warnings: Vec<String>,
}

impl Role {
    pub const ALL: [(Self, &str); 4] =
        [(Self::Player, "player"), (Self::View, "view"), (Self::Held, "held"), (Self::World, "world")];

    /// By Half-Life's habits: the start of its file's name, or for a player, its sequences.
    pub fn guess(name: &str, model: &Model) -> Option<Self> {
        // An enemy may aim too, but with its own weapon alone.
        let aims = ["ref_aim_onehanded", "ref_aim_c4"].iter().any(|name| model.find_sequence(name).is_some());
        match name.to_ascii_lowercase().get(..2) {
            Some("v_") => Some(Self::View),
            Some("p_") => Some(Self::Held),
            Some("w_") => Some(Self::World),
            _ => aims.then_some(Self::Player),
        }
    }

    pub fn check(self, model: &Model) -> Findings {
        let mut findings = Findings::default();
        match self {
            Self::Player => player(model, &mut findings),
            Self::View => view(model, &mut findings),
            Self::Held if model.find_bone(HAND).is_none() => {
                findings.errors.push(format!(
                    "it has no bone {HAND:?}, by which a player would hold it; bind it to one"
                ));
            }
            Self::Held | Self::World => {}
        }
        if model.sequences().len() > MOST_SEQUENCES {
            findings.warnings.push(format!("only its first {MOST_SEQUENCES} sequences can be played"));
        }
        findings
    }
}

fn lacking(model: &Model, names: impl IntoIterator<Item = impl AsRef<str>>) -> Option<String> {
    let lacked = names.into_iter().filter(|name| model.find_sequence(name.as_ref()).is_none());
    Some(Vec::from_iter(lacked.map(|name| name.as_ref().to_owned())).join(", "))
        .filter(|names| !names.is_empty())
}

fn player(model: &Model, Findings { errors, warnings }: &mut Findings) {
    let bones =
        [(SPINE, "where the legs' sequence ends and the arms' begins"), (HAND, "which holds the weapon")];
    let lacked = bones.into_iter().filter(|(bone, _)| model.find_bone(bone).is_none());
    errors.extend(lacked.map(|(bone, job)| format!("it has no bone {bone:?}, {job}; rename that bone")));

    let both = |verb: &'static str| {
        POSES
            .into_iter()
            .flat_map(move |pose| ["ref", "crouch"].map(|stance| format!("{stance}_{verb}_{pose}")))
    };
    let needed = GAITS.into_iter().chain(DEATHS).map(String::from).chain(both("aim"));
    errors.extend(
        lacking(model, needed).map(|names| format!("it lacks the sequences {names}; add or rename them")),
    );
    let reloads = both("reload").take(4);
    let wished = both("shoot").chain(reloads).chain(FLINCHES.map(String::from));
    warnings.extend(lacking(model, wished).map(|names| format!("it goes on aiming in place of {names}")));
    if let Some(first) = model
        .sequences()
        .first()
        .filter(|it| GAITS.iter().chain(&FLINCHES).any(|name| it.name.eq_ignore_ascii_case(name)))
    {
        errors.push(format!(
            "its first sequence is {}, but 0 stands for none; put a `dummy` before it",
            first.name
        ));
    }
    let aims = model.sequences().iter().filter(|it| it.name.to_ascii_lowercase().starts_with("ref_aim_"));
    if let Some(aim) = aims.into_iter().find(|it| ![2, 9].contains(&it.blends)) {
        warnings.push(format!(
            "{} does not follow the aim, with its {} blends; give it 2 or 9",
            aim.name, aim.blends
        ));
    }

    let groups = BTreeSet::from_iter(model.hitboxes().iter().map(|hitbox| hitbox.group));
    let unhit = Vec::from_iter(
        (1..)
            .zip(HIT_GROUPS)
            .filter(|(group, _)| !groups.contains(group))
            .map(|(group, name)| format!("{group} ({name})")),
    );
    if groups.is_empty() {
        errors.push("it has no hitboxes, so no bullet would hit it; add some".into());
    } else if !unhit.is_empty() {
        warnings.push(format!("no hitbox is in the groups {}", unhit.join(", ")));
    }
}

fn view(model: &Model, Findings { warnings, .. }: &mut Findings) {
    let flashes =
        model.sequences().iter().flat_map(|it| &it.events).any(|it| FLASH_EVENTS.contains(&it.event));
    let shoots = model
        .sequences()
        .iter()
        .any(|it| ["shoot", "fire"].iter().any(|verb| it.name.to_ascii_lowercase().contains(verb)));
    if (flashes || shoots) && model.attachments().is_empty() {
        warnings.push(
            "it has no attachment 0, so its flash and shells come from a guess; put one at the muzzle".into(),
        );
    }
    if shoots && !flashes {
        warnings.push("no sequence has event 5001, so it has no muzzle flash".into());
    }
}
