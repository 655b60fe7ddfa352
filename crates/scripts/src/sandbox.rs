//! The interpreter, with all that a script can reach and the limits on what it can use up.

use std::cell::Cell;
use std::rc::Rc;
use std::time::{Duration, Instant};

use rhai::packages::{
    ArithmeticPackage, BasicArrayPackage, BasicIteratorPackage, BasicMapPackage, BasicMathPackage,
    BasicStringPackage, LogicPackage, MoreStringPackage, Package,
};
use rhai::{Dynamic, Engine, EvalAltResult};
use sdk::World;

use crate::deeds::Deeds;
use crate::{entity, globals, vector};

/// In one call of a script's.
pub const MOST_OPERATIONS: u32 = 20_000;
/// Copying a large value is one operation however long it takes, so slow operations are timed as well.
pub const MOST_SLOW_TIME: Duration = Duration::from_millis(100);
const SLOW_OPERATION: Duration = Duration::from_micros(30);
/// More than this is taken for the machine's doing.
const SLOWEST_OPERATION: Duration = Duration::from_millis(1);
/// With the depth of expressions, this keeps a script within the one megabyte of stack that Windows gives.
const DEEPEST_CALL: usize = 8;
const DEEPEST_EXPRESSION: usize = 32;
const LONGEST_TEXT: usize = 1024;
/// In a list or a map, with all that is nested in it.
const MOST_ITEMS: usize = 1024;
/// With the first, code could be made at run time. The others can build values whose size is not counted.
const WITHHELD: [&str; 3] = ["eval", "Fn", "curry"];

pub type Outcome<T> = Result<T, Box<EvalAltResult>>;

/// What the running call has used and asked for. Calls never nest, since deeds wait for the end of one.
#[derive(Default)]
pub struct Call {
    pub operations: Cell<u32>,
    pub slow_time: Cell<Duration>,
    pub last_operation: Cell<Option<Instant>>,
    pub deeds: Deeds,
    /// The seconds for which it wants no `update`.
    pub rest: Cell<f32>,
}

pub struct Sandbox {
    pub engine: Engine,
    pub call: Call,
}

impl Call {
    pub fn charge(&self, operations: usize) {
        self.operations.update(|used| used.saturating_add(operations as u32));
    }

    /// Counts an operation, and says whether the call may go on.
    fn step(&self) -> bool {
        let now = Instant::now();
        let taken = self.last_operation.replace(Some(now)).map(|last| now - last).unwrap_or_default();
        if taken > SLOW_OPERATION {
            self.slow_time.update(|time| time + taken.min(SLOWEST_OPERATION));
        }
        self.charge(1);
        self.operations.get() <= MOST_OPERATIONS && self.slow_time.get() <= MOST_SLOW_TIME
    }
}

impl Sandbox {
    pub fn of(world: &World) -> Rc<Self> {
        world.once_a_map(|_| Self { engine: interpreter(), call: Call::default() })
    }
}

/// For the functions that a script calls, which cannot be handed the world.
pub fn in_world<R>(action: impl FnOnce(&World, &Call) -> Outcome<R>) -> Outcome<R> {
    World::with_running(|world| action(world, &Sandbox::of(world).call)).ok_or("no server is running")?
}

/// Rhai's core package is left out, since it can sleep.
fn interpreter() -> Engine {
    let mut engine = Engine::new_raw();
    let packages = [
        ArithmeticPackage::new().as_shared_module(),
        LogicPackage::new().as_shared_module(),
        BasicMathPackage::new().as_shared_module(),
        BasicStringPackage::new().as_shared_module(),
        MoreStringPackage::new().as_shared_module(),
        BasicIteratorPackage::new().as_shared_module(),
        BasicArrayPackage::new().as_shared_module(),
        BasicMapPackage::new().as_shared_module(),
    ];
    for package in packages {
        engine.register_global_module(package);
    }
    for word in WITHHELD {
        engine.disable_symbol(word);
    }
    engine
        .set_max_call_levels(DEEPEST_CALL)
        .set_max_expr_depths(DEEPEST_EXPRESSION, DEEPEST_EXPRESSION)
        .set_max_string_size(LONGEST_TEXT)
        .set_max_array_size(MOST_ITEMS)
        .set_max_map_size(MOST_ITEMS)
        .on_progress(|_| (!in_world(|_, call| Ok(call.step())).unwrap_or(false)).then_some(Dynamic::UNIT));
    vector::register(&mut engine);
    entity::register(&mut engine);
    globals::register(&mut engine);
    engine
}
