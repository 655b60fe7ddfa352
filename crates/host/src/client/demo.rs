//! Demos, as far as a client library takes part in them: user messages, and what it writes itself.

use std::cell::{Cell, RefCell};
use std::ffi::c_int;

use engine_abi::demo_api_t;

use super::ClientEngine;
use super::exports::call;
use super::funcs::stubs::inert;
use crate::callback::{Raw, callbacks};
use crate::outgoing::Message;
use crate::side;

/// Engines record nothing until a whole snapshot has been asked for and has come.
const LEAD_IN_MICROSECONDS: u64 = 50_000;

/// One thing in a demo.
#[derive(Clone, Debug, PartialEq)]
pub enum DemoItem {
    /// A user message from the server.
    Message(Message),
    /// What the library wrote.
    Buffer(Vec<u8>),
}

#[derive(Default)]
pub(super) struct Recorder {
    /// From when things are kept, and what has been.
    recording: RefCell<Option<(u64, Vec<DemoItem>)>>,
    pub is_playing: Cell<bool>,
}

pub(super) fn table() -> demo_api_t {
    let mut table = demo_api_t::default();
    inert!(table; IsTimeDemo);
    callbacks! { table, ClientEngine;
        fn IsRecording(engine) -> c_int { engine.recorder.recording.borrow().is_some().into() }
        fn IsPlayingback(engine) -> c_int { engine.recorder.is_playing.get().into() }
        fn WriteBuffer(engine, length: c_int, bytes: Raw<*const u8>) {
            // SAFETY: the library lends that many bytes.
            let bytes = unsafe { std::slice::from_raw_parts(bytes, length.max(0) as usize) };
            engine.add_to_demo(|| DemoItem::Buffer(bytes.to_vec()));
        }
    }
    table
}

impl ClientEngine {
    pub fn record_demo(&self) {
        self.recorder.recording.replace(Some((self.now.get() + LEAD_IN_MICROSECONDS, Vec::new())));
        self.queue_text("cmd fullupdate\n");
    }

    pub fn stop_demo(&self) -> Vec<DemoItem> {
        self.recorder.recording.take().unwrap_or_default().1
    }

    pub fn play_demo(&self, demo: &[DemoItem]) {
        let _entered = side::enter(self);
        self.recorder.is_playing.set(true);
        call!(self.pHudVidInitFunc());
        for item in demo {
            match item {
                DemoItem::Message(message) => self.call_message_hook(message),
                DemoItem::Buffer(bytes) => {
                    let mut bytes = bytes.clone();
                    call!(self.pReadDemoBuffer(bytes.len() as c_int, bytes.as_mut_ptr()));
                }
            }
        }
    }

    /// Hands the library a user message that no server sent.
    pub fn deliver(&self, name: &str, data: &[u8]) {
        let _entered = side::enter(self);
        self.call_message_hook(&Message {
            id: 0,
            name: name.to_owned(),
            data: data.to_vec(),
            reliable: true,
        });
    }

    pub(super) fn add_to_demo(&self, item: impl FnOnce() -> DemoItem) {
        if let Some((from, items)) = &mut *self.recorder.recording.borrow_mut()
            && self.now.get() >= *from
        {
            items.push(item());
        }
    }
}
