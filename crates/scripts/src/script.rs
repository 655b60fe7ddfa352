//! One file of `scripts/`: compiling it, and calling its hooks.

use std::cell::Cell;
use std::time::Duration;

use rhai::{AST, CallFnOptions, Dynamic, EvalAltResult, Scope};
use sdk::{Reloadable, World};

use crate::sandbox::{MOST_OPERATIONS, MOST_SLOW_TIME, Sandbox};

const LARGEST_FILE: usize = 64 << 10;
const FORMAT: &str = "1";
/// For all the entities that run one script, in a second of the game.
const OPERATIONS_A_SECOND: u32 = 500_000;

/// A function that a script may have.
#[derive(Clone, Copy, PartialEq)]
pub struct Hook {
    name: &'static str,
    parameters: &'static [&'static str],
}

impl Hook {
    pub const START: Self = Self { name: "start", parameters: &["me"] };
    pub const UPDATE: Self = Self { name: "update", parameters: &["me", "seconds"] };
    pub const USED: Self = Self { name: "used", parameters: &["me", "activator"] };
    pub const TOUCHED: Self = Self { name: "touched", parameters: &["me", "other"] };
    pub const DAMAGED: Self = Self { name: "damaged", parameters: &["me", "amount", "attacker"] };
    const ALL: [Self; 5] = [Self::START, Self::UPDATE, Self::USED, Self::TOUCHED, Self::DAMAGED];

    fn line_in(self, text: &str) -> usize {
        line_of_function(text, self.name)
    }

    fn signature(self) -> String {
        format!("fn {}({})", self.name, self.parameters.join(", "))
    }
}

#[derive(Default)]
pub struct Script {
    pub text: String,
    /// A file that cannot be compiled has no hooks.
    hooks: Vec<Hook>,
    program: AST,
    spent: Cell<Spent>,
}

/// In one second of the game.
#[derive(Clone, Copy, Default)]
struct Spent {
    second: u32,
    operations: u32,
    slow_time: Duration,
}

impl Spent {
    /// With the call that has just ended in that second, whose counts are cleared.
    fn and(self, second: u32, Sandbox { call, .. }: &Sandbox) -> Self {
        // A player's command has its own time, which can be behind.
        let mut spent = if second <= self.second { self } else { Self { second, ..Self::default() } };
        spent.operations += call.operations.take();
        spent.slow_time += call.slow_time.take();
        call.last_operation.take();
        spent
    }
}

fn line_of_function(text: &str, name: &str) -> usize {
    1 + text.lines().position(|line| line.contains(&format!("fn {name}"))).unwrap_or(0)
}

fn is_outside_functions(text: &str, line_index: usize) -> bool {
    let count =
        |brace: char| text.lines().take(line_index).map(|line| line.matches(brace).count()).sum::<usize>();
    count('{') == count('}')
}

/// Refuses what compiles, but cannot be what its writer meant.
fn lint(text: &str, program: &AST) -> Result<(), (usize, String)> {
    if let Some(index) = text
        .lines()
        .position(|line| line.starts_with("let "))
        .filter(|&index| is_outside_functions(text, index))
    {
        return Err((
            index + 1,
            "a `let` outside a function would be reset at each call; use `const`, or keep it in `this`"
                .into(),
        ));
    }
    for function in program.iter_functions() {
        let is_called = text.matches(&format!("{}(", function.name)).count() > 1;
        let name = function.name.to_lowercase();
        let meant =
            Hook::ALL.into_iter().find(|hook| hook.name.starts_with(&name) || name.starts_with(hook.name));
        if let Some(hook) = meant.filter(|hook| hook.name != function.name && !is_called) {
            let cause = format!("nothing calls `{}`; did you mean `{}`?", function.name, hook.signature());
            return Err((line_of_function(text, function.name), cause));
        }
    }
    Ok(())
}

/// A name may be given with its folder and its ending.
pub fn path_of(name: &str) -> String {
    let name = name.to_ascii_lowercase().replace('\\', "/");
    format!("scripts/{}.rhai", name.trim_start_matches("scripts/").trim_end_matches(".rhai"))
}

impl Reloadable for Script {
    fn read(world: &World, path: &str, file: Option<&[u8]>, faults: &mut Vec<String>) -> Self {
        let script = match file {
            _ if path.contains("..") => {
                Err(format!("{path}: a script cannot be outside the folder `scripts`"))
            }
            None => Err(format!("{path}: there is no such file; add it, or mend the key `script`")),
            Some(file) if file.len() > LARGEST_FILE => {
                Err(format!("{path}: it is larger than {LARGEST_FILE} bytes"))
            }
            Some(file) => Self::compile(world, formats::text::decode_lines(file))
                .map_err(|(line, cause)| format!("{path}:{line}: {cause}")),
        };
        script.map_err(|fault| faults.push(fault)).unwrap_or_default()
    }
}

impl Script {
    /// The error is the line and the cause.
    fn compile(world: &World, text: String) -> Result<Self, (usize, String)> {
        let format = text.lines().next().and_then(|line| line.strip_prefix("// format "));
        if let Some(other) = format.map(str::trim).filter(|&it| it != FORMAT && it.parse::<u32>().is_ok()) {
            return Err((
                1,
                format!("it is of format {other}; this version of the game reads format {FORMAT}"),
            ));
        }
        let program = Sandbox::of(world).engine.compile(&text);
        let program = program.map_err(|error| (error.1.line().unwrap_or(1), error.0.to_string()))?;
        lint(&text, &program)?;
        let mut hooks = Vec::new();
        for hook in Hook::ALL {
            let namesakes = || program.iter_functions().filter(|function| function.name == hook.name);
            if namesakes().any(|function| function.params.len() == hook.parameters.len()) {
                hooks.push(hook);
            } else if namesakes().next().is_some() {
                return Err((hook.line_in(&text), format!("write `{}`", hook.signature())));
            }
        }
        if hooks.is_empty() {
            let all = Hook::ALL.map(Hook::signature).join(", ");
            return Err((1, format!("it has no function that the game calls; write one of {all}")));
        }
        Ok(Self { text, hooks, program, spent: Cell::default() })
    }

    pub fn is_sound(&self) -> bool {
        !self.hooks.is_empty()
    }

    pub fn has(&self, hook: Hook) -> bool {
        self.hooks.contains(&hook)
    }

    /// Runs a hook, and then what it has asked for. Returns how long it is to rest.
    ///
    /// The error is the line and the cause, and then nothing is done.
    pub fn call(
        &self,
        world: &World,
        hook: Hook,
        this: &mut Dynamic,
        arguments: Vec<Dynamic>,
    ) -> Result<f32, (usize, String)> {
        let sandbox = Sandbox::of(world);
        // The statements outside any function run first, so that a hook sees their constants.
        let options = CallFnOptions::new().eval_ast(true).rewind_scope(false).bind_this_ptr(this);
        let outcome = sandbox.engine.call_fn_with_options::<Dynamic>(
            options,
            &mut Scope::new(),
            &self.program,
            hook.name,
            arguments,
        );
        let (call, line) = (&sandbox.call, || hook.line_in(&self.text));
        let (deeds, rest) = (call.deeds.take(), call.rest.take());
        let spent = self.spent.get().and(world.time() as u32, &sandbox);
        if outcome.is_ok() {
            self.spent.set(spent);
        }
        let is_slow = spent.slow_time > MOST_SLOW_TIME;
        if is_slow
            && outcome
                .as_ref()
                .err()
                .is_none_or(|error| matches!(error.unwrap_inner(), EvalAltResult::ErrorTerminated(..)))
        {
            return Err((
                line(),
                format!(
                    "its work on large lists, maps or texts takes more than {MOST_SLOW_TIME:?} in a second"
                ),
            ));
        }
        _ = outcome.map_err(|error| explained(*error, line()))?;
        if spent.operations > OPERATIONS_A_SECOND {
            return Err((
                line(),
                format!("its entities take more than {OPERATIONS_A_SECOND} operations a second"),
            ));
        }
        deeds.into_iter().for_each(|deed| deed(world));
        Ok(rest)
    }
}

/// Rhai gives no place for a limit that is passed, so that is laid at the hook's line.
fn explained(error: EvalAltResult, hooks_line: usize) -> (usize, String) {
    match error {
        EvalAltResult::ErrorInFunctionCall(.., inner, _) => explained(*inner, hooks_line),
        mut error => {
            let line = error.take_position().line().unwrap_or(hooks_line);
            let cause = match error {
                EvalAltResult::ErrorTerminated(..) => {
                    format!(
                        "it takes more than {MOST_OPERATIONS} operations in one call, as if it would loop for ever"
                    )
                }
                EvalAltResult::ErrorRuntime(thrown, _) => thrown.to_string(),
                other => other.to_string(),
            };
            (line, cause)
        }
    }
}
