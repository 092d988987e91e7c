use crate::houserule;

#[test]
fn scripts_know_the_commands_and_flags() {
    for shell in ["bash", "zsh", "fish", "powershell"] {
        let script = houserule(&["completions", shell]).ok().stdout;
        assert!(script.contains("check") && script.contains("json"), "{shell}");
    }
}

#[test]
fn an_unknown_shell_is_a_wrong_command_line() {
    assert_eq!(houserule(&["completions", "teletype"]).code, 2);
}
