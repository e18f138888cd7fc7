//! The examples at the end of each command's `--help`.

/// The words after `prometeu`, and what they do.
const EXAMPLES: &[(&str, &str)] = &[
    ("run duel", "play a bundled cart"),
    ("run my-game --record play.txt", "record a game"),
    ("run my-game --headless --input play.txt", "replay it, and verify it"),
    ("dev my-game", "play, and see each edit as it is saved"),
    ("new my-game --template fighter", "start from a small fighting game"),
    ("test my-game", "run every test in my-game/tests"),
    ("certify duel --frames 3600", "report on one minute"),
    ("certify my-game --cap lite --strict", "fail if any frame is over PROMETEU-LITE"),
    ("check my-game", "find errors without playing"),
    ("actions duel", "print the frame data of every move"),
    ("pack my-game -o my-game.pmc", "make one file that the console plays"),
    ("pack my-game -o play --standalone", "make one executable"),
    ("host duel", "wait for a player, and show the code to give them"),
    ("join duel 192.0.2.7 --code CODE", "join them"),
    ("lua script.lua one two", "run a script with two arguments"),
    ("disasm main.lua", "see what each line costs"),
    ("doctor", "see what the console finds on this machine"),
    ("completions fish", "print the script for fish"),
];

fn examples_of(command: &str) -> impl Iterator<Item = &(&str, &str)> + Clone {
    EXAMPLES.iter().filter(move |(words, _)| words.split(' ').next() == Some(command))
}

/// Ends a subcommand's help with its examples.
pub fn with_examples(command: clap::Command) -> clap::Command {
    let examples = examples_of(command.get_name());
    let width = examples.clone().map(|(words, _)| words.len()).max().unwrap_or(0);
    let lines: String = examples.map(|(words, does)| format!("\n  prometeu {words:width$}  {does}")).collect();
    command.after_help(format!("Examples:{lines}"))
}
