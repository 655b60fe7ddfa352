//! `mindteam bench`. Times are not judged.

use crate::hosted::ENDING;
use crate::support::{fails, mindteam, packed_libraries, succeeds};

#[test]
fn a_library_set_against_itself_plays_the_same_match_and_sends_the_same() {
    let Some([server, _]) = packed_libraries(ENDING) else { return };
    let bench = || {
        let mut command = mindteam();
        command.args(["bench", "--seconds", "1", "--rounds", "1", "--server-lib"]).arg(&server).arg("--peer");
        command
    };
    fails(bench().arg("Cargo.toml"), 1, "not a library");
    let said = succeeds(bench().arg(&server));
    let figures = |name: &str| {
        let row = said.lines().find_map(|line| line.split_once(name)).unwrap().1;
        Vec::from_iter(row.split_whitespace().filter_map(|word| word.parse::<f64>().ok()))
    };
    let (bytes, alive) = (figures("to each client"), figures("players alive"));
    assert!(bytes[0] > 1000.0 && bytes[0] == bytes[1] && alive[0] > 80.0, "{said}");
    assert!(
        figures("PM_Move")[0] > 0.0
            && figures("AddToFullPack")[0] > 0.0
            && figures("heap with bots:")[0] > 0.1,
        "{said}"
    );
}
