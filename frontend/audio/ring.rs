//! The two ends of the ring between the machine's clock and the device's.
//!
//! The clocks drift apart. The feeding end measures how much sound is still waiting at each tick, and plays up to 0.5%
//! faster or slower, which nobody hears, to hold that steady.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use cpal::{FromSample, Sample};
use prometeu_audio::SAMPLE_RATE;
use prometeu_audio::resample::{Filter, ONE, TAPS};
use rtrb::{Consumer, Producer, RingBuffer};

type Frame = [f32; 2];

/// The seconds of sound that should be waiting when a tick arrives. With the device's own 16 ms, it is the latency.
const CUSHION: f64 = 0.016;
/// A tick that finds this much more than the cushion is dropped, as when the machine catches up or runs fast.
const SURPLUS: f64 = 0.018;
const MAX_RATE_CHANGE: f64 = 0.005;
/// The change of rate for each second of error. The integral's gain follows from it, for critical damping.
const GAIN: f64 = 0.6;
/// The seconds over which the measure is averaged, to hide the device's bursts.
const SMOOTHING: f64 = 0.4;
/// The seconds in which a jump in the signal or the volume is mostly smoothed away.
const SETTLING: f32 = 0.002;

/// A ring for a device of this many frames a second.
pub fn ring(rate: u32) -> (Feed, Drain) {
    let (producer, consumer) = RingBuffer::new(rate as usize / 2);
    let request = Arc::new(AtomicUsize::new(0));
    let decay = (-1.0 / (SETTLING * rate as f32)).exp();
    let feed = Feed {
        producer,
        request: request.clone(),
        rate: rate.into(),
        decay,
        source: [vec![0; TAPS], vec![0; TAPS]],
        position: 0,
        error: 0.0,
        drift: 0.0,
        gain: 0.0,
        last: [0.0; 2],
        tail: Tail::default(),
    };
    (feed, Drain { consumer, request, decay, last: [0.0; 2], tail: Tail::default() })
}

/// What remains of a signal that was cut off, dying away so that the cut does not click.
#[derive(Default)]
struct Tail(Frame);

impl Tail {
    fn add_to(&mut self, frame: Frame, decay: f32) -> Frame {
        let [left, right] = self.0;
        self.0 = if left.abs() + right.abs() > 1e-6 { [left * decay, right * decay] } else { [0.0; 2] };
        [frame[0] + self.0[0], frame[1] + self.0[1]]
    }
}

/// The machine's end.
pub struct Feed {
    producer: Producer<Frame>,
    /// How many frames the device last asked for at once.
    request: Arc<AtomicUsize>,
    rate: f64,
    decay: f32,
    /// Each side's samples that the filter has not passed yet.
    source: [Vec<i16>; 2],
    position: i64,
    /// The seconds waiting beyond the cushion, averaged.
    error: f64,
    /// How much faster the machine's clock runs than the device's, as learnt so far.
    drift: f64,
    gain: f32,
    last: Frame,
    tail: Tail,
}

impl Feed {
    /// The seconds of sound in the ring.
    pub fn waiting(&self) -> f64 {
        (self.producer.buffer().capacity() - self.producer.slots()) as f64 / self.rate
    }

    /// Adds 48 kHz interleaved stereo.
    pub fn push(&mut self, samples: &[i16], volume: f32) {
        // A device that asks for much at once needs that much ready, and a margin.
        let request = self.request.load(Ordering::Relaxed) as f64 / self.rate;
        let cushion = CUSHION.max(request + CUSHION / 2.0);
        let waiting = self.waiting();
        if waiting > cushion + SURPLUS.max(request) {
            (self.tail, self.gain) = (Tail(self.last), 0.0);
            return;
        }
        if waiting == 0.0 {
            // Sound is starting, or starting again: silence puts the cushion back at once.
            (0..(cushion * self.rate) as usize).for_each(|_| _ = self.producer.push([0.0; 2]));
            (self.tail, self.gain, self.error) = (Tail::default(), 0.0, 0.0);
        }
        let seconds = (samples.len() / 2) as f64 / f64::from(SAMPLE_RATE);
        let change = self.steer(self.waiting() - cushion, seconds);
        self.resample(samples, (f64::from(SAMPLE_RATE) / self.rate * (1.0 + change) * ONE as f64) as i64, volume);
    }

    /// A proportional-integral controller: the integral learns the drift, so that the latency does not depend on it.
    fn steer(&mut self, error: f64, seconds: f64) -> f64 {
        self.error += (error - self.error) * (seconds / SMOOTHING).min(1.0);
        let wanted = self.drift + GAIN * self.error;
        if wanted.abs() < MAX_RATE_CHANGE {
            self.drift += GAIN * GAIN / 4.0 * self.error * seconds;
        }
        wanted.clamp(-MAX_RATE_CHANGE, MAX_RATE_CHANGE)
    }

    fn resample(&mut self, samples: &[i16], step: i64, volume: f32) {
        let filter = Filter::for_step((f64::from(SAMPLE_RATE) / self.rate * ONE as f64) as i64);
        let (frames, _) = samples.as_chunks::<2>();
        let end = frames.len() as i64 * ONE;
        let count = (end - self.position + step - 1) / step;
        let [left, right] = [0, 1].map(|side| {
            let (source, mut resampled) = (&mut self.source[side], vec![0.0; count as usize]);
            source.extend(frames.iter().map(|frame| frame[side]));
            filter.read(source, self.position, step, &mut resampled);
            source.drain(..frames.len());
            resampled
        });
        self.position += count * step - end;
        for (left, right) in left.into_iter().zip(right) {
            let distance = self.gain - volume;
            self.gain = if distance.abs() > 1e-4 { volume + distance * self.decay } else { volume };
            self.last = self.tail.add_to([left * self.gain, right * self.gain], self.decay);
            // Only a device that asks for half a second at once can leave the ring full.
            let _ = self.producer.push(self.last);
        }
    }
}

/// The device's end. It takes no lock and allocates nothing.
pub struct Drain {
    consumer: Consumer<Frame>,
    request: Arc<AtomicUsize>,
    decay: f32,
    last: Frame,
    tail: Tail,
}

impl Drain {
    /// Fills a buffer of interleaved `channels`. Mono gets both sides; channels after the second get silence.
    pub fn fill<T: Sample + FromSample<f32>>(&mut self, out: &mut [T], channels: usize) {
        const LOUDEST: f32 = 32767.0 / 32768.0;
        self.request.store(out.len() / channels, Ordering::Relaxed);
        for out in out.chunks_exact_mut(channels) {
            let frame = self.consumer.pop().unwrap_or_else(|_| {
                self.tail = Tail(self.last);
                [0.0; 2]
            });
            self.last = self.tail.add_to(frame, self.decay);
            let (left, right) = (self.last[0].clamp(-1.0, LOUDEST), self.last[1].clamp(-1.0, LOUDEST));
            match out {
                [mono] => *mono = T::from_sample((left + right) / 2.0),
                [first, second, others @ ..] => {
                    (*first, *second) = (T::from_sample(left), T::from_sample(right));
                    others.fill(T::EQUILIBRIUM);
                }
                [] => {}
            }
        }
    }
}
