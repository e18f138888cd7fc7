//! Runs the manual's command lines in bash. What would wait for a player is given no window, and an end.

use std::path::{Path, PathBuf};

use super::exceptions;
use crate::netplay::Player;
use crate::sandbox::{Outcome, PROMETEU, Sandbox};
use crate::window::rig::Rig;

pub struct Terminal<'a> {
    sandbox: &'a Sandbox,
    /// Where lines run, if not in the sandbox. Their home is in the sandbox even so.
    pub folder: Option<PathBuf>,
    /// A host that waits for its guest, and the address and code that it showed.
    host: Option<(Player, String)>,
}

impl<'a> Terminal<'a> {
    pub fn new(sandbox: &'a Sandbox) -> Self {
        Self { sandbox, folder: None, host: None }
    }

    /// Runs a line, which must print `shown` if that is given, and succeed unless that is an error.
    pub fn enter(&mut self, line: &str, shown: Option<&str>) {
        if let Some(output) = line.strip_prefix("# ") {
            return self.compare_invitation(output);
        }
        let line = line.split(" #").next().unwrap().trim();
        let words: Vec<&str> = line.split_whitespace().collect();
        match words[..] {
            _ if exceptions::check_line(line) => {}
            ["prometeu"] => open_hub(),
            ["prometeu", "host", ref rest @ ..] => {
                self.host = Some(Player::host(self.sandbox, &format!("{} --frames 10", rest.join(" "))));
            }
            ["prometeu", "join", cart, _address, "--code", _code, ref rest @ ..] => self.join(cart, rest),
            _ if words.windows(2).any(|pair| matches!(pair, ["prometeu", "host" | "join"])) => {
                panic!("{line}: this form cannot be kept on loopback");
            }
            ["prometeu", "run", ..] if !words.contains(&"--headless") => {
                self.bash(&format!("{line} --headless --frames 300"), shown);
            }
            ["prometeu", "dev", ..] if !words.contains(&"--headless") => {
                self.bash(&format!("{line} --headless --frames 5"), shown);
            }
            _ => return self.bash(line, shown),
        }
        assert!(shown.is_none_or(str::is_empty), "{line}: only a line that runs as written can show its output");
    }

    pub fn close(self) {
        assert!(self.host.is_none(), "nobody joined the host");
    }

    fn bash(&self, line: &str, shown: Option<&str>) {
        let mut command = self.sandbox.command("bash");
        let binaries = Path::new(PROMETEU).parent().unwrap().display();
        command.env("PATH", format!("{binaries}:{}", std::env::var("PATH").unwrap()));
        if let Some(folder) = &self.folder {
            command.current_dir(folder);
        }
        let Outcome { status, stdout, .. } = Outcome::of(command.args(["-c", &format!("exec 2>&1; {line}")]));
        let fails = shown.is_some_and(|shown| shown.starts_with("error:"));
        assert!(status == Some(fails.into()), "{line}: status {status:?}\n{stdout}");
        if let Some(shown) = shown {
            assert!(fits(stdout.trim_end(), shown.trim_end()), "{line} prints\n{stdout}\nbut the page shows\n{shown}");
        }
    }

    /// Joins the waiting host on loopback, whatever address and code the page gives.
    fn join(&mut self, cart: &str, flags: &[&str]) {
        let (host, invitation) = self.host.take().expect("a host waits");
        self.bash(&format!("prometeu join {cart} {invitation} {} --headless --frames 10", flags.join(" ")), None);
        host.finish().success();
    }

    /// A host's address and code are never those on the page, so only their form is compared.
    fn compare_invitation(&self, shown: &str) {
        let Some((_, invitation)) = &self.host else { panic!("{shown}: output belongs in a console block") };
        let code_form = |text: &str| text.rsplit(' ').next().unwrap().replace(char::is_alphanumeric, "X");
        assert!(fits(shown, "notice: Hosting on …. The code is …"), "{shown}");
        assert_eq!(code_form(shown), code_form(invitation));
    }
}

fn open_hub() {
    let mut rig = Rig::new(&[]);
    rig.start(&[], &[]);
    rig.focus();
}

/// Whether `text` is `pattern`, in which `…` stands for anything.
fn fits(text: &str, pattern: &str) -> bool {
    let Some((start, pattern)) = pattern.split_once('…') else { return text == pattern };
    let (middle, end) = pattern.rsplit_once('…').unwrap_or(("", pattern));
    let between = text.strip_prefix(start).and_then(|text| text.strip_suffix(end));
    between.and_then(|text| middle.split('…').try_fold(text, |text, part| Some(text.split_once(part)?.1))).is_some()
}
