//! What every call from an engine passes through: stack alignment, the panic catcher and the console.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::fmt;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

pub(crate) use edge::aligned;
use log::Level;

/// A fault that repeats is printed this many times, then at every power of ten.
const REPEATS_SHOWN: u32 = 3;
const FAULTS_REMEMBERED: usize = 1024;

/// One side of the game, as the logger and the panic hook see it.
pub(crate) trait Side {
    fn boundary(&self) -> &Boundary;
    /// Whether lines of [`Level::Debug`] are worth making.
    fn wants_detail(&self) -> bool {
        true
    }
    /// Writes one finished line, which ends in a newline.
    fn emit(&self, level: Level, line: &str);
}

#[derive(Default)]
pub(crate) struct Boundary {
    /// How many exports are running.
    depth: Cell<u32>,
    panic_site: Cell<Option<String>>,
    /// How often each warning and error has come up on this map.
    faults: RefCell<BTreeMap<String, u32>>,
    /// How many warnings and errors have been printed, and the last.
    pub latest_fault: RefCell<(u32, String)>,
    /// The lines so far, while someone listens for them.
    pub overheard: RefCell<Option<Vec<String>>>,
}

impl Boundary {
    pub fn forget_faults(&self) {
        self.faults.take();
    }

    pub fn is_entered(&self) -> bool {
        self.depth.get() > 0
    }

    pub fn is_outermost(&self) -> bool {
        self.depth.get() == 1
    }
}

/// Runs an export's body. After a panic the engine gets the default answer.
#[inline]
pub(crate) fn export<R: Default>(side: &impl Side, name: &str, body: impl FnOnce() -> R) -> R {
    let depth = &side.boundary().depth;
    depth.set(depth.get() + 1);
    let result = guard(side, || name, body);
    depth.set(depth.get() - 1);
    result.unwrap_or_default()
}

/// Runs a modder's code. If it panics, reports that under the name that `culprit` gives.
#[inline]
pub(crate) fn guard<R, D: fmt::Display>(
    side: &impl Side,
    culprit: impl FnOnce() -> D,
    body: impl FnOnce() -> R,
) -> Option<R> {
    let result = panic::catch_unwind(AssertUnwindSafe(body)).ok();
    if result.is_none() {
        report_panic(side, &culprit());
    }
    result
}

#[cold]
fn report_panic(side: &dyn Side, culprit: &dyn fmt::Display) {
    let cause = side.boundary().panic_site.take().unwrap_or_else(|| "no message".to_owned());
    write_line(side, Level::Error, format!("panic in {culprit}: {cause}"));
}

fn write_line(side: &dyn Side, level: Level, text: String) {
    if level <= Level::Info {
        side.boundary().overheard.borrow_mut().iter_mut().for_each(|lines| lines.push(text.clone()));
    }
    let mut repeats = 1;
    if level <= Level::Warn {
        let mut faults = side.boundary().faults.borrow_mut();
        if faults.len() >= FAULTS_REMEMBERED {
            faults.retain(|_, count| *count > REPEATS_SHOWN);
            faults.pop_first();
        }
        repeats =
            *faults.entry(text.clone()).and_modify(|count| *count = count.saturating_add(1)).or_insert(1);
    }
    let suffix = match repeats {
        ..=REPEATS_SHOWN => String::new(),
        _ if 10_u32.pow(repeats.ilog10()) == repeats => format!(" ({repeats} times)"),
        _ => return,
    };
    if level <= Level::Warn {
        side.boundary().latest_fault.replace_with(|&mut (count, _)| (count.wrapping_add(1), text.clone()));
    }
    let prefix = match level {
        Level::Error => "error: ",
        Level::Warn => "warning: ",
        _ => "",
    };
    side.emit(level, &crate::text::one_line(&format!("{prefix}{text}{suffix}")));
}

/// Calls `action` with the side whose export is running on this thread, if one is.
fn with_running_side(action: impl Fn(&dyn Side)) -> bool {
    let if_running = |side: &dyn Side| side.boundary().is_entered().then(|| action(side));
    crate::server::with_current(|world| if_running(world))
        .flatten()
        .or_else(|| crate::client::with_current(|client| if_running(client)).flatten())
        .is_some()
}

struct ConsoleLogger;

impl log::Log for ConsoleLogger {
    fn enabled(&self, metadata: &log::Metadata) -> bool {
        metadata.level() <= Level::Debug
    }

    fn log(&self, record: &log::Record) {
        with_running_side(|side| {
            if record.level() <= Level::Info || side.wants_detail() {
                write_line(side, record.level(), record.args().to_string());
            }
        });
    }

    fn flush(&self) {}
}

/// Routes `log` and panics to the engine's console. Panics outside an export are left alone.
pub(crate) fn install() {
    static INSTALLED: Once = Once::new();
    INSTALLED.call_once(|| {
        if log::set_logger(&ConsoleLogger).is_ok() {
            log::set_max_level(log::LevelFilter::Debug);
        }
        let elsewhere = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            let message = panic.payload_as_str().unwrap_or("no message");
            let place = panic.location().map(|at| format!(" ({}:{})", at.file(), at.line()));
            let site = format!("{message}{}", place.unwrap_or_default());
            if !with_running_side(|side| side.boundary().panic_site.set(Some(site.clone()))) {
                elsewhere(panic);
            }
        }));
    });
}
