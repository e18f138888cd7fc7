//! Seeded damage to real source. Whatever comes of it, the compiler and the VM must not panic. `SEED=n` tries others.

use prometeu_vm::{Listing, Options, Vm, compile};

use crate::rig::{self, Recorder};

#[test]
fn damaged_source_is_refused_or_runs_without_a_panic() {
    let mut random = fastrand::Rng::with_seed(rig::seed() as u64);
    let mut paths: Vec<_> =
        rig::lua_folder().join("standard").read_dir().unwrap().map(|file| file.unwrap().path()).collect();
    paths.sort();
    let sources: Vec<Vec<u8>> = paths.iter().map(|path| std::fs::read(path).unwrap()).collect();
    let mut vm = Vm::new(&[], Options::default());
    let (fresh, mut compiled) = (vm.snapshot(), 0);
    for _ in 0..10_000 {
        let mut source = random.choice(&sources).unwrap().clone();
        for _ in 0..random.usize(1..3) {
            let (at, from) = (random.usize(..source.len() - 20), random.usize(..source.len() - 20));
            let insert = match random.u8(..3) {
                0 => vec![random.u8(..)],
                1 => source[from..from + random.usize(..20)].to_vec(),
                _ => Vec::new(),
            };
            source.splice(at..at + random.usize(..8), insert);
        }
        match compile("damaged.lua", &source) {
            Err(error) => assert!(error.line >= 1 && error.line as usize <= source.len(), "{error}"),
            Ok(chunk) => {
                compiled += 1;
                if compiled % 50 == 0 {
                    assert!(Listing::new(&chunk, &String::from_utf8_lossy(&source)).to_string().contains("Return"));
                }
                vm.restore(&fresh);
                let main = vm.load(&chunk).unwrap();
                vm.start(main, &[]);
                vm.run(&mut Recorder::default(), vm.cycles() + 100_000);
            }
        }
    }
    assert!((1000..9000).contains(&compiled), "{compiled} compiled");
}

#[test]
fn any_library_function_takes_any_arguments() {
    let output = rig::run_file("generated/abuse.lua", &[rig::seed(), 300], rig::Mode::Straight).passed().output;
    let [accepted, refused] = output.split_whitespace().map(|count| count.parse().unwrap()).collect::<Vec<u32>>()[..]
    else {
        panic!("{output}");
    };
    assert!(accepted > 3000 && refused > 3000, "{output}");
}
