//! Who comes in each wave, from `config/waves.csv`.

use std::collections::BTreeMap;
use std::rc::Rc;

use formats::sheet::{Row, Sheet};
use sdk::{Reloadable, World};

use crate::enemies;

const PATH: &str = "config/waves.csv";
const BUILT_IN: &[u8] = include_bytes!("../../../../../assets/root/config/waves.csv");
const FORMAT: u32 = 1;
const COLUMNS: [&str; 5] = ["wave", "enemy", "count", "count_per_player", "health_per_player"];

/// One row: some enemies of one kind.
struct Squad {
    recruit: Recruit,
    count: f32,
    /// What each player after the first adds: to their number, and as a share, to their health.
    count_per_player: f32,
    health_per_player: f32,
}

/// One enemy that is yet to come.
#[derive(Clone)]
pub struct Recruit {
    pub class: String,
    /// For a grunt.
    pub kind: Option<String>,
    /// What its health is multiplied by.
    pub toughness: f32,
}

pub struct Waves(Vec<Vec<Squad>>);

/// The operator's table, or if nothing in that can be used, the built-in one.
pub fn read_waves(world: &World) -> Rc<Waves> {
    world.reloadable(PATH)
}

impl Reloadable for Waves {
    fn read(world: &World, _: &str, file: Option<&[u8]>, faults: &mut Vec<String>) -> Self {
        let edited = file.and_then(|file| Self::parse(world, file, faults));
        edited.or_else(|| Self::parse(world, BUILT_IN, faults)).unwrap_or(Self(Vec::new()))
    }
}

impl Waves {
    pub fn count(&self) -> usize {
        self.0.len()
    }

    /// A wave, counted from 0, in the order of coming: one from each row in turn.
    pub fn muster(&self, wave: usize, players: usize) -> Vec<Recruit> {
        let (squads, others) =
            (self.0.get(wave).map_or(&[][..], Vec::as_slice), players.saturating_sub(1) as f32);
        let mut ranked: Vec<(usize, Recruit)> = Vec::new();
        for squad in squads {
            let recruit =
                Recruit { toughness: 1.0 + squad.health_per_player * others, ..squad.recruit.clone() };
            let count = (squad.count + squad.count_per_player * others).round() as usize;
            ranked.extend(std::iter::repeat_n(recruit, count).enumerate());
        }
        ranked.sort_by_key(|&(rank, _)| rank);
        ranked.into_iter().map(|(_, recruit)| recruit).collect()
    }

    fn parse(world: &World, file: &[u8], faults: &mut Vec<String>) -> Option<Self> {
        let sheet = Sheet::read_noting(PATH, file, &COLUMNS, FORMAT, faults)?;
        let mut report = |fault: String| faults.push(fault);
        let mut waves: BTreeMap<u16, Vec<Squad>> = BTreeMap::new();
        for (number, squad) in
            sheet.rows().filter_map(|row| row.and_then(|row| read(world, row)).map_err(&mut report).ok())
        {
            waves.entry(number).or_default().push(squad);
        }
        if waves.is_empty() {
            report(format!(
                "{PATH}: it has no wave that can be used; add a row, or delete it to play the built-in ones"
            ));
        }
        (!waves.is_empty()).then(|| Self(waves.into_values().collect()))
    }
}

fn read(world: &World, row: Row) -> Result<(u16, Squad), String> {
    let number =
        row.whole_number("wave", 1..=250)?.ok_or_else(|| row.fault("wave is empty; write its number"))?;
    let name = row.text("enemy").unwrap_or_default().to_lowercase();
    let (class, kind) = match name {
        _ if enemies::is_grunt_type(world, &name) => ("npc_grunt".to_owned(), Some(name)),
        _ if name.starts_with("npc_") && world.has_class(&name) => (name, None),
        _ => {
            let remedy = "write a type of config/grunts.csv, or a class such as npc_gunner or npc_boss";
            return Err(row.fault(&format!("enemy is {name:?}; {remedy}")));
        }
    };
    let squad = Squad {
        recruit: Recruit { class, kind, toughness: 1.0 },
        count: row.number("count", 0.0..=500.0)?.unwrap_or(1.0),
        count_per_player: row.number("count_per_player", 0.0..=100.0)?.unwrap_or(0.0),
        health_per_player: row.number("health_per_player", 0.0..=100.0)?.unwrap_or(0.0),
    };
    if squad.count < 0.5 && squad.count_per_player == 0.0 {
        return Err(row.fault("nobody would come; write a count, or remove the row"));
    }
    Ok((number, squad))
}
