//! What the launch page asks for, and its preview of the board.

use crate::compile::program::{Field, Role};
use crate::game::{Cell, Fault, Game, Rules, Setup, View};
use crate::package::{bare, capitalised};
use crate::protocol::{LaunchForm, Setting, SettingChoice};

/// How many set-ups are compared, to find what is left to chance.
const SAMPLES: u64 = 8;

/// `usual` are the same rules with no setting changed.
pub fn form(usual: &Rules, chosen: Option<&Rules>) -> LaunchForm {
    let program = usual.program();
    let key = |rules: &Rules, field: &Field, key: &str| {
        rules.tree().inspect(&["setting", &field.name, key].map(String::from)).map(|it| it.value)
    };
    let text = |field: &Field, name| key(usual, field, name).and_then(|text| Some(text.as_str()?.to_owned()));
    let setting = |field: &Field| {
        let entries = program.entries.iter().filter(|entry| field.ty.item().kinds().contains(&entry.kind));
        let choices =
            entries.map(|entry| SettingChoice { id: entry.id.clone(), name: program.text(entry.name).into() });
        Setting {
            id: field.name.clone(),
            name: text(field, "name").unwrap_or_else(|| capitalised(&bare(&field.name).replace('_', " "))),
            doc: text(field, "doc"),
            r#type: field.ty.written(program),
            value: key(chosen.unwrap_or(usual), field, "value"),
            usual: key(usual, field, "value"),
            per_seat: text(field, "per_seat").is_some(),
            choices: choices.collect(),
        }
    };
    let settings = || program.fields.iter().filter(|field| field.role == Role::Setting);
    let filled_in: Vec<String> = settings().filter_map(|field| text(field, "per_seat")).collect();
    let is_shown =
        |field: &&Field| !filled_in.contains(&field.name) && key(usual, field, "hidden") != Some(true.into());
    LaunchForm {
        seats: program.seats.iter().take(program.max_players).cloned().collect(),
        least: program.min_players,
        usual: program.default_players,
        settings: settings().filter(is_shown).map(setting).collect(),
    }
}

/// Sets a game up, and gives its boards as an onlooker would see them. Without a seed, whatever would differ from game
/// to game lies face down.
pub fn preview(rules: &Rules, players: usize, seed: Option<u64>) -> Result<View, Fault> {
    let view = |seed| Game::new(rules, Setup { players, seed, ..Setup::default() })?.public_view();
    let seeds = seed.map_or(0..=SAMPLES - 1, |seed| seed..=seed);
    let mut views = seeds.map(view).collect::<Result<Vec<_>, _>>()?;
    // A set-up may stop for a question before it has laid anything out.
    let drawn =
        |view: &View| view.boards.iter().flat_map(|board| &board.cells).map(|cell| cell.marks.len()).sum::<usize>();
    let fullest = views.iter().map(drawn).max().unwrap_or(0);
    views.retain(|view| 2 * drawn(view) >= fullest);
    let mut preview = views.remove(0);
    preview.panels.clear();
    for other in views {
        for board in &mut preview.boards {
            let others = || other.boards.iter().filter(|it| it.id == board.id).flat_map(|it| &it.cells);
            board.cells.retain_mut(|cell| {
                let Some(other) = others().find(|it| (it.x, it.y) == (cell.x, cell.y)) else { return false };
                if other.id != cell.id {
                    let (x, y, owner) = (cell.x, cell.y, cell.owner.or(other.owner));
                    *cell = Cell { id: format!("hidden@{x},{y}"), x, y, owner, covered: true, ..Cell::default() };
                }
                true
            });
        }
    }
    Ok(preview)
}
