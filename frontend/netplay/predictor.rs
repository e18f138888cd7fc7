//! The machine that runs ahead of the confirmed inputs, and does as ggrs asks.

use std::collections::VecDeque;

use ggrs::{Frame, GgrsRequest, InputPredictor};
use prometeu_audio::TICK_SAMPLES;
use prometeu_machine::input::{Buttons, PadInput, TickInput};
use prometeu_machine::{Machine, Snapshot};
use serde::{Deserialize, Serialize};

/// The most ticks that are ever rolled back.
pub const MAX_ROLLBACK: usize = 8;
/// The longest input delay, in ticks.
pub const MAX_DELAY: u8 = 10;
/// ggrs fills the frames that a delay leaves with no input. The machine sits these out, so that its first tick already
/// has what each player gave for it, whatever their delays.
pub(super) const LEAD_IN: Frame = MAX_DELAY as Frame;

/// One player's input for one tick. There is no pointer, so no pointer can differ.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Pad {
    held: u16,
    tapped: u16,
}

impl From<PadInput> for Pad {
    fn from(pad: PadInput) -> Self {
        Self { held: pad.held.bits(), tapped: pad.tapped.bits() }
    }
}

/// The types of a match, for ggrs. The predictor keeps the snapshots, and there is only one address.
#[derive(Debug)]
pub struct Rules;

impl ggrs::Config for Rules {
    type Input = Pad;
    type InputPredictor = Self;
    type State = ();
    type Address = ();
}

impl InputPredictor<Pad> for Rules {
    fn predict(previous: Pad) -> Pad {
        Pad { tapped: 0, ..previous }
    }
}

/// A machine whose effects are all dropped, with snapshots of its last ticks.
pub struct Predictor {
    machine: Machine,
    snapshots: [Option<Snapshot>; MAX_ROLLBACK + 2],
    /// The ggrs frame that is next.
    frame: Frame,
    /// The inputs of the frames before it that are not yet confirmed.
    unconfirmed: VecDeque<TickInput>,
    is_heard: bool,
    samples: Vec<i16>,
    last_heard: [i16; 2],
}

impl Predictor {
    /// Takes a machine that is about to play its first tick of a match. It is mixed only if it `is_heard`.
    pub fn new(machine: Machine, is_heard: bool) -> Self {
        let (snapshots, unconfirmed) = Default::default();
        Self { machine, snapshots, frame: 0, unconfirmed, is_heard, samples: Vec::new(), last_heard: [0; 2] }
    }

    /// The machine.
    pub fn machine(&mut self) -> &mut Machine {
        &mut self.machine
    }

    /// The sound of the new tick that [`Predictor::obey`] last played; none if it only rolled back or stood still.
    pub fn samples(&self) -> &[i16] {
        &self.samples
    }

    /// Carries out the requests of one call to ggrs, and gives the number of ticks that it rolled back.
    pub fn obey(&mut self, requests: Vec<GgrsRequest<Rules>>) -> u32 {
        let (newest, mut depth, mut corrected) = (self.frame, 0, self.last_heard);
        self.samples.clear();
        for request in requests {
            match request {
                GgrsRequest::SaveGameState { cell, frame } => {
                    match &mut self.snapshots[frame as usize % (MAX_ROLLBACK + 2)] {
                        Some(old) => self.machine.snapshot_into(old),
                        empty => *empty = Some(self.machine.snapshot()),
                    }
                    cell.save(
                        frame,
                        None,
                        Some(u128::from(self.machine.frame()) << 64 | u128::from(self.machine.digest())),
                    );
                }
                GgrsRequest::LoadGameState { frame, .. } => {
                    self.snapshots[frame as usize % (MAX_ROLLBACK + 2)]
                        .iter()
                        .for_each(|saved| self.machine.restore(saved));
                    depth = (self.frame - frame) as u32;
                    self.unconfirmed.truncate(self.unconfirmed.len().saturating_sub(depth as usize));
                    self.frame = frame;
                }
                GgrsRequest::AdvanceFrame { inputs } => {
                    // The tick before the new one is mixed only to learn where the corrected sound leaves off.
                    self.machine.set_mixing(self.is_heard && self.frame + 1 >= newest);
                    self.advance(inputs.into_iter().map(|(pad, _)| pad));
                    if self.frame == newest {
                        corrected = last_frame(self.machine.samples());
                    } else if self.frame > newest && self.is_heard {
                        self.hear(corrected);
                    }
                }
            }
        }
        depth
    }

    fn advance(&mut self, pads: impl Iterator<Item = Pad>) {
        if self.frame >= LEAD_IN {
            let mut input = TickInput::default();
            for (to, Pad { held, tapped }) in input.pads.iter_mut().zip(pads) {
                *to = PadInput { held: Buttons::from_bits(held), tapped: Buttons::from_bits(tapped) };
            }
            self.machine.tick(&input);
            self.unconfirmed.push_back(input);
        }
        self.frame += 1;
    }

    /// Takes the new tick's sound. If a rollback has changed what came before, the step between the two dies away.
    fn hear(&mut self, corrected: [i16; 2]) {
        const BRIDGE_SAMPLES: usize = TICK_SAMPLES / 4;
        self.samples.extend(self.machine.samples());
        for (index, sample) in self.samples[..BRIDGE_SAMPLES].iter_mut().enumerate() {
            let step = f32::from(self.last_heard[index % 2]) - f32::from(corrected[index % 2]);
            *sample = (f32::from(*sample) + step * (1.0 - index as f32 / BRIDGE_SAMPLES as f32)) as i16;
        }
        self.last_heard = last_frame(self.machine.samples());
    }

    /// Hands over the inputs of the ticks played, up to and including ggrs frame `confirmed`.
    pub fn take_confirmed(&mut self, confirmed: Frame) -> impl Iterator<Item = TickInput> {
        let guessed = (self.frame - 1 - confirmed).max(0) as usize;
        self.unconfirmed.drain(..self.unconfirmed.len().saturating_sub(guessed))
    }
}

fn last_frame(samples: &[i16; TICK_SAMPLES]) -> [i16; 2] {
    [samples[TICK_SAMPLES - 2], samples[TICK_SAMPLES - 1]]
}
