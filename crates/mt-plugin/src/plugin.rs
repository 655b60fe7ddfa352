//! MT's state, and the way in to it.

use std::cell::Cell;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::rc::Rc;

use crate::client::Client;
use crate::engine::Engine;
use crate::features::Features;
use crate::hooks::Hooks;

thread_local! {
    /// An `Rc`, kept raw: a thread-local with a destructor stops the library from being unloaded.
    static INSTANCE: Cell<*const Plugin> = const { Cell::new(std::ptr::null()) };
}

/// It is only ever shared, and nothing in it is borrowed across a call to the engine or the client.
#[derive(Default)]
pub struct Plugin {
    pub engine: Engine,
    pub client: Client,
    pub hooks: Hooks,
    pub features: Features,
    depth: Cell<u32>,
    has_panicked: Cell<bool>,
}

fn current() -> Option<Rc<Plugin>> {
    let plugin = Some(INSTANCE.get()).filter(|plugin| !plugin.is_null())?;
    // SAFETY: it came from `Rc::into_raw`, and that count has not been given up.
    unsafe {
        Rc::increment_strong_count(plugin);
        Some(Rc::from_raw(plugin))
    }
}

/// Runs `action` on the plugin, if this thread has one. After a panic it has none, so hooks pass their calls on.
pub fn with<R>(action: impl FnOnce(&Plugin) -> R) -> Option<R> {
    let plugin = current().filter(|plugin| !plugin.has_panicked.get())?;
    plugin.depth.set(plugin.depth.get() + 1);
    let result = catch_unwind(AssertUnwindSafe(|| action(&plugin))).inspect_err(|panic| {
        let cause = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref().copied());
        plugin.has_panicked.set(true);
        plugin.engine.warn(format!("panic, and its features are now off: {}", cause.unwrap_or("no message")));
    });
    // Printing can draw text, which comes back through the hooks.
    if plugin.depth.get() == 1 {
        plugin.engine.print_warnings();
    }
    plugin.depth.set(plugin.depth.get() - 1);
    result.ok()
}

/// The same, for a question whose answer is otherwise no.
pub fn asks(question: impl FnOnce(&Plugin) -> bool) -> bool {
    with(question).unwrap_or(false)
}

/// Makes the plugin, unless this thread has one.
pub fn start() {
    if INSTANCE.get().is_null() {
        INSTANCE.set(Rc::into_raw(Rc::default()));
    }
}

/// Whether MetaHook has loaded it, even if it has panicked since.
pub fn is_metahooks() -> bool {
    current().is_some_and(|plugin| plugin.hooks.metahook.get().is_some())
}

/// Removes every hook, and drops the plugin. It makes no call to the engine, which may have shut down.
pub fn stop() {
    let plugin = INSTANCE.replace(std::ptr::null());
    if !plugin.is_null() {
        // SAFETY: it came from `Rc::into_raw`, and is no longer in the thread-local.
        let plugin = unsafe { Rc::from_raw(plugin) };
        // There is nobody left to tell.
        let _ = catch_unwind(AssertUnwindSafe(move || plugin.hooks.remove_all()));
    }
}
