//! Checks a map: whether engines can load it, and what the game makes of it.

#[cfg(feature = "mind-team")]
mod modes;
mod targets;
mod trial;

use formats::bsp::Bsp;
use formats::entities::{self, Entity};
use formats::loading::{self, Family, Refusal, Server};
use formats::map_look;
use host::Files;

use super::Subject;
use super::report::Report;
use crate::engine::stand_ins::StandIns;

/// The edict limit depends on the number of player slots.
const PLAYER_SLOTS: usize = 16;
const LONGEST_NAME: usize = 32;
/// What engines show when a map names no sky.
const DEFAULT_SKY: &str = "desert";

pub fn check(&Subject { name, bytes, files, .. }: &Subject, report: &mut Report) {
    let read = || -> Result<_, Refusal> {
        let bsp = Bsp::parse(bytes)?;
        Ok((entities::parse(&bsp.entities)?, bsp))
    };
    let (entities, bsp) = match read() {
        Ok(map) => map,
        Err(cause) => return report.error(cause.to_string()),
    };
    check_name(name, report);
    let files = check_loading(bytes, &bsp, files, report);
    trial::run(name, bytes, files.clone(), report);
    #[cfg(feature = "mind-team")]
    modes::describe(&entities, report);
    targets::check(&entities, report);
    check_sky(&bsp, entities.first(), &files, report);
}

fn check_name(name: &str, report: &mut Report) {
    if crate::launch::map_name(name).is_err() {
        report.error(
            "no console command can name it; rename it without spaces, quotes, brackets or any of `;+,:%`",
        );
    }
    if name.len() > LONGEST_NAME {
        report
            .error(format!("GoldSrc finds no map whose name has more than {LONGEST_NAME} bytes; rename it"));
    }
}

/// Gives the files back with stand-ins for any missing WADs, so that what lies behind those is found too.
fn check_loading(bytes: &[u8], bsp: &Bsp, files: &Files, report: &mut Report) -> Files {
    let refusal = |family, files: &Files| {
        let server = Server::with_players(family, PLAYER_SLOTS);
        loading::check(bytes, server, |wad| Some(loading::wad_textures(&files.read(wad)?))).err()
    };
    let mut stand_ins = StandIns::default();
    stand_ins.cover(bsp, files);
    let files = stand_ins.added_to(files.clone());
    let missing: Vec<&str> = stand_ins.names().collect();
    if !missing.is_empty() {
        report.error(format!(
            "missing WADs, without which GoldSrc stops: {}; install them, or use `serve --stand-in-textures`",
            missing.join(", ")
        ));
    }
    let mut refusals = Vec::from_iter([Family::GoldSrc, Family::Xash].map(|family| refusal(family, &files)));
    refusals.dedup();
    refusals.into_iter().flatten().for_each(|cause| report.error(cause.to_string()));
    if missing.is_empty() {
        let wads =
            bsp.needed_wads().into_iter().filter_map(|wad| loading::wad_textures(&files.read(&wad)?).ok());
        let held: Vec<String> = wads.flatten().map(|texture| texture.name).collect();
        let lacking = bsp.wad_texture_names().filter(|name| !held.contains(&name.to_ascii_uppercase()));
        report.warn_of("textures that none of its WADs has", lacking.map(String::from));
    }
    files
}

fn check_sky(bsp: &Bsp, world: Option<&Entity>, files: &Files, report: &mut Report) {
    let shows_sky =
        bsp.faces.iter().filter_map(|face| bsp.texture(face)).any(|it| it.name.eq_ignore_ascii_case("sky"));
    let sky =
        world.and_then(|world| world.get("skyname")).filter(|name| !name.is_empty()).unwrap_or(DEFAULT_SKY);
    let mut missing = map_look::SIDES.to_vec();
    missing.retain(|side| !files.exists(&format!("gfx/env/{sky}{side}.tga")));
    if shows_sky && !missing.is_empty() {
        report.warn(format!("missing sky: gfx/env/{sky}{{{}}}.tga", missing.join(",")));
    }
}
