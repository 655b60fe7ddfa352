use super::*;

fn machine() -> StateMachine {
    StateMachine::new(&["a", "b", "c"])
}

fn opens(held: impl Into<Value>, condition: Condition) -> bool {
    machine().parameter("x", held).transition("a", "b", [condition]).step(0.0).is_some()
}

#[test]
fn each_comparison_holds_below_at_and_above_its_value_as_its_name_says() {
    type Comparison = fn(When, Value) -> Condition;
    let comparisons: [(Comparison, [bool; 4]); 6] = [
        (When::equal, [false, true, false, false]),
        (When::not_equal, [true, false, true, true]),
        (When::less, [true, false, false, false]),
        (When::at_most, [true, true, false, false]),
        (When::greater, [false, false, true, false]),
        (When::at_least, [false, true, true, false]),
    ];
    for (compare, expected) in comparisons {
        assert_eq!([4, 5, 6].map(|held| opens(held, compare(when("x"), 5.into()))), expected[..3]);
        assert_eq!(
            [0.49, 0.5, 0.51, f32::NAN].map(|held| opens(held, compare(when("x"), 0.5.into()))),
            expected
        );
        assert_eq!([false, true].map(|held| opens(held, compare(when("x"), true.into()))), expected[..2]);
    }
}

#[test]
fn a_trigger_waits_for_a_transition_that_uses_it_and_then_clears() {
    let machine = machine().trigger("go").trigger("other").parameter("ready", false);
    let machine = machine.transition("a", "b", [when("go").is_raised(), when("ready").equal(true)]);
    let mut machine = machine.transition("b", "c", [when("go").is_raised()]);
    machine.raise("go");
    machine.raise("other");
    assert_eq!((machine.step(1.0), machine.get("go")), (None, Value::Trigger(true)));
    machine.set("ready", true);
    assert_eq!([machine.step(1.0), machine.step(1.0)], [Some("b"), None]);
    assert_eq!([machine.get("go"), machine.get("other")], [Value::Trigger(false), Value::Trigger(true)]);
    machine.raise("go");
    assert_eq!(machine.step(1.0), Some("c"));
}

#[test]
fn a_step_takes_the_first_open_transition_and_no_more() {
    let mut machine = machine().transition("a", "b", []).from_any("c", []);
    assert_eq!([(); 3].map(|()| machine.step(0.5)), [Some("b"), Some("c"), None]);
    assert_eq!((machine.state(), machine.time()), ("c", 0.5));
}

#[test]
fn a_wrong_name_or_type_is_named() {
    let mistakes: [(fn(), &str); 4] = [
        (|| _ = machine().transition("a", "d", []), r#"the state "d" is none of ["a", "b", "c"]"#),
        (|| _ = machine().from_any("b", [when("tmie").less(1.0)]), r#"the parameter "tmie""#),
        (|| machine().parameter("x", 1).set("x", 1.5), r#""x" holds Int(1), and cannot take Float(1.5)"#),
        (|| _ = machine().trigger("time"), r#"a parameter "time" already"#),
    ];
    for (mistake, expected) in mistakes {
        let message = std::panic::catch_unwind(mistake).unwrap_err().downcast::<String>().unwrap();
        assert!(message.contains(expected), "{message}");
    }
}
