use crate::client::Client;
use crate::keys::FromKey;
use crate::{Player, World};

/// Declares console commands, each with where it runs, its usage line and its help text.
///
/// | kind | typed at | handler |
/// |---|---|---|
/// | `server` | the server's console, or rcon | `fn(&World, &Args)` |
/// | `player` | a player's console, and sent to the server | `fn(Player, &Args)` |
/// | `client` | a player's console, and run there | `fn(&Client, &Args)` |
///
/// When a handler fails, whoever typed the command gets the cause and the usage line. A player's commands
/// beyond `sv_commandrate` never reach their handler.
///
/// ```
/// use sdk::{Args, CommandResult, Player};
///
/// sdk::commands! {
///     /// Sets your health.
///     player "heal POINTS" => heal;
/// }
///
/// fn heal(player: Player, args: &Args) -> CommandResult {
///     player.set_health(args.get(0)?);
///     Ok(())
/// }
/// ```
#[macro_export]
macro_rules! commands {
    (@handler server $handler:expr) => { $crate::__private::Handler::Server($handler) };
    (@handler player $handler:expr) => { $crate::__private::Handler::Player($handler) };
    (@handler client $handler:expr) => { $crate::__private::Handler::Client($handler) };
    ($($(#[doc = $help:literal])+ $kind:ident $usage:literal => $handler:expr;)*) => {$(
        $crate::__private::submit!($crate::__private::Command {
            usage: $usage,
            help: concat!($($help),+),
            module: module_path!(),
            handler: $crate::commands!(@handler $kind $handler),
        });
    )*};
    ($($other:tt)*) => {
        compile_error!("give each command a `///` help line, then `server \"name ARGUMENTS\" => handler;`");
    };
}

/// What a command's handler returns. The error is the cause, in words for whoever typed it.
pub type CommandResult = Result<(), String>;

#[doc(hidden)]
#[derive(Clone, Copy)]
pub enum Handler {
    Server(fn(&World, &Args) -> CommandResult),
    Player(fn(Player, &Args) -> CommandResult),
    Client(fn(&Client, &Args) -> CommandResult),
}

#[doc(hidden)]
pub struct Command {
    pub usage: &'static str,
    pub help: &'static str,
    pub module: &'static str,
    pub handler: Handler,
}

inventory::collect!(Command);

impl Command {
    pub(crate) fn all() -> impl Iterator<Item = &'static Self> {
        inventory::iter::<Self>()
    }

    /// Reports names that two commands of one kind share: only one of them would ever run.
    pub(crate) fn check_names() {
        for (earlier, command) in Self::all().enumerate() {
            let kind = |command: &Self| std::mem::discriminant(&command.handler);
            let clashes = |other: &Self| {
                kind(other) == kind(command) && other.name().eq_ignore_ascii_case(command.name())
            };
            if Self::all().take(earlier).any(clashes) {
                log::error!("two commands are called {}; rename one", command.name());
            }
        }
    }

    pub(crate) fn name(&self) -> &'static str {
        self.usage.split(' ').next().unwrap_or_default()
    }

    /// Runs the command that `args` names, if `call` accepts its kind.
    ///
    /// Returns `None` if there is no such command. The error is a line for whoever typed it.
    pub(crate) fn run(args: &Args, call: impl Fn(Handler) -> Option<CommandResult>) -> Option<CommandResult> {
        let mut named = Self::all().filter(|command| command.name().eq_ignore_ascii_case(args.name()));
        named.find_map(|command| {
            let explain = |cause| format!("{}: {cause}. Usage: {}", command.name(), command.usage);
            Some(call(command.handler)?.map_err(explain))
        })
    }
}

/// The words of a command. They are whatever someone typed: never trust them.
#[derive(Clone, Debug, Default)]
pub struct Args {
    words: Vec<String>,
    /// All that follows the name, as typed, where the engine tells.
    tail: Option<String>,
}

impl Args {
    pub(crate) fn new(words: impl IntoIterator<Item = String>) -> Self {
        Self { words: words.into_iter().collect(), tail: None }
    }

    pub(crate) fn with_tail(self, tail: String) -> Self {
        Self { tail: Some(tail), ..self }
    }

    /// All the arguments as one text, without the quotes round it. On the server it keeps its spacing
    /// and punctuation, which engines make into words of their own.
    pub fn text(&self) -> String {
        let Some(tail) = self.tail.as_deref().map(str::trim) else {
            return self.words.get(1..).unwrap_or_default().join(" ");
        };
        let unquoted = tail.strip_prefix('"').and_then(|rest| {
            // An engine that cuts a long command takes the closing quote with it.
            rest.strip_suffix('"').or((!rest.contains('"')).then_some(rest))
        });
        unquoted.unwrap_or(tail).to_owned()
    }

    /// All that follows the name, with its quotes, for a command that splits it by itself.
    pub fn tail(&self) -> String {
        self.tail.clone().unwrap_or_else(|| self.text()).trim().to_owned()
    }

    /// The command's own name, as typed.
    pub fn name(&self) -> &str {
        self.words.first().map_or("", String::as_str)
    }

    /// The argument at `index`, counting from 0 after the name.
    pub fn get<T: FromKey>(&self, index: usize) -> Result<T, String> {
        self.optional(index)?.ok_or_else(|| format!("argument {} is missing", index + 1))
    }

    /// The argument at `index`, if it was given.
    pub fn optional<T: FromKey>(&self, index: usize) -> Result<Option<T>, String> {
        let read = |word: &String| T::from_key(word).ok_or_else(|| format!("{word:?} is not {}", T::KIND));
        self.words.get(index + 1).map(read).transpose()
    }
}
