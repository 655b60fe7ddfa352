//! `mindteam downloads`: what players need from a server, as `.res` lists and as a folder for a web server.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use clap::Args;
use formats::downloads;
use host::{Config, Files, Host};

use crate::engine::search_path;
use crate::engine::stand_ins::StandIns;
use crate::failure::Failure;
use crate::folder::{self, disk};
use crate::launch::map_name;
use crate::project::Project;

#[derive(Args)]
pub struct Options {
    /// The server's mindteam folder, or the installation that holds it
    game_dir: PathBuf,
    /// The maps [default: all in that folder, and all of its map cycle]
    #[arg(value_name = "MAP", value_parser = map_name)]
    maps: Vec<String>,
    /// Also copy the files into this folder, for a web server to offer as sv_downloadurl
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
}

/// What players need for one map, beyond the game itself.
struct Needs {
    /// Engines send these by themselves.
    precached: Vec<String>,
    others: Vec<String>,
    warnings: Vec<String>,
}

pub fn run(options: &Options, project: &Project) -> Result<(), Failure> {
    let home = folder::within(&options.game_dir);
    let home = home.canonicalize().map_err(Failure::io("open", &home))?;
    if !home.join("liblist.gam").is_file() {
        return Err(Failure::Fault(format!(
            "{} is no mod folder; name the one that `install` wrote",
            home.display()
        )));
    }
    let (root, name) =
        (home.parent().unwrap_or(&home), home.file_name().unwrap_or_default().to_string_lossy());
    let files = search_path(root, &name).into_iter().rev().fold(Files::default(), Files::with_folder);
    let is_the_mods =
        |folder: &PathBuf| folder.strip_prefix(root).is_ok_and(|it| it.to_string_lossy().starts_with(&*name));
    let in_mod_folder =
        search_path(root, &name).into_iter().filter(is_the_mods).fold(Files::default(), Files::with_folder);
    let stock = project.mounted();
    let is_own = |path: &String| {
        files.read(path).is_some_and(|file| stock.read(path).is_none_or(|usual| usual != file))
    };

    let (mut all, mut failed) = (BTreeSet::new(), 0);
    for map in
        if options.maps.is_empty() { maps_of(&home, &files) } else { options.maps.iter().cloned().collect() }
    {
        let path = downloads::path_for(&map);
        let handwritten = downloads::handwritten(&files.read(&path).unwrap_or_default());
        let mut needs = match needs_of(&map, files.clone().with_file(&path, handwritten.as_bytes())) {
            Ok(needs) => needs,
            Err(cause) => {
                eprintln!("error: {map}: {cause}");
                failed += 1;
                continue;
            }
        };
        needs.others.retain(is_own);
        if !needs.others.is_empty() || home.join(&path).exists() {
            disk::write(&home.join(&path), downloads::with_listed(&handwritten, &needs.others).as_bytes())?;
        }
        for listed in downloads::listed(handwritten.as_bytes()) {
            let found = if files.exists(&listed) { Ok(()) } else { Err("no such file") };
            match found.and_then(|()| downloads::check_name(&listed)) {
                Ok(()) => needs.others.push(listed),
                Err(cause) => needs.warnings.push(format!("{path} lists {listed}: {cause}")),
            }
        }
        let own = BTreeSet::from_iter(needs.precached.into_iter().chain(needs.others).filter(is_own));
        for path in &own {
            if stock.exists(path) {
                needs.warnings.push(format!(
                    "{path} differs from the game's own, which players would keep; give it another name"
                ));
            }
            needs.warnings.extend(
                downloads::check_name(path)
                    .err()
                    .map(|cause| format!("players cannot download {path}: {cause}")),
            );
        }
        needs.warnings.iter().for_each(|warning| eprintln!("warning: {map}: {warning}"));
        println!("{map}: {}", describe(&own, &files));
        // Whatever the lists name ends up on the web, so only what an engine itself would send is copied.
        let sendable = own.into_iter().filter(|path| downloads::check_name(path).is_ok());
        let (ours, borrowed): (Vec<_>, Vec<_>) = sendable.partition(|path| in_mod_folder.exists(path));
        if let Some(first) = borrowed.first().filter(|_| options.out.is_some()) {
            eprintln!(
                "warning: {map}: {} files of cstrike or valve are left out, such as {first}; move any that are yours to give",
                borrowed.len()
            );
        }
        all.extend(ours);
    }
    if let Some(out) = &options.out {
        fs::create_dir_all(out).map_err(Failure::io("create", out))?;
        all.iter()
            .try_for_each(|path| disk::write(&out.join(path), &files.read(path).unwrap_or_default()))?;
        println!("{}: {}", out.display(), describe(&all, &files));
    }
    if failed == 0 { Ok(()) } else { Err(Failure::Fault(format!("{failed} maps could not be loaded"))) }
}

fn describe(paths: &BTreeSet<String>, files: &Files) -> String {
    let bytes: usize = paths.iter().filter_map(|path| files.read(path)).map(|file| file.len()).sum();
    format!("{} files to download, {} KB", paths.len(), bytes.div_ceil(1000))
}

fn maps_of(home: &Path, files: &Files) -> BTreeSet<String> {
    let installed = fs::read_dir(home.join("maps")).into_iter().flatten().flatten().map(|entry| entry.path());
    let installed =
        installed.filter(|path| path.extension().is_some_and(|it| it.eq_ignore_ascii_case("bsp")));
    let cycle = formats::text::decode_lines(&files.read("mapcycle.txt").unwrap_or_default());
    let cycled = cycle.lines().filter_map(|line| map_name(line.split_whitespace().next()?).ok());
    let cycled = cycled.filter(|map| files.exists(&format!("maps/{map}.bsp")));
    installed.filter_map(|path| Some(path.file_stem()?.to_str()?.to_owned())).chain(cycled).collect()
}

/// Asks the game itself, by loading the map as a server would.
fn needs_of(map: &str, files: Files) -> Result<Needs, Box<dyn std::error::Error>> {
    let bsp = files.read(&format!("maps/{map}.bsp")).ok_or("there is no such map")?;
    let mut stand_ins = StandIns::default();
    stand_ins.cover(&formats::bsp::Bsp::parse(&bsp)?, &files);
    let mut host = Host::new(sdk::embed::server()?, Config::new(stand_ins.added_to(files.clone())))?;
    host.load_map(map)?;
    let console = host.console();
    let warnings = console.iter().filter_map(|line| line.strip_prefix("warning: "));
    let warnings = warnings.filter(|line| {
        line.contains("cannot download") || line.contains(" goes without ") || line.starts_with("config/")
    });
    Ok(Needs {
        precached: host.precached_files(),
        others: host.offered_files(),
        warnings: warnings.map(String::from).collect(),
    })
}
