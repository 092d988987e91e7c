//! `houserule cards`.

use serde_json::json;

use crate::Folder;
use crate::toys::words;

const MOD: &str = r#"
[mod]
id = "mine"
for = "ti4"

[action_card.gold]
name = "<script>Gold"
text = "Action: gain a trade good."
copies = 17
offer = "action"
do = "gain_trade_goods(you, 1)"

[patch.technology.gravity_drive]
prerequisites = []
"#;

/// One pixel.
const GIF: &[u8] = b"GIF89a\x01\0\x01\0\0\0\0,\0\0\0\0\x01\0\x01\0\0\x02\0;";

#[test]
fn only_the_mods_cards_are_printed_at_their_size_with_their_pictures() {
    let folder = Folder::new().file("mine/mod.toml", MOD).file("mine/pictures/gold.gif", GIF);
    let made = folder.run(&words("cards ti4 --mod ./mine --out cards.html --json")).ok().json();
    let mut cards = made["cards"].as_array().unwrap().clone();
    cards.sort_by_key(ToString::to_string);
    assert_eq!(cards, [json!("action_card.gold"), json!("technology.gravity_drive")]);
    assert_eq!(made["pages"], 4, "16 to a page, and a page of backs for each");

    let page = std::fs::read_to_string(folder.path().join("cards.html")).unwrap();
    assert_eq!(page.matches(r#"<svg class="card" width="41" height="63">"#).count(), 17);
    assert!(
        page.contains("data:image/gif;base64,")
            && page.contains("&lt;script&gt;Gold")
            && !page.contains("<script>Gold")
    );
}

#[test]
fn a_picture_that_could_run_is_refused_and_no_other_file_is_replaced() {
    let folder = Folder::new().file("mine/mod.toml", MOD).file("notes.html", "my notes");
    assert!(folder.run(&words("cards ti4 --mod ./mine --out notes.html")).stderr.contains("is left as it is"));
    assert!(folder.run(&words("cards ti4 --mod long-war")).stderr.contains("nothing to print"));
    let folder = folder.file("mine/pictures/gold.png", "<svg onload='alert(1)'/>");
    assert!(folder.run(&words("cards ti4 --mod ./mine")).stderr.contains("pictures/gold.png is not a PNG"));
}
