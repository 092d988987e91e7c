//! `houserule count`, against figures that are known from elsewhere.

use serde_json::json;

use crate::houserule;

#[test]
fn tic_tac_toe_has_its_known_sequences() {
    let run = houserule(&["count", "tic-tac-toe", "--depth", "10", "--json"]);
    assert_eq!(run.json(), json!({ "sequences": [9, 72, 504, 3024, 15120, 54720, 148176, 200448, 127872, 0] }));
}

#[test]
fn connect_four_has_its_known_sequences() {
    let run = houserule(&["count", "connect-four", "--depth", "6", "--jobs", "1", "--json"]);
    assert_eq!(run.json(), json!({ "sequences": [7, 49, 343, 2401, 16807, 117649] }));
}

/// Roll or hold; then six faces after a roll, or two options after a hold.
#[test]
fn each_face_of_a_die_counts() {
    assert_eq!(houserule(&["count", "pig", "--depth", "3", "--json"]).json(), json!({ "sequences": [2, 8, 20] }));
}

#[test]
fn the_text_is_a_table() {
    assert_eq!(
        houserule(&["count", "pig", "--depth", "2"]).stdout,
        "Moves   Sequences\n1               2\n2               8\n"
    );
    assert_eq!(houserule(&["count", "pig", "--depth", "0"]).code, 2);
}
