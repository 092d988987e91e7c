//! A map string that has gone wrong is refused in words that lead to the slip.

use crate::houserule;

const MAP: &str =
    "22 44 19 42 24 45 35 23 36 39 38 25 33 46 27 26 30 40 0 32 50 0 31 47 0 37 29 0 34 20 0 49 28 0 21 43";

#[test]
fn a_slip_is_named_with_its_position() {
    for (right, wrong, report) in [
        ("44", "4", "tile 4, at position 2 of the map, is the home of The Embers of Muaat"),
        ("44", "68", "`68`, at position 2 of the map, is a tile of Prophecy of Kings: tick Prophecy of Kings"),
        ("44", "22", "tile 22 is on the map twice, at positions 1 and 2"),
        ("47 ", "", "a tile seems to be missing before the home at position 24, which is usually at 25"),
        (" 43", "", "the map has 35 positions, where whole rings have 36"),
        ("44", "44 48", "a tile seems to be extra before the home at position 20"),
    ] {
        let run = houserule(&["check", "ti4", "--json", "--set", &format!("map={}", MAP.replace(right, wrong))]);
        let message = run.json()["diagnostics"][0]["message"].to_string();
        assert!(run.code == 1 && message.contains(report), "{message}");
    }
}

#[test]
fn a_home_tile_in_a_home_position_is_no_slip() {
    houserule(&["check", "ti4", "--set", &format!("map={}", MAP.replace(" 0 32", " 1 32"))]).ok();
}
