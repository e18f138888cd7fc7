//! The Lua tests by topic. Those in standard/ pass on lua5.4 too; those in pvm/ are about what only the PVM promises.

use crate::rig;

macro_rules! topics {
    ($($folder:ident: $($topic:ident)*;)*) => {
        $(mod $folder {$(
            #[test]
            fn $topic() {
                let path = concat!(stringify!($folder), "/", stringify!($topic), ".lua");
                crate::rig::assert_same_in_every_mode(path, &[]);
            }
        )*})*

        const TOPICS: &[&str] = &[$($(concat!(stringify!($folder), "/", stringify!($topic), ".lua"),)*)*];
    };
}

topics! {
    pvm: memory order sort;
    standard: closing collection control coroutines errors functions lists literals long_work math metamethods numbers
        patterns strings tables;
}

#[test]
fn every_file_is_listed() {
    let files = ["pvm", "standard"].map(|folder| rig::lua_folder().join(folder).read_dir().unwrap().count());
    assert_eq!(files.iter().sum::<usize>(), TOPICS.len());
}

#[test]
#[cfg(target_os = "linux")]
fn the_standard_topics_pass_on_lua() {
    for path in TOPICS.iter().filter(|path| path.starts_with("standard")) {
        rig::output_of_lua(path, &[]);
    }
}
