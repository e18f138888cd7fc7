//! Readings of time and memory. A child process adds them to a file in its working folder, for its parent.

use std::fs::{self, File};
use std::io::Write;
use std::path::Path;
use std::time::Duration;

use cpu_time::ProcessTime;
use serde::{Deserialize, Serialize};

const FILE: &str = "readings.json";

#[derive(Serialize, Deserialize)]
pub struct Reading {
    pub row: String,
    pub time: Duration,
    pub peak_kib: Option<u64>,
}

/// Sums the time of several pieces of work, and follows the memory from its making.
pub struct Meter {
    time: Duration,
    pieces: u32,
}

impl Meter {
    pub fn new() -> Self {
        // Linux then counts the peak from now.
        _ = fs::write("/proc/self/clear_refs", "5");
        Self { time: Duration::ZERO, pieces: 0 }
    }

    pub fn time<T>(&mut self, work: impl FnOnce() -> T) -> T {
        let start = ProcessTime::now();
        let result = work();
        (self.time, self.pieces) = (self.time + start.elapsed(), self.pieces + 1);
        result
    }

    /// Reports the mean time of a piece.
    pub fn report(self, row: &str) {
        let status = fs::read_to_string("/proc/self/status").unwrap_or_default();
        let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.strip_suffix("kB"));
        let peak_kib = peak.and_then(|kib| kib.trim().parse().ok());
        let reading = Reading { row: row.into(), time: self.time / self.pieces, peak_kib };
        let mut file = File::options().create(true).append(true).open(FILE).unwrap();
        file.write_all(&serde_json::to_vec(&reading).unwrap()).unwrap();
    }
}

/// Reports the mean of `count` calls of `work`.
pub fn mean(row: &str, count: u32, mut work: impl FnMut()) {
    let mut meter = Meter::new();
    (0..count).for_each(|_| meter.time(&mut work));
    meter.report(row);
}

/// Reports one call of `work`.
pub fn once<T>(row: &str, work: impl FnOnce() -> T) -> T {
    let mut meter = Meter::new();
    let result = meter.time(work);
    meter.report(row);
    result
}

/// Reports all that this process has done when `work` ends.
pub fn whole_process<T>(row: &str, work: impl FnOnce() -> T) -> T {
    let result = work();
    Meter { time: ProcessTime::now().as_duration(), pieces: 1 }.report(row);
    result
}

/// All that was reported in `folder`.
pub fn readings(folder: &Path) -> Vec<Reading> {
    let bytes = fs::read(folder.join(FILE)).unwrap_or_default();
    serde_json::Deserializer::from_slice(&bytes).into_iter().map(Result::unwrap).collect()
}
