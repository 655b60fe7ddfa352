//! What the macros declare, and each client's own copy of it.

use std::any::{Any, TypeId};
use std::cell::{Cell, RefCell};
use std::rc::Rc;

use super::{Form, HudElement, Panel, Source, Takes};
use crate::boundary;
use crate::client::Client;

#[doc(hidden)]
pub enum Registration {
    Part { name: &'static str, layout: Source<'static>, order: i32, kind: fn() -> TypeId, create: Maker },
    Scheme(Source<'static>),
    Translation { stem: &'static str, language: &'static str, built_in: &'static str },
}

inventory::collect!(Registration);

impl Registration {
    /// In an order that is the same on every platform.
    pub(super) fn all() -> Vec<&'static Self> {
        let mut all: Vec<_> = inventory::iter::<Self>().collect();
        all.sort_by_key(|registration| match **registration {
            Self::Part { name, layout, order, .. } => (order, name, layout.path()),
            Self::Scheme(source) => (0, source.path(), ""),
            Self::Translation { stem, language, .. } => (0, stem, language),
        });
        all
    }
}

#[doc(hidden)]
#[derive(Clone, Copy)]
pub enum Maker {
    Element(fn() -> Box<dyn HudElement>),
    Panel(fn() -> Box<dyn Panel>),
}

pub(super) enum Part {
    Element(Box<dyn HudElement>),
    Panel(Box<dyn Panel>),
}

impl Part {
    fn new(maker: Maker) -> Self {
        match maker {
            Maker::Element(create) => Self::Element(create()),
            Maker::Panel(create) => Self::Panel(create()),
        }
    }

    pub(super) fn as_any(&mut self) -> &mut dyn Any {
        match self {
            Self::Element(element) => &mut **element,
            Self::Panel(panel) => &mut **panel,
        }
    }
}

pub(super) struct Slot {
    pub name: &'static str,
    pub layout: Source<'static>,
    pub order: i32,
    pub is_panel: bool,
    /// For a panel that should be open, its height among the others.
    pub wanted: Cell<Option<u64>>,
    kind: TypeId,
    create: Maker,
    /// It is made in its first call, where a panic in its `Default` costs no other part.
    is_made: Cell<bool>,
    /// Out of its cell during a call, in case the engine calls back.
    part: Cell<Option<Part>>,
    is_disabled: Cell<bool>,
    form: RefCell<Option<Rc<Form>>>,
}

impl Slot {
    pub fn all() -> Vec<Self> {
        let slot = |registration: &Registration| {
            let Registration::Part { name, layout, order, kind, create } = *registration else { return None };
            let (is_panel, kind) = (matches!(create, Maker::Panel(_)), kind());
            let (wanted, is_made, part, is_disabled, form) = Default::default();
            Some(Self {
                name,
                layout,
                order,
                is_panel,
                wanted,
                kind,
                create,
                is_made,
                part,
                is_disabled,
                form,
            })
        };
        Registration::all().into_iter().filter_map(slot).collect()
    }

    pub fn holds<T: Any>(&self) -> bool {
        self.kind == TypeId::of::<T>()
    }

    pub fn is_disabled(&self) -> bool {
        self.is_disabled.get()
    }

    pub fn form(&self) -> Option<Rc<Form>> {
        self.form.borrow().clone()
    }

    pub fn set_form(&self, form: Option<Rc<Form>>) {
        self.form.replace(form);
    }

    pub fn reset(&self) {
        self.set_form(None);
        self.wanted.take();
        self.is_disabled.take();
        self.is_made.take();
        self.part.take();
    }

    /// Lends the part to `call`. If that panics, the part is dropped and its panel closed.
    pub fn call<R>(&self, client: &Client, callback: &str, call: impl FnOnce(&mut Part) -> R) -> Option<R> {
        let mut part = if self.is_made.replace(true) { Some(self.part.take()?) } else { None };
        let call = || call(part.get_or_insert_with(|| Part::new(self.create)));
        let result = boundary::guard(client, || format!("{}'s {callback}", self.name), call);
        match result {
            Some(_) => self.part.set(part),
            None => {
                self.is_disabled.set(true);
                self.wanted.take();
            }
        }
        result
    }

    pub fn call_panel<R>(
        &self,
        client: &Client,
        callback: &str,
        call: impl FnOnce(&mut dyn Panel) -> R,
    ) -> Option<R> {
        self.call(client, callback, |part| match part {
            Part::Panel(panel) => Some(call(&mut **panel)),
            Part::Element(_) => None,
        })?
    }

    pub fn takes(&self, client: &Client) -> Takes {
        self.call_panel(client, "takes", |panel| panel.takes()).unwrap_or(Takes::Nothing)
    }
}
