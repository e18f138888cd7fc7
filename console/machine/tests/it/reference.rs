//! docs/api.md is made from the declarations of the API. `UPDATE_GOLDENS=1 cargo test` writes it again.

const INTRODUCTION: &str = "\
# API reference

Every function that the console adds to Lua 5.4, made from the declarations that also bind them. Colours are
`0xRRGGBB`; coordinates may be floats and are floored; frames of a sheet, map layers, pads and slots count from 1.
`?` marks an optional argument. The cycles are the function's own: the instructions that call it, and the memory
that it allocates, are charged as well. `print(...)` writes to the terminal and to the on-screen log.

The guides are [graphics](graphics.md), [audio](audio.md), [input](input.md), [PCAM-24](pcam.md) and
[the machine](machine.md).

";

#[test]
fn the_api_page_is_current() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/api.md");
    let page = INTRODUCTION.to_owned() + &prometeu_vm::reference::markdown(&prometeu_machine::api::libraries());
    if std::env::var_os("UPDATE_GOLDENS").is_some() {
        std::fs::write(path, &page).unwrap();
    }
    assert!(std::fs::read_to_string(path).unwrap() == page, "run UPDATE_GOLDENS=1 cargo test");
}
