//! Files that can be read again while a map runs.

use std::any::Any;
use std::rc::Rc;

use super::{Player, World};
use crate::watch::{self, Mark, ReadAgain};
use crate::{Args, CommandResult, boundary};

crate::commands! {
    /// Reads the tables and scripts again, and on a listen server the host's layouts, translations and shaders. A file
    /// with a new mistake keeps its last good version.
    server "mt_reload" => reload_all;
}

fn reload_all(world: &World, _: &Args) -> CommandResult {
    world.reload()?;
    world.players().filter(|player| player.is_host()).for_each(Player::reload_client);
    Ok(())
}

/// What the server makes of one file, such as a table. [`World::reloadable`] keeps it, and `mt_reload` renews it.
///
/// ```
/// struct Greeting(String);
///
/// impl sdk::Reloadable for Greeting {
///     fn read(_: &sdk::World, path: &str, file: Option<&[u8]>, faults: &mut Vec<String>) -> Self {
///         let text = String::from_utf8_lossy(file.unwrap_or(b"Hello"));
///         if text.trim().is_empty() {
///             faults.push(format!("{path}:1: it is empty; write a greeting"));
///         }
///         Self(text.into_owned())
///     }
/// }
///
/// fn greet(player: sdk::Player) {
///     player.print(&player.world().reloadable::<Greeting>("config/greeting.txt").0);
/// }
/// ```
#[allow(unused_variables)]
pub trait Reloadable: Any {
    /// Makes the best of a file, which may be missing. Each fault is a line that starts with `path:line:`.
    ///
    /// The first reading on a map is used whatever its faults. A later one is dropped if it has a new one.
    fn read(world: &World, path: &str, file: Option<&[u8]>, faults: &mut Vec<String>) -> Self;

    /// It has taken the place of an earlier reading.
    fn adopted(self: Rc<Self>, world: &World) {}
}

#[derive(Clone)]
pub(super) struct Loaded {
    path: Rc<str>,
    value: Rc<dyn Any>,
    faults: Vec<String>,
    /// Of the file that `value` was made from, and of the last that was tried.
    in_use: Mark,
    tried: Mark,
    renew: fn(&World, usize),
}

impl World {
    /// The `T` of a file, which is read when it is first asked for on a map. Ask each time, to follow a reload.
    pub fn reloadable<T: Reloadable>(&self, path: &str) -> Rc<T> {
        let is_it = |it: &Loaded| (*it.path == *path).then(|| it.value.clone().downcast().ok())?;
        let kept = self.level.borrow().loaded.iter().find_map(is_it);
        kept.unwrap_or_else(|| {
            let (value, loaded) = self.load::<T>(path);
            loaded.faults.iter().for_each(|fault| log::warn!("{fault}"));
            // After any that it asked for, so that a reload meets those first.
            self.level.borrow_mut().loaded.push(loaded);
            value
        })
    }

    /// Reads every [`Reloadable`] again, and tells the console what came of it.
    pub fn reload(&self) -> Result<(), String> {
        if !self.is_active() {
            return Err("no map is running".into());
        }
        let count = self.level.borrow().loaded.len();
        (0..count).for_each(|index| self.renew(index));
        log::info!("Read {count} tables and scripts again");
        Ok(())
    }

    /// The paths of the [`Reloadable`]s that this map has asked for.
    pub fn reloadable_files(&self) -> Vec<String> {
        self.level.borrow().loaded.iter().map(|loaded| loaded.path.to_string()).collect()
    }

    pub(super) fn watch_files(&self) {
        if self.poll.is_due(self.frame_time()) && watch::ON_SERVER.get(self) {
            let watched =
                Vec::from_iter(self.level.borrow().loaded.iter().map(|it| (it.path.clone(), it.tried)));
            for (index, (path, tried)) in watched.into_iter().enumerate() {
                if Mark::of(self.read_file(&path).as_deref()) != tried {
                    self.renew(index);
                }
            }
        }
    }

    fn load<T: Reloadable>(&self, path: &str) -> (Rc<T>, Loaded) {
        let (file, mut faults) = (self.read_file(path), Vec::new());
        let (value, mark) =
            (Rc::new(T::read(self, path, file.as_deref(), &mut faults)), Mark::of(file.as_deref()));
        let (path, renew) = (path.into(), Self::renew_as::<T>);
        (value.clone(), Loaded { path, value, faults, in_use: mark, tried: mark, renew })
    }

    fn renew(&self, index: usize) {
        let Loaded { path, renew, .. } = self.level.borrow().loaded[index].clone();
        // Marked first, so that a reading that panics is not tried again and again.
        let tried = Mark::of(self.read_file(&path).as_deref());
        self.level.borrow_mut().loaded[index].tried = tried;
        // Someone who is mending a file must hear of a mistake however often they make it.
        self.boundary.forget_faults();
        boundary::guard(self, || format!("the reading of {path}"), || renew(self, index));
    }

    fn renew_as<T: Reloadable>(&self, index: usize) {
        let old = self.level.borrow().loaded[index].clone();
        let (path, (value, new)) = (&old.path, self.load::<T>(&old.path));
        new.faults.iter().for_each(|fault| log::warn!("{fault}"));
        // A first reading may go on to say what was done instead.
        let is_known = |fault: &String| old.faults.iter().any(|known| cause(known).starts_with(cause(fault)));
        if !new.faults.iter().all(is_known) {
            return log::warn!("{path} is not reloaded; the game goes on with what it had");
        }
        if new.in_use != old.in_use {
            log::info!("Reloaded {path}");
        }
        self.level.borrow_mut().loaded[index] = new;
        value.adopted(self);
    }
}

/// Without its place, which an edit further up would change.
fn cause(fault: &str) -> &str {
    fault.split_once(": ").map_or(fault, |(_, cause)| cause)
}

impl Player<'_> {
    /// Has their client read its own layouts, translations and shaders again.
    pub fn reload_client(self) {
        self.post(ReadAgain);
    }
}
