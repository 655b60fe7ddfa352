//! User messages: registering, writing and addressing them.

use std::cell::{Cell, RefCell};

use engine_abi::*;
use glam::Vec3;

use super::{Edict, Engine};
use crate::collision::Reach;
use crate::outgoing::{Message, Outgoing};

/// The buffer that any message is written into.
const BUFFER_SIZE: usize = 512;

pub(crate) struct Registration {
    pub name: String,
    /// `None` if it varies.
    pub size: Option<usize>,
}

struct Draft {
    audience: i32,
    id: i32,
    origin: Vec3,
    /// The index of the entity that it is for.
    target: Option<usize>,
    data: Vec<u8>,
}

#[derive(Default)]
pub(crate) struct Messages {
    /// The first has the id `FIRST_USER_MESSAGE`.
    pub registered: RefCell<Vec<Registration>>,
    /// How many of them can be sent yet.
    announced: Cell<usize>,
    draft: RefCell<Option<Draft>>,
}

impl Messages {
    pub fn announce_new(&self) {
        self.announced.set(self.registered.borrow().len());
    }
}

impl Engine {
    /// The message's id, or 0 if it is refused.
    pub fn register_message(&self, name: &str, size: i32) -> i32 {
        let mut registered = self.messages.registered.borrow_mut();
        let index = registered.iter().position(|known| known.name == name).unwrap_or(registered.len());
        let id = FIRST_USER_MESSAGE + index as i32;
        let refusal = if name.len() >= MAX_USER_MSG_NAME {
            format!("the name \"{name}\" is longer than 11 characters")
        } else if size > MAX_USER_MSG_DATA as i32 {
            format!("{name} has {size} bytes, and the limit is {MAX_USER_MSG_DATA}")
        } else if id >= MAX_USER_MESSAGES as i32 {
            format!("there is no id left for {name}")
        } else {
            if index == registered.len() {
                registered.push(Registration { name: name.into(), size: usize::try_from(size).ok() });
            }
            return id;
        };
        self.fatal("RegUserMsg", refusal);
        0
    }

    pub fn begin_message(&self, audience: i32, id: i32, origin: Vec3, target: Option<&Edict>) {
        let draft = Draft {
            audience,
            id,
            origin,
            target: target.map(|ent| self.edicts.index(ent)),
            data: Vec::new(),
        };
        let is_for_one = matches!(audience, MSG_ONE | MSG_ONE_UNRELIABLE);
        let cause = match self.messages.draft.replace(Some(draft)) {
            Some(open) => format!("message {id} was begun before message {} was ended", open.id),
            None if !(1..MAX_USER_MESSAGES as i32).contains(&id) => {
                format!("{id} is not a message id; was it registered?")
            }
            None if !(MSG_BROADCAST..=MSG_SPEC).contains(&audience) => {
                format!("{audience} is not a destination")
            }
            None if is_for_one && target.and_then(|ent| self.slot_of(ent)).is_none() => {
                format!("message {id} is for one player, but names none")
            }
            None if !is_for_one && target.is_some() => {
                format!("message {id} is for many players, but names an entity")
            }
            None => return,
        };
        self.fatal("MessageBegin", cause);
    }

    pub fn write_message(&self, bytes: &[u8]) {
        match &mut *self.messages.draft.borrow_mut() {
            Some(draft) => draft.data.extend_from_slice(bytes),
            None => self.fatal("Write", "no message has been begun"),
        }
    }

    pub fn end_message(&self) {
        let Some(draft) = self.messages.draft.take() else {
            return self.fatal("MessageEnd", "no message has been begun");
        };
        let Some(name) = self.check_message(&draft) else { return };
        let reliable = matches!(draft.audience, MSG_ONE | MSG_ALL | MSG_INIT | MSG_PVS_R | MSG_PAS_R);
        let message = Outgoing::Message(Message { id: draft.id as u8, name, data: draft.data, reliable });
        if draft.audience == MSG_INIT {
            return self.level.signon.borrow_mut().push(message);
        }
        for slot in self.clients.in_use().filter(|slot| slot.has_connection()) {
            let reaches = |reach| self.reaches(draft.origin, self.player(slot).origin().get(), reach);
            let is_addressed = match draft.audience {
                MSG_ONE | MSG_ONE_UNRELIABLE => draft.target == Some(slot.index + 1),
                MSG_ALL => true,
                _ if slot.stage.get() != super::Stage::InGame => false,
                MSG_PVS | MSG_PVS_R => reaches(Reach::Sight),
                MSG_PAS | MSG_PAS_R => reaches(Reach::Hearing),
                // The rest are for HLTV proxies.
                audience => audience == MSG_BROADCAST,
            };
            if is_addressed {
                slot.send(message.clone());
            }
        }
    }

    /// The message's name if it can be sent. One for a bot is checked too, since a person would get the same.
    fn check_message(&self, draft: &Draft) -> Option<String> {
        let registered = self.messages.registered.borrow();
        let (id, length) = (draft.id, draft.data.len());
        let Ok(index) = usize::try_from(id - FIRST_USER_MESSAGE) else {
            if length > BUFFER_SIZE {
                self.fatal(
                    "MessageEnd",
                    format!("message {id} has {length} bytes, and the limit is {BUFFER_SIZE}"),
                );
            }
            return Some(String::new());
        };
        let Some(Registration { name, size }) = registered.get(index) else {
            self.fault("MessageEnd", format!("message {id} is dropped, as it was never registered"));
            return None;
        };
        if index >= self.messages.announced.get() && draft.audience != MSG_INIT {
            self.warn(format!(
                "the message {name} was dropped, as it was sent in the frame that registered it"
            ));
            return None;
        }
        if length > MAX_USER_MSG_DATA {
            self.fatal(
                "MessageEnd",
                format!("{name} has {length} bytes, and the limit is {MAX_USER_MSG_DATA}"),
            );
        } else if let Some(size) = size.filter(|&size| size != length) {
            self.fatal("MessageEnd", format!("{name} has {length} bytes, but was registered with {size}"));
        }
        (!self.is_stopped()).then(|| name.clone())
    }
}
