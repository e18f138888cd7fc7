//! The binary as a citizen of the shell: help, its version, completions, colour and pipes.

use crate::netplay::Player;
use crate::sandbox::{Outcome, PROMETEU, Sandbox};

const CHATTY: &str = "function update() print('hello') end";

/// What `--help` prints for a command, or for the binary if that is empty.
pub fn help(command: &str) -> String {
    Sandbox::default().run_line(&format!("{command} --help")).success()
}

/// The names of all the commands.
pub fn commands() -> Vec<String> {
    let help = help("");
    let list = help.split_once("Commands:\n").unwrap().1.split_once("\n\n").unwrap().0;
    let names = list.lines().filter_map(|line| line.split_whitespace().next());
    names.filter(|&name| name != "help").map(Into::into).collect()
}

#[test]
fn the_version_is_the_packages() {
    let version = Sandbox::default().run(&["--version"]).success();
    assert_eq!(version, concat!("prometeu ", env!("CARGO_PKG_VERSION"), "\n"));
}

#[test]
#[cfg(target_os = "linux")]
fn help_has_colour_only_on_a_terminal_that_wants_it() {
    let sandbox = Sandbox::default();
    let on_terminal = |no_color| {
        let mut script = sandbox.command("script");
        script.env("TERM", "xterm").env("NO_COLOR", no_color).env("PROMETEU", PROMETEU);
        Outcome::of(script.args(["-qec", r#""$PROMETEU" run --help"#, "/dev/null"])).success()
    };
    assert!(on_terminal("").contains("\x1b[1m\x1b[4mExamples:") && !on_terminal("1").contains('\x1b'));
    assert!(commands().iter().all(|command| !help(command).contains('\x1b')));
}

#[test]
#[cfg(target_os = "linux")]
fn bash_completes_commands_and_flags() {
    let sandbox = Sandbox::default();
    sandbox.write("completions", sandbox.run(&["completions", "bash"]).success());
    let complete = |words: &str| {
        let script = format!(
            "source completions; COMP_WORDS=(prometeu {words}); COMP_CWORD=$((${{#COMP_WORDS[@]}} - 1))
             _prometeu prometeu ${{COMP_WORDS[-1]}} ${{COMP_WORDS[-2]}}; echo ${{COMPREPLY[@]}}"
        );
        Outcome::of(sandbox.command("bash").args(["-c", &script])).success()
    };
    assert_eq!(complete("cert"), "certify\n");
    assert_eq!(complete("run duel --headl"), "--headless\n");
}

#[test]
fn a_closed_pipe_ends_every_offline_command_quietly() {
    let lines = [
        "--help",
        "--version",
        "completions zsh",
        "doctor",
        "run cart --headless",
        "dev cart --headless",
        "certify cart --frames 2",
        "check cart",
        "actions duel",
        "actions --schema",
        "disasm cart/main.lua",
        "lua -e while(1)do(print)(1)end cart/main.lua",
        "test cart",
        "new fresh",
        "pack cart -o cart.pmc",
    ];
    for command in commands().iter().filter(|&command| command != "host" && command != "join") {
        assert!(lines.iter().any(|line| line.starts_with(command)), "{command} is not tried");
    }
    // As with `| head`, and then as with `2>&1 | head`.
    for (line, is_stderr_closed) in lines.into_iter().flat_map(|line| [(line, false), (line, true)]) {
        let sandbox = Sandbox::with(&[("cart/main.lua", CHATTY), ("cart/tests/one.lua", "test.advance()")]);
        assert_ends_quietly(&sandbox, line, is_stderr_closed);
    }
}

#[test]
fn a_closed_pipe_ends_a_match_quietly() {
    let sandbox = Sandbox::with(&[("main.lua", CHATTY)]);
    let (_host, invitation) = Player::host(&sandbox, "main.lua");
    assert_ends_quietly(&sandbox, &format!("join main.lua {invitation} --headless"), false);
}

fn assert_ends_quietly(sandbox: &Sandbox, line: &str, is_stderr_closed: bool) {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let mut command = sandbox.command(PROMETEU);
    if is_stderr_closed {
        command.stderr(writer.try_clone().unwrap());
    }
    let outcome = Outcome::of(command.args(line.split(' ')).stdout(writer));
    assert!(outcome.status == Some(0) && !outcome.stderr.to_lowercase().contains("pipe"), "{line}: {outcome:?}");
}
