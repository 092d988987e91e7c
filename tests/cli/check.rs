use std::path::Path;
use std::process::{Command, Stdio};

use serde_json::json;

use crate::garden::{GARDEN, a_mod, codes, files_under, garden, with_mods};
use crate::houserule;

/// Each mod in tests/broken has its report beside it. A first line `# flags: ...` adds to the command.
#[test]
fn broken_mods_get_the_reports_beside_them() {
    let broken = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/broken");
    for path in files_under(&broken).iter().filter(|path| path.extension().is_some_and(|ending| ending == "toml")) {
        let (name, text) = (path.file_name().unwrap().to_str().unwrap(), std::fs::read_to_string(path).unwrap());
        let mut args = vec!["check", GARDEN, "--mod", name];
        args.extend(
            text.lines().next().and_then(|line| line.strip_prefix("# flags:")).unwrap_or("").split_whitespace(),
        );
        let run = garden().file(name, &text).run(&args);
        assert_eq!((run.code, run.stdout.as_str()), (1, ""), "{name}: {}", run.stderr);
        insta::with_settings!({ snapshot_path => &broken, prepend_module_to_snapshot => false, omit_expression => true }, {
            insta::assert_snapshot!(name.trim_end_matches(".toml"), run.stderr);
        });
    }
}

#[test]
fn a_bundled_ruleset_passes_from_any_folder() {
    assert_eq!(houserule(&["check", "pig"]).ok().stdout, "ok: pig\n");
    assert_eq!(
        houserule(&["check", "pig", "--json"]).ok().json(),
        json!({ "ok": true, "order": ["pig"], "diagnostics": [] })
    );
}

#[test]
fn json_points_at_the_word_in_characters() {
    let report = with_mods("check", &[("a", "[remove]\r\nplant = [\"rose.name\", \"é\", \"leak\"]")], &[]).json();
    let diagnostic = &report["diagnostics"][1];
    assert_eq!((&report["ok"], &diagnostic["severity"]), (&json!(false), &json!("error")));
    assert_eq!(diagnostic["help"], "did you mean `leek`?");
    let label = &diagnostic["labels"][0];
    assert_eq!([&label["file"], &label["line"], &label["column"]], [&json!("mods/a.toml"), &json!(5), &json!(29)]);
}

#[test]
fn a_mod_can_stand_in_for_its_ruleset() {
    let folder = garden().file("my rule.toml", "[mod]\nid = 'mine'\nfor = 'pig'");
    assert_eq!(folder.run(&["check", "my rule.toml"]).ok().stdout, "ok: pig + mine\n");
    assert_eq!(folder.run(&["check", "mods/garden/no-leeks.toml"]).ok().stdout, "ok: weather + garden + no-leeks\n");
}

#[test]
fn every_command_prints_what_check_would() {
    let broken = [("a", "[patch.plant.tulip]\ncost = 1")];
    let checked = with_mods("check", &broken, &[]);
    for (command, more) in [("show", "plant.rose"), ("list", "plant")] {
        let run = with_mods(command, &broken, &[more]);
        assert_eq!((run.code, &run.stdout), (1, &checked.stdout));
    }
}

#[test]
fn an_unreadable_file_hides_no_error_in_another_mod() {
    let folder = garden()
        .file("a/mod.toml", a_mod("a", "[patch.plant.tulip]\ncost = 1"))
        .file("a/tulip.toml", "[plant.tulip")
        .file("b.toml", a_mod("b", "[patch.plant.daisy]\ncost = 1"));
    let run = folder.run(&["check", GARDEN, "--mod", "a", "--mod", "b.toml", "--json"]);
    assert_eq!(codes(&run), ["bad-toml", "unknown-name"]);
    assert_eq!(run.json()["diagnostics"][1]["labels"][0]["file"], "b.toml");
}

#[test]
fn wrong_names_exit_1_and_a_wrong_command_line_exits_2() {
    assert!(houserule(&["check", "pog"]).stderr.contains("did you mean `pig`?"));
    assert_eq!(codes(&houserule(&["check", "pog", "--json"])), ["missing-package"]);
    assert_eq!(codes(&houserule(&["check", "pig", "--mod", "a", "--mod", "b.toml", "--json"])).len(), 2);
    for args in [&["check"][..], &["check", "pig", "--set", "target"], &["check", "pig", "--frobnicate"], &[]] {
        assert_eq!(houserule(args).code, 2, "{args:?}");
    }
}

#[test]
fn a_closed_pipe_keeps_the_exit_code() {
    for (args, code) in
        [(&["check", "pig"][..], 0), (&["check", "pog"], 1), (&["check", "pog", "--json"], 1), (&["--help"], 0)]
    {
        let closed = || Stdio::from(std::io::pipe().unwrap().1);
        let status =
            Command::new(env!("CARGO_BIN_EXE_houserule")).args(args).stdout(closed()).stderr(closed()).status();
        assert_eq!(status.unwrap().code(), Some(code), "{args:?}");
    }
}
