//! The binary as a citizen of the shell: help, completions, pipes and `doctor`.

use crate::sandbox::{Outcome, PROMETEU, Sandbox};

fn commands(sandbox: &Sandbox) -> Vec<String> {
    let help = sandbox.run(&["--help"]).success();
    let list = help.split_once("Commands:\n").unwrap().1.split_once("\n\n").unwrap().0;
    list.lines()
        .filter_map(|line| line.split_whitespace().next())
        .filter(|&name| name != "help")
        .map(Into::into)
        .collect()
}

#[test]
fn every_command_has_examples_with_flags_that_it_takes() {
    let sandbox = Sandbox::default();
    let commands = commands(&sandbox);
    assert!(commands.len() > 10, "{commands:?}");
    for command in commands {
        let help = sandbox.run(&[&command, "--help"]).success();
        assert!(!help.contains('\x1b'), "colour in a pipe: {help}");
        let (flags, examples) = help.split_once("Examples:\n").unwrap_or_else(|| panic!("{help}"));
        assert!(examples.starts_with(&format!("  prometeu {command}")), "{help}");
        for flag in examples.split(' ').filter(|word| word.starts_with('-')) {
            assert!(flags.contains(&format!(" {flag}")), "{command} has no {flag}");
        }
    }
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
fn a_closed_pipe_ends_every_command_quietly() {
    let sandbox = Sandbox::with(&[("cart/main.lua", "print('hello')"), ("cart/tests/empty.lua", "")]);
    for words in [
        "--help",
        "--version",
        "completions zsh",
        "doctor",
        "run cart --headless --frames 2",
        "certify cart --frames 2",
        "check cart",
        "actions duel",
        "disasm cart/main.lua",
        "lua cart/main.lua",
        "test cart",
        "new fresh",
        "pack cart -o cart.pmc",
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let outcome = Outcome::of(sandbox.command(PROMETEU).args(words.split(' ')).stdout(writer));
        let complained = outcome.stderr.contains("panicked") || outcome.stderr.to_lowercase().contains("pipe");
        assert!(outcome.status == Some(0) && !complained, "{words}: {outcome:?}");
    }
}
