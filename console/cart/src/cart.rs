//! The set of files that makes a cart.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use unicode_normalization::UnicodeNormalization;
use xxhash_rust::xxh3::Xxh3;

use crate::{CartId, Diagnostic, File, MANIFEST_FILE, Manifest, path};

/// The file that a cart starts from.
pub const MAIN_FILE: &str = "main.lua";
/// The most files in a cart.
pub const MAX_FILES: usize = 16_384;
/// The most bytes in all of a cart's files, unpacked.
pub const MAX_CART_BYTES: u64 = 256 << 20;

/// Tells one version of a game from another. Shown as 32 hexadecimal digits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct CartHash(pub u128);

impl fmt::Display for CartHash {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:032x}", self.0)
    }
}

/// A cartridge. Cloning shares everything.
#[derive(Clone, Debug)]
pub struct Cart(Arc<Contents>);

#[derive(Clone, Debug)]
struct Contents {
    name: String,
    /// By [`path::key`].
    files: BTreeMap<String, File>,
    main: File,
    manifest: Manifest,
    derived_id: CartId,
    hash: CartHash,
}

impl Cart {
    /// A cart of these paths and contents, in any order. `name` stands in for a missing title.
    pub fn new<P: AsRef<str>, B: Into<Arc<[u8]>>>(
        name: &str,
        files: impl IntoIterator<Item = (P, B)>,
    ) -> Result<Self, Diagnostic> {
        let mut by_key = BTreeMap::new();
        for (path, bytes) in files {
            let file = File::new(path::normalize(path.as_ref())?, bytes.into());
            if let Some(twin) = by_key.insert(file.path().to_lowercase(), file.clone()) {
                let mut paths = [twin.path(), file.path()];
                paths.sort_unstable();
                return Err(Diagnostic::new(format!("\"{}\" and \"{}\" are the same path", paths[0], paths[1]))
                    .with_help("letter case does not count in a cart's paths; rename one of them"));
            }
        }
        let main = by_key.get(MAIN_FILE).ok_or_else(|| missing_main(&by_key))?.clone();
        let manifest = by_key.get(MANIFEST_FILE).map(Manifest::read).transpose()?.unwrap_or_default();
        Ok(Self::assemble(name, by_key, main, manifest))
    }

    /// A cart of one Lua file, which keeps its own name in messages.
    pub fn single(file_name: &str, source: impl Into<Arc<[u8]>>) -> Self {
        let main = File::new(file_name.into(), source.into());
        let name = file_name.rsplit_once('.').map_or(file_name, |(stem, _)| stem);
        Self::assemble(name, BTreeMap::from([(MAIN_FILE.into(), main.clone())]), main, Manifest::default())
    }

    fn assemble(name: &str, files: BTreeMap<String, File>, main: File, manifest: Manifest) -> Self {
        let mut hasher = Xxh3::new();
        for (key, file) in &files {
            if key == MAIN_FILE || (file.is_playable() && !key.starts_with("tests/")) {
                hasher.update(&(key.len() as u32).to_le_bytes());
                hasher.update(key.as_bytes());
                hasher.update(&file.hash().to_le_bytes());
            }
        }
        let hash = CartHash(hasher.digest128());
        let derived_id = CartId::derive(name, name.as_bytes());
        Self(Arc::new(Contents { name: name.nfc().collect(), files, main, manifest, derived_id, hash }))
    }

    /// Says where the cart was found, which decides its id when the manifest gives none.
    #[must_use]
    pub fn located_at(mut self, location: &[u8]) -> Self {
        let contents = Arc::make_mut(&mut self.0);
        contents.derived_id = CartId::derive(&contents.name, location);
        self
    }

    /// The same cart, but holding no second copy of a file that an `earlier` version has too.
    #[must_use]
    pub fn sharing(mut self, earlier: &Self) -> Self {
        for (key, file) in &mut Arc::make_mut(&mut self.0).files {
            if let Some(same) =
                earlier.0.files.get(key).filter(|old| old.hash() == file.hash() && old.path() == file.path())
            {
                file.clone_from(same);
            }
        }
        self
    }

    /// The manifest's title, or else the cart's name.
    pub fn title(&self) -> &str {
        self.0.manifest.title.as_ref().unwrap_or(&self.0.name)
    }

    /// The manifest's id, or else one derived from the cart's location.
    pub fn id(&self) -> &CartId {
        self.0.manifest.id.as_ref().unwrap_or(&self.0.derived_id)
    }

    /// What cart.toml says.
    pub fn manifest(&self) -> &Manifest {
        &self.0.manifest
    }

    /// A hash of the code, actions and assets. The manifest, tests/, notes and recordings are not in it.
    pub fn hash(&self) -> CartHash {
        self.0.hash
    }

    /// main.lua, or the one file of a single-file cart.
    pub fn main(&self) -> &File {
        &self.0.main
    }

    /// Every file, in the same order on every host.
    pub fn files(&self) -> impl ExactSizeIterator<Item = &File> {
        self.0.files.values()
    }

    /// The files in `folder` and in the folders below it, in the order of [`Cart::files`].
    pub fn files_under(&self, folder: &str) -> impl Iterator<Item = &File> + use<'_> {
        let prefix = folder.trim_end_matches('/').to_lowercase() + "/";
        self.0.files.range(prefix.clone()..).take_while(move |(key, _)| key.starts_with(&prefix)).map(|(_, file)| file)
    }

    /// The file at `path`, if there is one.
    pub fn find(&self, path: &str) -> Option<&File> {
        let by_key = self.0.files.get(path).or_else(|| self.0.files.get(&path::key(path).ok()?));
        // The file of a single-file cart also goes by its own name.
        by_key.or(Some(self.main()).filter(|main| main.path() == path))
    }

    /// The file at `path`, or why there is none and what may have been meant. A miss looks at every path.
    pub fn file(&self, path: &str) -> Result<&File, Diagnostic> {
        self.find(path).ok_or_else(|| match path::normalize(path) {
            Ok(plain) => self.missing(&plain),
            Err(error) => error,
        })
    }

    fn missing(&self, path: &str) -> Diagnostic {
        let error = Diagnostic::new(format!("the cart has no file \"{path}\""));
        if path.split('/').any(path::is_hidden) {
            return error.with_help("hidden files are left out of carts; rename it");
        }
        let stem = |path| {
            let name = path::file_name(path);
            name.rsplit_once('.').map_or(name, |(stem, _)| stem)
        };
        let key = path.to_lowercase();
        let files = || self.0.files.iter();
        let misplaced = files()
            .find(|(other, _)| path::file_name(other) == path::file_name(&key))
            .or_else(|| files().find(|(other, _)| stem(other) == stem(&key)));
        match misplaced {
            Some((_, file)) => error.with_help(format!("did you mean \"{}\"?", file.path())),
            None if self.0.files.len() == 1 => {
                error.with_help("a cart with assets or modules is a folder that holds main.lua; run that folder")
            }
            None => error.suggesting(path, self.files().map(File::path)),
        }
    }
}

fn missing_main(files: &BTreeMap<String, File>) -> Diagnostic {
    let help = match files.values().find(|file| path::file_name(file.path()).eq_ignore_ascii_case(MAIN_FILE)) {
        Some(file) => format!("there is one at \"{}\"; that folder may be the cart", file.path()),
        None => format!("a cart starts from {MAIN_FILE}, at the top of its folder"),
    };
    Diagnostic::new(format!("the cart has no {MAIN_FILE}")).with_help(help)
}
