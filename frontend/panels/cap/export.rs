//! Writes the report on the game being played, away from both the game's thread and the window's.

use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, TryRecvError};
use std::time::Duration;

use anyhow::Context;

use super::CapWatcher;
use crate::panels::Link;
use crate::report::Certificate;
use crate::session::write_output;

#[derive(Default)]
pub struct Exporter {
    /// Where the news of the report being written will come from.
    outcome: Option<Receiver<anyhow::Result<PathBuf>>>,
}

impl Exporter {
    pub fn start(&mut self, link: &mut Link<CapWatcher>) {
        let (sender, receiver) = mpsc::channel();
        self.outcome = Some(receiver);
        link.send(|_, session| {
            let (certificate, folder) = (session.certificate(), session.data_dir());
            std::thread::spawn(move || sender.send(write(&certificate, folder)));
        });
    }

    pub fn poll(&mut self, context: &egui::Context, link: &mut Link<CapWatcher>) {
        let Some(outcome) = self.outcome.as_ref().map(Receiver::try_recv) else { return };
        match outcome {
            Ok(Ok(page)) => {
                link.notice(format!("Wrote the CAP report {}, with .txt and .json beside it.", page.display()))
            }
            Ok(Err(error)) => link.notice(format!("The CAP report was not written: {error:#}.")),
            Err(TryRecvError::Empty) => return context.request_repaint_after(Duration::from_millis(50)),
            Err(TryRecvError::Disconnected) => {}
        }
        self.outcome = None;
    }
}

/// Reports go outside the working folder, which is often the cart: a new file there would change its hash.
fn write(certificate: &Certificate, data_dir: Option<PathBuf>) -> anyhow::Result<PathBuf> {
    let folder = data_dir.context("there is no data folder; give --data-dir")?.join("reports");
    std::fs::create_dir_all(&folder).with_context(|| format!("cannot make {}", folder.display()))?;
    let path =
        |number: u32, extension: &str| folder.join(format!("cap-{}-{number}.{extension}", certificate.cart.id()));
    let number = (1..u32::MAX).find(|&number| !path(number, "html").exists()).unwrap_or_default();
    write_output(&path(number, "txt"), certificate.text())?;
    write_output(&path(number, "json"), certificate.json()?)?;
    write_output(&path(number, "html"), certificate.html())?;
    Ok(path(number, "html"))
}
