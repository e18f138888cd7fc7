//! The boot, the five stages of a frame, and the capacity rule.

use std::sync::Arc;

use prometeu_vm::Outcome;

use crate::cap::{CallTree, Cost, Ledger, Stage, counted};
use crate::state::Step;
use crate::{CAPACITY, Effect, Fault, Machine, api, compile_file, hints};

/// The cycles of the INPUT stage: four for each pad and for the pointer.
pub const INPUT_CYCLES: u64 = 20;
/// The cycles of the SYNC stage.
pub const SYNC_CYCLES: u64 = 10;

impl Machine {
    /// Goes on with the frame, or the boot, for one tick. Gives its ledger if that finishes it.
    pub(crate) fn run_stages(&mut self) -> Option<Ledger> {
        self.board.state.ledger.ticks += u64::from(!self.is_stopped());
        self.try_stages().unwrap_or_else(|mut fault| {
            fault.frame = self.board.state.frame;
            hints::complete(&mut fault, &self.board.cart);
            self.board.state.fault = Some(Arc::new((*fault).clone()));
            self.board.effects.push(Effect::Fault(fault));
            None
        })
    }

    fn try_stages(&mut self) -> Result<Option<Ledger>, Box<Fault>> {
        // A dear call is done at once and may leave a debt, which the next ticks pay before anything else happens.
        while let Some(cycles_left) = self.cycles_left() {
            match self.board.state.step {
                Step::PowerOn => self.load_cart()?,
                Step::Input => self.input_stage()?,
                Step::TopLevel | Step::Init | Step::Update | Step::Draw => {
                    if !self.run_lua(cycles_left)? {
                        break;
                    }
                    self.after_lua()?;
                }
                Step::Audio => {
                    let cycles = self.board.state.audio.commit();
                    self.charge(Stage::Audio, cycles.into());
                    self.charge(Stage::Sync, SYNC_CYCLES);
                    self.board.state.step = Step::Sync;
                }
                Step::Sync => return Ok(Some(self.sync_stage())),
            }
        }
        self.probe.take_costs(&mut self.vm, &mut self.board.state.ledger.costs);
        match self.max_ticks {
            Some(most) if self.board.state.ledger.ticks >= most && !self.is_stopped() => Err(self.give_up(most)),
            _ => Ok(None),
        }
    }

    /// What the ticks so far have paid for and the frame has not used, or `None` while it is in debt.
    fn cycles_left(&self) -> Option<u64> {
        let ledger = &self.board.state.ledger;
        (ledger.ticks * CAPACITY).checked_sub(ledger.stages.total())
    }

    pub(crate) fn load_cart(&mut self) -> Result<(), Box<Fault>> {
        let cart = &self.board.cart;
        let chunk = compile_file(cart.main())?;
        self.board.state.pcam = api::pcam::State::load(cart).map_err(Fault::from)?;
        let top_level = self.vm.load(&chunk).map_err(|_| Fault::new("main.lua is too large to load"))?;
        self.vm.start(top_level, &[]);
        self.board.state.step = Step::TopLevel;
        Ok(())
    }

    fn input_stage(&mut self) -> Result<(), Box<Fault>> {
        let state = &mut self.board.state;
        state.frame += 1;
        state.ledger.frame = state.frame;
        state.input.latch(state.frame);
        state.gfx.begin_frame();
        self.charge(Stage::Input, INPUT_CYCLES);
        self.enter(Step::Update, "update")
    }

    /// Runs the Lua of the current step, and says whether it finished.
    fn run_lua(&mut self, cycles_left: u64) -> Result<bool, Box<Fault>> {
        let until = self.board.state.cycles_entered + cycles_left;
        let outcome = self.vm.run(&mut self.board, until);
        let state = &mut self.board.state;
        let stage = if state.step == Step::Draw { Stage::Draw } else { Stage::Update };
        state.ledger.stages[stage] += self.vm.cycles() - std::mem::replace(&mut state.cycles_entered, self.vm.cycles());
        match outcome {
            Outcome::Finished | Outcome::Exited(_) => Ok(true),
            Outcome::Paused => Ok(false),
            Outcome::Failed(failure) => Err(Fault::from(failure).into()),
        }
    }

    /// Starts a step that calls one of the cart's functions, or passes over it if the cart has none.
    fn enter(&mut self, step: Step, name: &str) -> Result<(), Box<Fault>> {
        self.board.state.step = step;
        let heap = self.vm.heap();
        let function = heap.get_field(heap.globals(), name);
        if function.is_nil() {
            return self.after_lua();
        }
        if !function.is_function() {
            return Err(hints::not_a_function(name, function.type_name(), &self.board.cart).into());
        }
        self.vm.start(function, &[]);
        Ok(())
    }

    fn after_lua(&mut self) -> Result<(), Box<Fault>> {
        match self.board.state.step {
            Step::TopLevel => {
                if self.reloadable {
                    self.keep_base();
                }
                return self.enter(Step::Init, "init");
            }
            Step::Update => return self.enter(Step::Draw, "draw"),
            Step::Init => {
                hints::check_entry_points(self.vm.heap(), &mut self.board)?;
                self.board.state.step = Step::Sync;
            }
            _ => self.board.state.step = Step::Audio,
        }
        Ok(())
    }

    /// Closes a frame or the boot.
    fn sync_stage(&mut self) -> Ledger {
        let state = &mut self.board.state;
        if state.frame > 0 {
            state.gfx.end_frame();
            self.picture_is_stale = true;
        }
        self.board.effects.extend(state.card.take_writes().into_iter().map(Effect::Save));
        state.digest.end_frame(state.frame);
        state.step = Step::Input;
        self.probe.take_costs(&mut self.vm, &mut state.ledger.costs);
        let costs = Vec::with_capacity(state.ledger.costs.len());
        let open = std::mem::replace(&mut state.ledger, Ledger { costs, ..Ledger::default() });
        let mut ledger = Ledger { digest: state.digest.value(), ..open };
        self.probe.close(&mut self.vm, state.gfx.memory() + state.pcam.memory(), &mut ledger);
        ledger
    }

    /// Enters the console's own work in the ledger.
    fn charge(&mut self, stage: Stage, cycles: u64) {
        let ledger = &mut self.board.state.ledger;
        ledger.stages[stage] += cycles;
        if self.probe.is_on() && cycles > 0 {
            ledger.costs.push(Cost { node: CallTree::stage_node(stage), calls: 1, cycles });
        }
    }

    fn give_up(&mut self, ticks: u64) -> Box<Fault> {
        let what = match self.board.state.frame {
            0 => "the boot".to_owned(),
            frame => format!("frame {frame}"),
        };
        let message = format!("{what} did not finish in {}", counted(ticks, "tick"));
        let fault = match self.board.state.step {
            Step::Audio | Step::Sync => Fault::new(message),
            _ => self.vm.interrupt(&message).into(),
        };
        Box::new(Fault { hint: Some(hints::ENDLESS_FRAME.to_owned()), ..fault })
    }
}
