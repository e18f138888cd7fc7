//! Reads a cart again whenever its files have changed and come to rest.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::{Duration, Instant, SystemTime};

use anyhow::Context;
use notify_debouncer_full::notify::event::{AccessKind, AccessMode, CreateKind, ModifyKind};
use notify_debouncer_full::notify::{self, EventKind, EventKindMask, RecommendedWatcher, RecursiveMode};
use notify_debouncer_full::{Config, DebounceEventResult, DebouncedEvent, Debouncer, NoCache, new_debouncer_opt};
use prometeu_cart::{Cart, Diagnostic, MAX_FILES, path};
use walkdir::WalkDir;

use super::{cart_folder, open_cart};

const DEBOUNCE: Duration = Duration::from_millis(2);
/// The silence that ends the saving of one file, and that of several, as in a switch of branches.
const QUIET: Duration = Duration::from_millis(10);
const QUIET_AFTER_MANY: Duration = Duration::from_millis(50);
/// How long a file that is still open for writing, or a stream of changes, may hold up a reload.
const PATIENCE: Duration = Duration::from_secs(2);
/// Network drives, WSL and containers may report no events, so the files' sizes and dates are also compared this often.
const SCAN_EVERY: Duration = Duration::from_secs(1);

/// A cart as it now is on disk, or why it cannot be read.
pub type Version = Result<Cart, Diagnostic>;

/// Watches a cart's files from a thread of its own.
pub struct CartWatcher {
    versions: Receiver<Version>,
    signals: Sender<Signal>,
}

enum Signal {
    Events(DebounceEventResult),
    Quit,
}

impl CartWatcher {
    /// Watches the cart at `path`, but not the `outputs` that this process writes. The first version is the present
    /// one, so that no save is missed.
    pub fn start(path: &Path, outputs: &[&Path]) -> anyhow::Result<Self> {
        let root = cart_folder(path).map_or_else(|| path.canonicalize(), Ok);
        let root = root.with_context(|| format!("cannot watch {} for changes", path.display()))?;
        let ((signals, inbox), (outbox, versions)) = (mpsc::channel(), mpsc::channel());
        let events = signals.clone();
        let kinds = notify::Config::default().with_event_kinds(EventKindMask::CORE | EventKindMask::ACCESS_CLOSE);
        let config = Config::default().with_timeout(DEBOUNCE).with_notify_config(kinds.with_follow_symlinks(false));
        let debouncer = new_debouncer_opt(config, move |batch| _ = events.send(Signal::Events(batch)), NoCache);
        let outputs = outputs.iter().filter_map(|output| output.canonicalize().ok()).collect();
        let mut watch = Watch { debouncer: debouncer.ok(), root, outputs, inbox };
        watch.subscribe();
        thread::Builder::new().name("cart watcher".into()).spawn(move || watch.run(&outbox))?;
        Ok(Self { versions, signals })
    }

    /// The newest version that has not been taken.
    pub fn take(&self) -> Option<Version> {
        self.versions.try_iter().last()
    }

    /// Waits for the next version.
    pub fn wait(&self) -> Option<Version> {
        self.versions.recv().ok()
    }
}

impl Drop for CartWatcher {
    fn drop(&mut self) {
        _ = self.signals.send(Signal::Quit);
    }
}

struct Watch {
    /// `None` if the system has no watcher to spare, which leaves the scan.
    debouncer: Option<Debouncer<RecommendedWatcher, NoCache>>,
    /// The cart's folder, or its one file.
    root: PathBuf,
    outputs: Vec<PathBuf>,
    inbox: Receiver<Signal>,
}

/// The changes that belong to one save.
struct Burst {
    began: Instant,
    last: Instant,
    paths: BTreeSet<PathBuf>,
    /// Files that were written and are not closed yet. Only Linux tells.
    open: BTreeSet<PathBuf>,
}

impl Burst {
    fn new() -> Self {
        Self { began: Instant::now(), last: Instant::now(), paths: BTreeSet::new(), open: BTreeSet::new() }
    }

    fn end(&self) -> Instant {
        let quiet = match self.paths.len() {
            _ if !self.open.is_empty() => PATIENCE,
            0 | 1 => QUIET,
            _ => QUIET_AFTER_MANY,
        };
        (self.last + quiet).min(self.began + PATIENCE)
    }
}

impl Watch {
    /// The folder above is watched too, since the cart itself may be replaced.
    fn subscribe(&mut self) {
        let Some(debouncer) = &mut self.debouncer else { return };
        _ = self.root.parent().map(|parent| debouncer.watch(parent, RecursiveMode::NonRecursive));
        if self.root.is_dir() {
            _ = debouncer.unwatch(&self.root);
            _ = debouncer.watch(&self.root, RecursiveMode::Recursive);
        }
    }

    fn run(mut self, outbox: &Sender<Version>) {
        let (mut burst, mut stamps, mut scan_at) = (Some(Burst::new()), Vec::new(), Instant::now());
        loop {
            match self.inbox.recv_timeout(burst.as_ref().map_or(scan_at, Burst::end) - Instant::now()) {
                Ok(Signal::Quit) => return,
                Ok(Signal::Events(Ok(events))) => events.iter().for_each(|event| self.note(event, &mut burst)),
                Ok(Signal::Events(Err(_))) => _ = burst.get_or_insert_with(Burst::new),
                Err(_) => {}
            }
            if burst.is_none() && scan_at <= Instant::now() {
                burst = (self.scan() != stamps).then(Burst::new);
                scan_at = Instant::now() + SCAN_EVERY;
            }
            let Some(over) = burst.take_if(|burst| burst.end() <= Instant::now()) else { continue };
            if over.paths.contains(&self.root) {
                self.subscribe();
            }
            (stamps, scan_at) = (self.scan(), Instant::now() + SCAN_EVERY);
            _ = outbox.send(open_cart(&self.root));
        }
    }

    /// The size and date of each file that matters.
    fn scan(&self) -> Vec<(PathBuf, u64, Option<SystemTime>)> {
        let walk = WalkDir::new(&self.root).sort_by_file_name().into_iter();
        let entries = walk.filter_entry(|entry| self.matters(entry.path())).flatten().take(MAX_FILES);
        let stamp = |entry: walkdir::DirEntry| {
            let metadata = entry.metadata().ok().filter(|metadata| metadata.is_file())?;
            Some((entry.into_path(), metadata.len(), metadata.modified().ok()))
        };
        entries.filter_map(stamp).collect()
    }

    fn note(&self, event: &DebouncedEvent, burst: &mut Option<Burst>) {
        if event.need_rescan() {
            burst.get_or_insert_with(Burst::new);
        }
        for path in event.paths.iter().filter(|path| self.matters(path)) {
            let burst = burst.get_or_insert_with(Burst::new);
            burst.last = Instant::now();
            burst.paths.insert(path.clone());
            match event.kind {
                EventKind::Modify(ModifyKind::Data(_)) if cfg!(target_os = "linux") => burst.open.insert(path.clone()),
                EventKind::Create(CreateKind::File) if cfg!(target_os = "linux") => burst.open.insert(path.clone()),
                EventKind::Access(AccessKind::Close(AccessMode::Write)) => burst.open.remove(path),
                EventKind::Remove(_) | EventKind::Modify(ModifyKind::Name(_)) => burst.open.remove(path),
                _ => false,
            };
        }
    }

    /// Leaves out editors' own files, version control, and notes or logs that are kept beside the code.
    fn matters(&self, path: &Path) -> bool {
        let Ok(inner) = path.strip_prefix(&self.root) else { return false };
        let name = inner.file_name().unwrap_or_default().to_string_lossy();
        // Vim tests a folder with a file whose name is a number.
        let may_be_folder =
            || path.is_dir() || (inner.extension().is_none() && name.parse::<u32>().is_err() && !path.exists());
        !inner.iter().any(|part| path::is_hidden(&part.to_string_lossy()))
            && !self.outputs.iter().any(|output| output == path)
            && (name.is_empty()
                || path::is_playable(&name)
                || inner.extension().is_some_and(|it| it == "toml")
                || may_be_folder())
    }
}
