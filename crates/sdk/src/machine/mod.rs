//! A state machine: named states, and transitions that go by parameters.
//!
//! ```
//! use sdk::machine::{StateMachine, when};
//!
//! let mut guard = StateMachine::new(&["watch", "fight"])
//!     .parameter("distance", f32::INFINITY)
//!     .trigger("shot")
//!     .transition("watch", "fight", [when("distance").less(300.0)])
//!     .transition("watch", "fight", [when("shot").is_raised()])
//!     .transition("fight", "watch", [when("distance").at_least(300.0), when("time").greater(5.0)]);
//! guard.raise("shot");
//! assert_eq!(guard.step(0.1), Some("fight"));
//! assert_eq!(guard.step(4.0), None);
//! assert_eq!(guard.step(2.0), Some("watch"));
//! ```
//!
//! A name that was not declared, or a value of the wrong type, is a bug in the caller: it panics, and says which.

use std::cmp::Ordering;
use std::mem::discriminant;

/// The float that every machine has: seconds in its present state.
const TIME: &str = "time";

/// What a parameter holds.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Value {
    Int(i32),
    Float(f32),
    Bool(bool),
    /// It stays raised until a transition that needs it is taken.
    Trigger(bool),
}

impl From<i32> for Value {
    fn from(value: i32) -> Self {
        Self::Int(value)
    }
}

impl From<f32> for Value {
    fn from(value: f32) -> Self {
        Self::Float(value)
    }
}

impl From<bool> for Value {
    fn from(value: bool) -> Self {
        Self::Bool(value)
    }
}

/// One thing that a transition needs. Begin it with [`when`].
#[derive(Clone, Copy, Debug)]
pub struct Condition {
    parameter: &'static str,
    /// Given no order for a float that is not a number.
    accepts: fn(Option<Ordering>) -> bool,
    value: Value,
}

/// A [`Condition`] that has yet to say how its parameter compares.
#[derive(Clone, Copy, Debug)]
pub struct When(&'static str);

/// Begins a condition on a parameter, or on `time`: the seconds spent in the present state.
pub fn when(parameter: &'static str) -> When {
    When(parameter)
}

macro_rules! comparisons {
    ($($name:ident, $sign:literal: $accepted:pat,)*) => {$(
        #[doc = concat!("The parameter is `", $sign, "` the value.")]
        pub fn $name(self, value: impl Into<Value>) -> Condition {
            Condition { parameter: self.0, accepts: |order| matches!(order, $accepted), value: value.into() }
        }
    )*};
}

impl When {
    comparisons! {
        equal, "==": Some(Ordering::Equal),
        not_equal, "!=": None | Some(Ordering::Less | Ordering::Greater),
        less, "<": Some(Ordering::Less),
        at_most, "<=": Some(Ordering::Less | Ordering::Equal),
        greater, ">": Some(Ordering::Greater),
        at_least, ">=": Some(Ordering::Greater | Ordering::Equal),
    }

    /// The trigger has been raised. Taking the transition clears it.
    pub fn is_raised(self) -> Condition {
        self.equal(Value::Trigger(true))
    }
}

#[derive(Clone, Debug)]
struct Transition {
    from: Option<&'static str>,
    to: &'static str,
    conditions: Vec<Condition>,
}

/// See [the module](self).
#[derive(Clone, Debug)]
pub struct StateMachine {
    states: &'static [&'static str],
    state: &'static str,
    parameters: Vec<(&'static str, Value)>,
    transitions: Vec<Transition>,
}

impl StateMachine {
    /// A machine in the first of its states.
    #[track_caller]
    pub fn new(states: &'static [&'static str]) -> Self {
        let state = states.first().expect("a state machine needs a state");
        Self { states, state, parameters: vec![(TIME, Value::Float(0.0))], transitions: Vec::new() }
    }

    /// Declares an int, a float or a bool.
    #[track_caller]
    pub fn parameter(mut self, name: &'static str, first: impl Into<Value>) -> Self {
        assert!(
            self.parameters.iter().all(|(known, _)| *known != name),
            "there is a parameter {name:?} already"
        );
        self.parameters.push((name, first.into()));
        self
    }

    /// Declares a trigger.
    #[track_caller]
    pub fn trigger(self, name: &'static str) -> Self {
        self.parameter(name, Value::Trigger(false))
    }

    /// Adds a transition, which needs all of its conditions. Of several that are open, the first added is taken.
    #[track_caller]
    pub fn transition(
        self,
        from: &'static str,
        to: &'static str,
        conditions: impl IntoIterator<Item = Condition>,
    ) -> Self {
        self.add(Transition { from: Some(from), to, conditions: conditions.into_iter().collect() })
    }

    /// The same, from every other state.
    #[track_caller]
    pub fn from_any(self, to: &'static str, conditions: impl IntoIterator<Item = Condition>) -> Self {
        self.add(Transition { from: None, to, conditions: conditions.into_iter().collect() })
    }

    /// The state that it is in.
    pub fn state(&self) -> &'static str {
        self.state
    }

    /// Seconds since it came to that state.
    pub fn time(&self) -> f32 {
        if let Value::Float(seconds) = self.get(TIME) { seconds } else { 0.0 }
    }

    /// What a parameter holds.
    #[track_caller]
    pub fn get(&self, name: &str) -> Value {
        self.parameters[self.index_of(name)].1
    }

    /// Changes a parameter. Nothing follows until the next [`step`](Self::step).
    #[track_caller]
    pub fn set(&mut self, name: &str, value: impl Into<Value>) {
        let value = value.into();
        let index = self.index_for(name, value);
        self.parameters[index].1 = value;
    }

    /// Raises a trigger.
    #[track_caller]
    pub fn raise(&mut self, name: &str) {
        self.set(name, Value::Trigger(true));
    }

    /// Lets time pass, and takes at most one transition. Returns the state that it has entered, if any.
    pub fn step(&mut self, seconds: f32) -> Option<&'static str> {
        self.set(TIME, self.time() + seconds);
        let holds = |it: &Condition| (it.accepts)(self.get(it.parameter).partial_cmp(&it.value));
        let is_open = |it: &Transition| {
            it.from.map_or(it.to != self.state, |from| from == self.state) && it.conditions.iter().all(holds)
        };
        let taken = &self.transitions[self.transitions.iter().position(is_open)?];
        for (name, value) in &mut self.parameters {
            if let Value::Trigger(is_raised) = value {
                *is_raised &= taken.conditions.iter().all(|it| it.parameter != *name);
            }
        }
        self.state = taken.to;
        self.set(TIME, 0.0);
        Some(self.state)
    }

    #[track_caller]
    fn add(mut self, transition: Transition) -> Self {
        for state in transition.from.into_iter().chain([transition.to]) {
            assert!(self.states.contains(&state), "the state {state:?} is none of {:?}", self.states);
        }
        for condition in &transition.conditions {
            self.index_for(condition.parameter, condition.value);
        }
        self.transitions.push(transition);
        self
    }

    #[track_caller]
    fn index_of(&self, name: &str) -> usize {
        let Some(index) = self.parameters.iter().position(|(known, _)| *known == name) else {
            panic!("the parameter {name:?} is none of {:?}", self.parameters)
        };
        index
    }

    #[track_caller]
    fn index_for(&self, name: &str, value: Value) -> usize {
        let index = self.index_of(name);
        let held = self.parameters[index].1;
        assert!(
            discriminant(&held) == discriminant(&value),
            "{name:?} holds {held:?}, and cannot take {value:?}"
        );
        index
    }
}

#[cfg(test)]
mod tests;
