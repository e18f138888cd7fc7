//! Sound output. The emulation thread resamples each tick into a lock-free ring, and cpal's callback empties it.

mod device;
mod ring;

use std::sync::mpsc::{self, Receiver, SyncSender};
use std::time::Duration;

pub use device::describe_device;
use device::{Event, Signal};
pub use ring::{Drain, Feed, ring};

/// The longest that opening waits for the device, so that a cart's first sound is not cut.
const OPENING_WAIT: Duration = Duration::from_millis(100);

/// The default sound device, whenever there is one.
pub struct Speaker {
    feed: Option<Feed>,
    volume: f32,
    notice: Option<String>,
    /// Whether the player has been told that there is no sound.
    is_known_silent: bool,
    events: Receiver<Event>,
    signals: SyncSender<Signal>,
}

impl Speaker {
    /// Starts looking for a device. Without one, the speaker takes samples all the same and gives one notice.
    pub fn open() -> Self {
        let (report, events) = mpsc::channel();
        let signals = device::keep_open(report);
        let mut speaker = Self { feed: None, volume: 1.0, notice: None, is_known_silent: false, events, signals };
        if let Ok(event) = speaker.events.recv_timeout(OPENING_WAIT) {
            speaker.handle(event);
        }
        speaker
    }

    /// Plays one tick of 48 kHz interleaved stereo. It never blocks.
    pub fn push(&mut self, samples: &[i16]) {
        self.catch_up();
        if let Some(feed) = &mut self.feed {
            feed.push(samples, self.volume);
        }
    }

    /// Sets the player's volume, from 0 to 1.
    pub fn set_volume(&mut self, volume: f32) {
        self.volume = if volume.is_nan() { 1.0 } else { volume.clamp(0.0, 1.0) };
    }

    /// What the player should be told about the device, if anything has changed.
    pub fn take_notice(&mut self) -> Option<String> {
        self.catch_up();
        self.notice.take()
    }

    fn catch_up(&mut self) {
        while let Ok(event) = self.events.try_recv() {
            self.handle(event);
        }
    }

    fn handle(&mut self, event: Event) {
        let notice;
        (self.feed, notice) = match event {
            Event::Opened(feed) => (Some(feed), "A sound device was found; sound is on."),
            Event::Unavailable => (None, "No sound device was found; playing without sound."),
        };
        if self.is_known_silent != self.feed.is_none() {
            self.is_known_silent = self.feed.is_none();
            self.notice = Some(notice.into());
        }
    }
}

impl Drop for Speaker {
    fn drop(&mut self) {
        // The thread is not joined, since a driver can hang. If this is not delivered, its next report fails and it ends.
        let _ = self.signals.try_send(Signal::Quit);
    }
}
