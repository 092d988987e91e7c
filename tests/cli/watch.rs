//! `houserule check --watch`.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc;
use std::time::Duration;

use crate::Folder;

struct Watcher(Child);

impl Drop for Watcher {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

#[test]
fn each_save_and_each_new_file_is_checked() {
    let folder = Folder::new().file("a/mod.toml", "[mod]\nid = 'a'\nfor = 'pig'\n");
    let mut command = Command::new(env!("CARGO_BIN_EXE_houserule"));
    command.args(["check", "a", "--watch", "--json"]).current_dir(folder.path());
    let mut watcher = Watcher(command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap());
    let (lines, (sender, reports)) = (BufReader::new(watcher.0.stdout.take().unwrap()).lines(), mpsc::channel());
    std::thread::spawn(move || lines.map_while(Result::ok).try_for_each(|line| sender.send(line)));
    // A file may be seen half written, which gives a report in between.
    let await_report = |text| while !reports.recv_timeout(Duration::from_secs(300)).unwrap().contains(text) {};

    await_report(r#""ok":true"#);
    let folder = folder.file("a/more/short.toml", "[patch.setting.target]\nvaule = 50");
    await_report("unknown-key");
    let folder = folder.file("a/more/short.toml", "[patch.setting.target]\nvalue = 100");
    await_report("no-change");
    std::fs::remove_file(folder.path().join("a/mod.toml")).unwrap();
    await_report(r#""ok":false"#);
    let _folder = folder.file("a/mod.toml", "[mod]\nid = 'back'\nfor = 'pig'\n");
    await_report(r#"["pig","back"]"#);
}
