//! Reading the client's own files again.

use std::cell::RefCell;
use std::collections::BTreeMap;

use super::Client;
use crate::watch::{self, Mark, Poll};
use crate::{Args, CommandResult};

/// Fonts and large pictures would take too long to read four times a second.
const LARGEST_WATCHED: usize = 256 << 10;

crate::commands! {
    /// Reads every layout, scheme, translation, HUD image and shader again, with or without a server.
    client "cl_reload" => reload;
}

fn reload(client: &Client, _: &Args) -> CommandResult {
    client.reload();
    Ok(())
}

#[derive(Default)]
pub(super) struct Watch {
    files: RefCell<BTreeMap<String, Mark>>,
    poll: Poll,
}

impl Client {
    /// Reads a file that a reload reads again. One that is missing is watched too.
    pub(super) fn read_watched(&self, path: &str) -> Option<Vec<u8>> {
        let file = self.read_file(path);
        if file.as_ref().is_none_or(|file| file.len() <= LARGEST_WATCHED) {
            self.watch.files.borrow_mut().insert(path.to_owned(), Mark::of(file.as_deref()));
        }
        file
    }

    pub(super) fn reload(&self) {
        self.watch.files.take();
        self.boundary.forget_faults();
        self.ui().inspect(|ui| ui.reload());
        self.reload_screen_effects();
    }

    pub(super) fn watch_files(&self, frame_seconds: f32) {
        if self.watch.poll.is_due(frame_seconds) && watch::ON_CLIENT.get(self) {
            let files = self.watch.files.borrow().clone();
            if files.iter().any(|(path, &mark)| Mark::of(self.read_file(path).as_deref()) != mark) {
                self.reload();
            }
        }
    }
}
