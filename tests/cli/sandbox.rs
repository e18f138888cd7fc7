//! A scratch folder in which to run the binary, with a home of its own and no display.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

/// The binary under test.
pub const PROMETEU: &str = env!("CARGO_BIN_EXE_prometeu");

/// The path of a file in the repository.
pub fn repo_path(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// The folder. It is the working directory of all that runs in it, and is removed when dropped.
pub struct Sandbox(tempfile::TempDir);

impl Default for Sandbox {
    fn default() -> Self {
        Self(tempfile::tempdir().unwrap())
    }
}

impl Sandbox {
    /// A sandbox that holds these files, given as path and text.
    pub fn with(files: &[(&str, &str)]) -> Self {
        let sandbox = Self::default();
        for (path, text) in files {
            sandbox.write(path, text);
        }
        sandbox
    }

    /// The full path of a file in the sandbox.
    pub fn path(&self, path: &str) -> PathBuf {
        self.0.path().join(path)
    }

    /// Writes a file, and makes the folders above it.
    pub fn write(&self, path: &str, contents: impl AsRef<[u8]>) {
        let path = self.path(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
    }

    /// Reads a text file.
    pub fn read(&self, path: &str) -> String {
        fs::read_to_string(self.path(path)).unwrap_or_else(|error| panic!("{path}: {error}"))
    }

    /// Any program, set to run in the sandbox.
    pub fn command(&self, program: impl AsRef<std::ffi::OsStr>) -> Command {
        let mut command = Command::new(program);
        command.current_dir(self.0.path()).env("HOME", self.path("home"));
        for name in ["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET", "XDG_CONFIG_HOME", "XDG_DATA_HOME"] {
            command.env_remove(name);
        }
        command
    }

    /// Runs `prometeu` to its end.
    pub fn run(&self, args: &[&str]) -> Outcome {
        Outcome::of(self.command(PROMETEU).args(args))
    }

    /// The same, with the words of `line` as its arguments.
    pub fn run_line(&self, line: &str) -> Outcome {
        self.run(&Vec::from_iter(line.split_whitespace()))
    }
}

/// What a finished program left.
#[derive(Debug)]
pub struct Outcome {
    /// `None` if a signal ended it.
    pub status: Option<i32>,
    /// Its standard output.
    pub stdout: String,
    /// Its standard error.
    pub stderr: String,
}

impl Outcome {
    /// Runs a command to its end.
    pub fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap_or_else(|error| panic!("{command:?}: {error}"));
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        Self { status: output.status.code(), stdout: text(&output.stdout), stderr: text(&output.stderr) }
    }

    /// Asserts status 0, and gives the standard output.
    #[track_caller]
    pub fn success(self) -> String {
        assert_eq!(self.status, Some(0), "{}{}", self.stdout, self.stderr);
        self.stdout
    }

    /// Asserts status 1, and gives the standard error.
    #[track_caller]
    pub fn failure(self) -> String {
        assert_eq!(self.status, Some(1), "{}{}", self.stdout, self.stderr);
        self.stderr
    }
}

/// A PNG's pixels as `0xRRGGBB`.
#[derive(PartialEq)]
pub struct Image {
    /// In pixels.
    pub width: usize,
    /// In pixels.
    pub height: usize,
    /// Row by row.
    pub pixels: Vec<u32>,
}

impl Image {
    /// Reads a colour PNG.
    pub fn open(path: &Path) -> Self {
        let mut decoder = png::Decoder::new(std::io::Cursor::new(fs::read(path).unwrap()));
        decoder.set_transformations(png::Transformations::normalize_to_color8());
        let mut reader = decoder.read_info().unwrap();
        let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
        let info = reader.next_frame(&mut bytes).unwrap();
        let pixels = bytes.chunks(info.color_type.samples()).map(|p| u32::from_be_bytes([0, p[0], p[1], p[2]]));
        Self { width: info.width as usize, height: info.height as usize, pixels: pixels.collect() }
    }

    /// One pixel.
    pub fn at(&self, x: usize, y: usize) -> u32 {
        self.pixels[y * self.width + x]
    }
}
