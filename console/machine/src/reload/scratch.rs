//! The machine in which a new version's top level runs. Nothing that it prints, plays or saves gets out.

use crate::state::Step;
use crate::{Fault, Machine, Options, compile_file, find_module};

/// The patience for a top level, if the machine has no limit of its own.
const TOP_LEVEL_TICKS: u64 = 600;

impl Machine {
    /// A machine that has run this one's cart as far as `init()`, and has loaded all the modules that this one has.
    pub(super) fn run_scratch(&self, origin: Options) -> Result<Self, Box<Fault>> {
        let mut scratch = Self::new(self.board.cart.clone(), Options { reloadable: false, ..origin });
        scratch.board.state.gfx = self.board.state.gfx.for_reload();
        scratch.board.state.audio = self.board.state.audio.for_reload();
        scratch.load_cart()?;
        scratch.finish_call("the top level", self.max_ticks.unwrap_or(TOP_LEVEL_TICKS))?;
        scratch.board.state.step = Step::Input;
        for name in self.vm.late_modules() {
            scratch.require(&name)?;
        }
        Ok(scratch)
    }

    /// A module that is required late may rely on `init()`, so only a syntax error in it counts.
    fn require(&mut self, name: &str) -> Result<(), Box<Fault>> {
        let argument = self.vm.heap_mut().new_string(name.as_bytes()).map_err(|error| Fault::new(error.to_string()))?;
        if self.call_aside(name, self.global("require"), &[argument.into()]).is_err()
            && let Ok(file) = find_module(&self.board.cart, name)
        {
            compile_file(file)?;
        }
        Ok(())
    }
}
