//! Mods that are made only to be measured.

use std::fmt::Write as _;
use std::path::Path;

/// Writes ten mods whose abilities are live at busy hooks and never apply, and gives the flags that load them.
pub fn idle(folder: &Path) -> String {
    let hooks = [
        ("on = 'after activate'", "do = 'player.trade_goods += 1'"),
        ("on = 'before combat_round'", "do = 'game.round += 1'"),
        ("on = 'after research'", "do = 'player.trade_goods += 1'"),
        ("on = 'when start_turn'", "do = 'player.trade_goods += 1'"),
        ("on = 'after gain_control'", "do = 'player.trade_goods += 1'"),
        ("modify = 'move_value'", "add = 1"),
        ("modify = 'combat_bonus'", "add = 1"),
        ("modify = 'hand_limit'", "add = 1"),
        ("forbid = 'activate'", ""),
        ("offer = 'action'", "do = 'you.trade_goods += 1'"),
    ];
    let mut flags = String::new();
    for (index, (verb, effect)) in hooks.into_iter().enumerate() {
        let path = folder.join(format!("idle-{index}.toml"));
        let text = format!(
            "[mod]\nid = 'idle-{index}'\nfor = 'ti4'\n[ability.idle_{index}]\n{verb}\nif = 'game.round > 99'\n{effect}\n"
        );
        std::fs::write(&path, text).unwrap();
        write!(flags, "--mod {} ", path.display()).unwrap();
    }
    flags
}

/// Writes a mod with this many bytes of cards, steps and queries, and gives the flag that loads it.
pub fn bulky(folder: &Path, bytes: usize) -> String {
    const RULES: &str = r#"
[action_card.card_N]
name = "Windfall N"
text = "After you win a combat: gain a trade good for each of your planets that has an exhausted neighbour."
on = "after win_combat"
if = "winner == you and worth_N(you) > 0"
do = "windfall_N(you)"

[query.worth_N]
doc = "How much a windfall brings in, which is never more than a player could have spent in one round."
args = { player = "player" }
returns = "int"
value = "min(N, count(p in player.planets where any(q in p.system.planets where q.exhausted)))"

[step.windfall_N]
doc = "A player gains what the windfall is worth, and everyone at the table is told of it."
args = { player = "player" }
say = "{player} has a windfall"
do = "gain_trade_goods(player, worth_N(player))"
"#;
    let rules: String = (0..bytes / RULES.len()).map(|n| RULES.replace('N', &n.to_string())).collect();
    let path = folder.join("bulky.toml");
    std::fs::write(&path, format!("[mod]\nid = 'bulky'\nfor = 'ti4'\n{rules}")).unwrap();
    format!("--mod {}", path.display())
}

/// Writes a mod of `pig` with this many unknown names, and gives the flag that loads it.
pub fn misspelt(folder: &Path, count: usize) -> String {
    let ability = |n| format!("[ability.a{n}]\non = 'after bust'\ndo = 'player.bankd_{n} += 1'\n");
    let path = folder.join("misspelt.toml");
    std::fs::write(
        &path,
        format!("[mod]\nid = 'misspelt'\nfor = 'pig'\n{}", String::from_iter((0..count).map(ability))),
    )
    .unwrap();
    format!("--mod {}", path.display())
}

/// Writes this many mods of `pig`, and gives the flags that load them.
pub fn many(folder: &Path, count: usize) -> String {
    let flag = |n| {
        let path = folder.join(format!("many-{n}.toml"));
        let ability = format!("[ability.a{n}]\non = 'after bust'\ndo = 'player.banked += 1'\n");
        std::fs::write(&path, format!("[mod]\nid = 'many-{n}'\nfor = 'pig'\n{ability}")).unwrap();
        format!("--mod {} ", path.display())
    };
    (0..count).map(flag).collect()
}
