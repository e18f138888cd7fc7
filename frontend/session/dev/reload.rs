//! Taking each new version of the cart's files.

use std::collections::BTreeSet;
use std::sync::Arc;

use prometeu_cart::{Cart, Diagnostic, File};
use prometeu_machine::Fault;
use prometeu_machine::input::Script;
use prometeu_machine::reload::Reload;

use crate::session::{Command, Mode, PlayArgs, Session, cart_cap};
use crate::storage::CartWatcher;

/// How many names a notice lists, and how many sentences of each kind a reload adds to it.
const LISTED: usize = 5;

impl Session {
    pub(in crate::session) fn watch_files(&mut self) -> anyhow::Result<()> {
        let PlayArgs { cart, wav, .. } = &self.setup.args;
        if self.dev().is_none() {
            return Ok(());
        }
        if cart.exists() {
            self.dev.watcher = Some(CartWatcher::start(cart, wav.as_deref().as_slice())?);
        } else {
            self.terminal.notice("A bundled cart has no files to edit, so nothing will reload.".into());
        }
        Ok(())
    }

    /// Reloads the cart if its files have changed, and says whether they had.
    pub fn poll_files(&mut self) -> anyhow::Result<bool> {
        let watcher = self.dev.watcher.as_ref().filter(|_| self.loading.is_none());
        match watcher.and_then(CartWatcher::take) {
            Some(Ok(cart)) => self.reload(cart)?,
            Some(Err(error)) => self.refuse(error.into(), None),
            None => return Ok(false),
        }
        Ok(true)
    }

    /// Goes on with a new version of the cart, from the start of the frame in progress. If the version is at fault,
    /// the old one plays on.
    fn reload(&mut self, cart: Cart) -> anyhow::Result<()> {
        let cart = cart.sharing(&self.setup.cart);
        let is_same = |other: &Cart| other.hash() == cart.hash();
        if is_same(&self.setup.cart) {
            if self.dev.refusal.is_some() {
                self.terminal.notice("The files are again what is playing.".into());
            }
            self.accept(cart);
            return Ok(());
        }
        if self.dev.refused.as_ref().is_some_and(is_same) {
            return Ok(());
        }
        let changed = changed_files(&self.setup.cart, &cart);
        let last_seen = self.dev.refused.as_ref().unwrap_or(&self.setup.cart);
        if let Some(empty) = changed.iter().find(|path| was_emptied(path, last_seen, &cart)) {
            self.refuse(Diagnostic::new("the file is empty").in_file(empty).into(), Some(cart));
            return Ok(());
        }
        let headline = format!("Reloaded {}", some_of(&changed));
        let is_booted = self.machine().is_between_frames() || self.machine().next_frame() > 1;
        if !is_booted || !self.machine().has_game() {
            self.accept(cart);
            self.terminal.notice(format!("{headline}, and started it again."));
            if is_booted {
                self.command(Command::Restart)
            } else {
                self.replay()
            }
            return Ok(());
        }
        match self.reload_at_frame_start(&cart) {
            Ok(reload) => {
                self.accept(cart);
                self.note_edit("a reload");
                self.run.machine.preview();
                self.report(headline, reload)
            }
            Err(fault) => {
                self.refuse(*fault, Some(cart));
                Ok(())
            }
        }
    }

    fn reload_at_frame_start(&mut self, cart: &Cart) -> Result<Reload, Box<Fault>> {
        let options = self.run.options(&self.setup);
        let machine = &mut self.run.machine;
        let Some(start) = self.dev.frame_start.as_ref().filter(|_| !machine.is_between_frames()) else {
            return machine.reload(cart, options);
        };
        let unfinished = machine.snapshot();
        machine.restore(start);
        let reload = machine.reload(cart, options).inspect_err(|_| machine.restore(&unfinished))?;
        self.plan_to_repeat();
        Ok(reload)
    }

    /// Brings a machine that has gone back to before a reload up to the newest version.
    pub(super) fn catch_up(&mut self) {
        if !self.machine().is_between_frames() || self.machine().cart().hash() == self.setup.cart.hash() {
            return;
        }
        let options = self.run.options(&self.setup);
        match self.run.machine.reload(&self.setup.cart, options) {
            Ok(_) => self.note_edit("a reload"),
            Err(fault) => {
                self.terminal.notice(format!("This moment cannot take the new code, so it is replayed: {fault}"));
                self.replay();
            }
        }
    }

    /// Makes the next run one of the files as they are, even if they could not be merged into this one.
    pub(in crate::session) fn accept_refused(&mut self) {
        if let Some(cart) = self.dev.refused.take() {
            self.accept(cart);
        }
    }

    fn accept(&mut self, cart: Cart) {
        (self.dev.refusal, self.dev.refused) = (None, None);
        let old = std::mem::replace(&mut self.setup.cart, cart);
        self.move_breakpoints(&old);
        if old.hash() != self.setup.cart.hash() {
            // The digests of a recording are those of the code that it was made on.
            let unverified = |script: &Script| Arc::new(Script { digests: Default::default(), ..script.clone() });
            self.setup.script = self.setup.script.as_deref().map(unverified);
        }
        match cart_cap(&self.setup.cart) {
            _ if self.setup.args.cap.is_some() => {}
            Ok(cap) if cart_cap(&old).ok().as_ref() != Some(&cap) => self.command(Command::SetCap(cap)),
            Ok(_) => {}
            Err(error) => self.terminal.notice(error.to_string()),
        }
    }

    fn refuse(&mut self, mut fault: Fault, cart: Option<Cart>) {
        fault.traceback.clear();
        if self.dev.refusal.as_deref() != Some(&fault) {
            self.terminal.diagnose("error", &format!("{fault}\nNot reloaded: the old version plays on."));
        }
        (self.dev.refusal, self.dev.refused) = (Some(Arc::new(fault)), cart);
    }

    fn report(&mut self, headline: String, reload: Reload) -> anyhow::Result<()> {
        let Reload { patch, effects, callback_fault } = reload;
        let names = [patch.functions.as_slice(), &patch.values].concat();
        let details = if names.is_empty() { String::new() } else { format!(": {}", some_of(&names)) };
        self.terminal.notice(format!("{headline}{details}."));
        for sentences in [patch.conflicts, patch.stale] {
            let unlisted = sentences.len().saturating_sub(LISTED);
            let rest = (unlisted > 0).then(|| format!("The same goes for {unlisted} more."));
            sentences.into_iter().take(LISTED).chain(rest).for_each(|sentence| self.terminal.notice(sentence));
        }
        if names.iter().any(|name| name == "init") {
            self.dev.init_is_stale = true;
            let how = if self.setup.mode == Mode::Window { "Press 0" } else { "With --prompt, type :replay" };
            self.terminal
                .notice(format!("init() has changed, but has already run. {how} to restart and replay to this frame."));
        }
        self.perform(effects)?;
        if let Some(fault) = callback_fault {
            self.terminal.diagnose("error", &fault.to_string());
        }
        Ok(self.flush()?)
    }
}

fn changed_files(old: &Cart, new: &Cart) -> Vec<String> {
    let edited = new.files().filter(|file| old.find(file.path()).map(File::hash) != Some(file.hash()));
    let removed = old.files().filter(|file| new.find(file.path()).is_none());
    let paths: BTreeSet<_> = edited.chain(removed).filter(|file| file.is_playable()).map(File::path).collect();
    paths.into_iter().map(String::from).collect()
}

/// An editor empties a file before it writes it, and an empty file is valid Lua and valid YAML.
fn was_emptied(path: &str, old: &Cart, new: &Cart) -> bool {
    let is_empty = |cart: &Cart| cart.find(path).map(|file| file.bytes().is_empty());
    (is_empty(old), is_empty(new)) == (Some(false), Some(true))
}

fn some_of(names: &[String]) -> String {
    match names.split_at_checked(LISTED) {
        Some((first, rest)) if !rest.is_empty() => format!("{} and {} more", first.join(", "), rest.len()),
        _ => names.join(", "),
    }
}
