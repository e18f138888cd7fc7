//! The thread that opens the default device through cpal, and opens it again whenever it goes.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, Sender, SyncSender};
use std::time::Duration;

use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use cpal::{BufferSize, Device, ErrorKind, FromSample, SampleFormat, SizedSample, Stream, StreamConfig};
use prometeu_audio::SAMPLE_RATE;

use super::{Drain, Feed, ring};

const RETRY_AFTER: Duration = Duration::from_secs(1);
/// Spares a device that fails as soon as it opens.
const REOPEN_AFTER: Duration = Duration::from_millis(250);
/// Ample time for the stream's owner to wake and drop it.
const CLOSING: Duration = Duration::from_millis(250);
/// A stream that asks for nothing for this long has died without saying so.
const STALL: Duration = Duration::from_secs(3);

pub(super) enum Event {
    Opened(Feed),
    Unavailable,
}

pub(super) enum Signal {
    Failed,
    Quit,
}

/// Starts the thread. It reports each attempt to open the device.
pub(super) fn keep_open(report: Sender<Event>) -> SyncSender<Signal> {
    let (signal, signals) = mpsc::sync_channel(2);
    let (on_failure, to_speaker) = (signal.clone(), report.clone());
    let thread = std::thread::Builder::new().name("sound device".into());
    if thread.spawn(move || while attempt(&to_speaker, &on_failure, &signals).is_some() {}).is_err() {
        let _ = report.send(Event::Unavailable);
    }
    signal
}

/// Opens the device, plays until it fails, and waits a moment. `None` means that the speaker is gone.
fn attempt(report: &Sender<Event>, on_failure: &SyncSender<Signal>, signals: &Receiver<Signal>) -> Option<()> {
    let has_failed_within = |time| match signals.recv_timeout(time) {
        Ok(Signal::Quit) => None,
        signal => Some(signal.is_ok()),
    };
    let pulse = Arc::new(AtomicBool::new(false));
    let Some((stream, feed)) = open(&pulse, on_failure) else {
        report.send(Event::Unavailable).ok()?;
        return has_failed_within(RETRY_AFTER).map(drop);
    };
    report.send(Event::Opened(feed)).ok()?;
    while !has_failed_within(STALL)? && pulse.swap(false, Ordering::Relaxed) {}
    drop(stream);
    has_failed_within(REOPEN_AFTER).map(drop)
}

/// The default device's name and own format, if a stream can be opened on it.
pub fn describe_device() -> Option<String> {
    drop(open(&Arc::default(), &mpsc::sync_channel(1).0)?);
    let device = cpal::default_host().default_output_device()?;
    let (description, own) = (device.description().ok()?, device.default_output_config().ok()?);
    Some(format!("{}, {} Hz, {} channels", description.name(), own.sample_rate(), own.channels()))
}

/// ALSA prints its complaints to stderr, from any thread, unless it is given a handler.
fn silence_alsa() {
    #[cfg(target_os = "linux")]
    {
        use std::ffi::{c_char, c_int};
        unsafe extern "C" fn ignore(_: *const c_char, _: c_int, _: *const c_char, _: c_int, _: *const c_char, _: ...) {}
        // SAFETY: the handler reads none of its arguments.
        unsafe { alsa_sys::snd_lib_error_set_handler(Some(ignore)) };
    }
}

fn open(pulse: &Arc<AtomicBool>, on_failure: &SyncSender<Signal>) -> Option<(Stream, Feed)> {
    silence_alsa();
    let device = cpal::default_host().default_output_device()?;
    let own = device.default_output_config().ok()?;
    // ALSA's default is usually a sound server, which converts for itself. Elsewhere, asking for another rate would
    // fail, or change the device for every program.
    let console = cfg!(target_os = "linux").then_some((2, SAMPLE_RATE, SampleFormat::I16));
    let mut formats = console.into_iter().chain([(own.channels(), own.sample_rate(), own.sample_format())]);
    formats.find_map(|(channels, sample_rate, format)| {
        // 8 ms, of which a device holds two. Behind a sound server the callback has no priority, and on a busy host it
        // is often 5 ms late.
        let period = sample_rate / 125;
        let sizes = [BufferSize::Fixed(period), BufferSize::Fixed(2 * period), BufferSize::Default];
        sizes.into_iter().find_map(|buffer_size| {
            let (feed, drain) = ring(sample_rate);
            let config = StreamConfig { channels, sample_rate, buffer_size };
            let stream = builder(format)?(&device, config, drain, pulse.clone(), on_failure.clone())?;
            stream.play().ok().map(|()| (stream, feed))
        })
    })
}

type Builder = fn(&Device, StreamConfig, Drain, Arc<AtomicBool>, SyncSender<Signal>) -> Option<Stream>;

fn builder(format: SampleFormat) -> Option<Builder> {
    Some(match format {
        SampleFormat::I8 => build::<i8>,
        SampleFormat::I16 => build::<i16>,
        SampleFormat::I24 => build::<cpal::I24>,
        SampleFormat::I32 => build::<i32>,
        SampleFormat::I64 => build::<i64>,
        SampleFormat::U8 => build::<u8>,
        SampleFormat::U16 => build::<u16>,
        SampleFormat::U24 => build::<cpal::U24>,
        SampleFormat::U32 => build::<u32>,
        SampleFormat::U64 => build::<u64>,
        SampleFormat::F32 => build::<f32>,
        SampleFormat::F64 => build::<f64>,
        _ => return None,
    })
}

fn build<T: SizedSample + FromSample<f32>>(
    device: &Device,
    config: StreamConfig,
    mut drain: Drain,
    pulse: Arc<AtomicBool>,
    on_failure: SyncSender<Signal>,
) -> Option<Stream> {
    let channels = usize::from(config.channels);
    let play = move |out: &mut [T], _: &cpal::OutputCallbackInfo| {
        pulse.store(true, Ordering::Relaxed);
        drain.fill(out, channels);
    };
    // A dead device may report its error again and again, and only the first is passed on.
    let mut on_failure = Some(on_failure);
    let fail = move |error: cpal::Error| {
        let plays_on = matches!(error.kind(), ErrorKind::Xrun | ErrorKind::DeviceChanged | ErrorKind::RealtimeDenied);
        if let Some(on_failure) = on_failure.take_if(|_| !plays_on) {
            let _ = on_failure.try_send(Signal::Failed);
            // cpal would go on using the device, and ALSA can abort the process after a failed write. So its thread
            // is held here while the stream is dropped.
            if cfg!(target_os = "linux") {
                std::thread::sleep(CLOSING);
            }
        }
    };
    device.build_output_stream(config, play, fail, None).ok()
}
