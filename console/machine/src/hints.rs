//! What an author probably meant, above all one who comes from another console.

use prometeu_cart::{Cart, nearest};
use prometeu_vm::Heap;

use crate::state::Board;
use crate::{Fault, Place, api};

pub(crate) const ENDLESS_FRAME: &str = "update() and draw() must return for time to pass, and input does not change \
    within a frame, so a loop cannot wait for a button. For work that really is this long, raise --max-ticks";

/// How much of a source line a fault shows.
const LONGEST_LINE: usize = 200;

/// Functions that other consoles call, and ours.
const ENTRY_POINTS: [(&str, &str); 9] = [
    ("_update", "update"),
    ("_update60", "update"),
    ("_draw", "draw"),
    ("_init", "init"),
    ("TIC", "update"),
    ("BOOT", "init"),
    ("Update", "update"),
    ("Draw", "draw"),
    ("Init", "init"),
];

/// Globals of other consoles, and what to write here.
const FOREIGN_GLOBALS: &[(&[&str], &str)] = &[
    (&["love"], "init(), update() and draw() for love.load, love.update and love.draw, and gfx for love.graphics"),
    (&["pyxel", "playdate", "graphics"], "the modules gfx, audio, input, pcam, save and sys"),
    (&["cls"], "gfx.clear(color)"),
    (&["pset", "pix"], "gfx.pixel(x, y, color)"),
    (&["rect", "rectfill", "rectb"], "gfx.rect(x, y, w, h, color)"),
    (&["circ", "circfill", "circb"], "gfx.disc(x, y, r, color)"),
    (&["line"], "gfx.line(x0, y0, x1, y1, color)"),
    (&["spr", "sspr"], "gfx.sprite(sheet, frame, x, y)"),
    (&["map"], "gfx.map(map, layer, x, y)"),
    (&["camera"], "gfx.camera(x, y)"),
    (&["btn", "key"], "input.down(\"a\")"),
    (&["btnp", "keyp"], "input.pressed(\"a\")"),
    (&["mouse"], "input.pointer()"),
    (&["sfx", "music"], "audio.play(audio.sound(\"file.wav\"))"),
    (&["flr"], "math.floor(x)"),
    (&["rnd"], "math.random()"),
    (&["abs", "min", "max", "sin", "cos", "sqrt", "ceil"], "the function of that name in math"),
    (&["add"], "table.insert(list, value)"),
    (&["del", "deli"], "table.remove(list, index)"),
    (&["all", "foreach"], "for _, value in ipairs(list) do"),
    (&["tostr"], "tostring(value)"),
    (&["unpack"], "table.unpack(list)"),
    (&["printh", "trace"], "print(...)"),
    (&["time", "os"], "sys.frame() or sys.time(): a cart has no other clock"),
    (&["cartdata", "dset", "dget", "pmem", "io"], "save.write(slot, value) and save.read(slot) to keep data"),
];

/// Adds the source line to a fault, and a hint if it has none.
pub(crate) fn complete(fault: &mut Fault, cart: &Cart) {
    let line = fault.place.as_ref().and_then(|place| {
        let text = cart.find(&place.file)?.text().ok()?;
        Some(text.lines().nth((place.line as usize).checked_sub(1)?)?.to_owned())
    });
    let named = |kind| fault.message.split_once(kind)?.1.strip_suffix("')");
    let hint = match (named("nil value (global '"), named("nil value (field '"), &line) {
        (Some(global), ..) => foreign_global(global),
        (_, Some(field), Some(line)) => misspelt_call(field, line),
        _ => None,
    };
    fault.hint = hint.or(fault.hint.take());
    fault.source_line = line.map(|line| line.trim().chars().take(LONGEST_LINE).collect());
}

fn foreign_global(name: &str) -> Option<String> {
    let (_, ours) = FOREIGN_GLOBALS.iter().find(|(names, _)| names.contains(&name))?;
    Some(format!("`{name}` is not part of this console; use {ours}"))
}

fn misspelt_call(field: &str, line: &str) -> Option<String> {
    let libraries = api::libraries();
    let module = libraries.iter().find(|library| line.contains(&format!("{}.{field}", library.name)))?.name;
    let natives = libraries.iter().filter(|library| library.name == module).flat_map(|library| library.natives);
    let near = nearest(field, natives.map(|native| native.name)).filter(|&near| near != field);
    foreign_global(field).or(near.map(|near| format!("did you mean {module}.{near}?")))
}

/// Looks, after the boot, for functions that were meant to be called and never will be. That is a fault if the cart
/// would do nothing at all, and otherwise a notice.
pub(crate) fn check_entry_points(heap: &Heap, board: &mut Board) -> Result<(), Box<Fault>> {
    let defined = |name| heap.get_field(heap.globals(), name).is_function();
    let does_nothing = !defined("update") && !defined("draw");
    for (theirs, ours) in ENTRY_POINTS.into_iter().filter(|&(theirs, ours)| defined(theirs) && !defined(ours)) {
        let fault = Fault {
            place: find_line(&board.cart, |line| line.contains(theirs) && line.contains("function")),
            hint: Some(format!("this console calls init(), update() and draw(); rename it to {ours}")),
            ..Fault::new(format!("{theirs}() is never called"))
        };
        if does_nothing {
            return Err(fault.into());
        }
        board.notice(fault.to_string());
    }
    for name in ["init", "update", "draw"].into_iter().filter(|name| does_nothing && !defined(name)) {
        if let Some(place) = find_line(&board.cart, |line| line.starts_with(&format!("local function {name}("))) {
            board.notice(format!("{place}: the console cannot call {name}() because it is local"));
        }
    }
    Ok(())
}

pub(crate) fn not_a_function(name: &str, kind: &str, cart: &Cart) -> Fault {
    let assigns = |line: &str| line.trim().strip_prefix(name).is_some_and(|rest| rest.trim().starts_with('='));
    Fault {
        place: find_line(cart, assigns),
        hint: Some(format!("the console calls the global {name}(); give this {kind} another name, or make it local")),
        ..Fault::new(format!("`{name}` is a {kind}, not a function"))
    }
}

fn find_line(cart: &Cart, wanted: impl Fn(&str) -> bool) -> Option<Place> {
    let others = cart.files().filter(|file| file.has_extension(&["lua"]));
    [cart.main()].into_iter().chain(others).find_map(|file| {
        let index = file.text().ok()?.lines().position(&wanted)?;
        Some(Place { file: file.path().to_owned(), line: index as u32 + 1 })
    })
}
