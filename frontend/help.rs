//! The examples at the end of each `--help`.

/// The words after `prometeu`, and what they do.
type Example = (&'static str, &'static str);

const OVERVIEW: &[Example] = &[
    ("", "open the Hub"),
    ("run duel", "play a bundled cart"),
    ("new my-game", "make a small working game"),
    ("dev my-game", "play it, and see each edit as it is saved"),
    ("certify my-game --html report.html", "find out where the cycles go"),
    ("pack my-game -o my-game.pmc", "make one file to share"),
];

const BY_COMMAND: &[Example] = &[
    ("run duel", "play a bundled cart"),
    ("run my-game --record play.txt", "record a game"),
    ("run my-game --headless --input play.txt", "replay it, and verify it"),
    ("run duel --headless --screenshot duel.png", "picture it after 600 frames"),
    ("dev my-game", "play, and see each edit as it is saved"),
    ("new my-game", "start from a hero who collects coins"),
    ("new brawl --template fighter", "start from a small fighting game"),
    ("test my-game", "run every test in my-game/tests"),
    ("test my-game coin --update", "run one, and write its golden screenshots"),
    ("certify duel --frames 3600", "report on one minute"),
    ("certify my-game --cap lite --strict", "fail if any frame is over PROMETEU-LITE"),
    ("check my-game", "find errors without playing"),
    ("actions duel", "print the frame data of every move"),
    ("actions duel ROLL --svg roll.svg", "draw the Phase Wheel of one"),
    ("pack my-game -o my-game.pmc", "make one file that the console plays"),
    ("pack my-game -o play --standalone", "make one executable"),
    ("host duel", "wait for a player, and show the code to give them"),
    ("join duel 192.0.2.7 --code CODE", "join them"),
    ("lua script.lua one two", "run a script with two arguments"),
    ("disasm my-game/main.lua", "see what each line costs"),
    ("doctor", "see what the console finds on this machine"),
    ("completions fish", "print the script for fish"),
];

/// Ends the help of the binary, and of each of its commands, with examples.
pub fn with_examples(binary: clap::Command) -> clap::Command {
    append(binary, OVERVIEW).mut_subcommands(|command| {
        let own = BY_COMMAND.iter().filter(|(words, _)| words.split(' ').next() == Some(command.get_name()));
        let own: Vec<_> = own.copied().collect();
        append(command, &own)
    })
}

fn append(command: clap::Command, examples: &[Example]) -> clap::Command {
    let width = examples.iter().map(|(words, _)| words.len()).max().unwrap_or(0);
    let lines: String = examples.iter().map(|(words, does)| format!("\n  prometeu {words:width$}  {does}")).collect();
    let heading = *command.get_styles().get_header();
    command.after_help(format!("{heading}Examples:{heading:#}{lines}"))
}
