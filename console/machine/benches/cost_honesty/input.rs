//! The worst cases of `input` and `sys`.

use crate::{Case, case};

pub fn cases() -> Vec<Case> {
    let calls = [
        ("input.down", r#""select", 4"#),
        ("input.pressed", r#""select", 4"#),
        ("input.released", r#""select", 4"#),
        ("input.held", r#""select", 4"#),
        ("input.repeated", r#""select", 4"#),
        ("input.buffered", r#""select", 60, 4"#),
        ("input.any", "4"),
        ("input.axis", "4"),
        ("input.direction", "-1, 4"),
        ("input.motion", r#""632147896""#),
        ("input.pointer", ""),
        ("input.pointer_down", r#""middle""#),
        ("input.pointer_pressed", r#""middle""#),
        ("input.pointer_released", r#""middle""#),
        ("input.wheel", ""),
        ("sys.frame", ""),
        ("sys.time", ""),
        ("sys.cycles", ""),
        ("sys.every", "7, 3"),
    ];
    let repeated = |(call, arguments)| case(call, "over and over", format!("{call}({arguments}) ").repeat(8));
    let others = [
        case(
            "input.down",
            "a name that is no button",
            r#"pcall(input.down, "selection_button_of_the_second_player_pad")"#,
        ),
        case("print", "short lines", "print(i)"),
        case("print", "long lines", "print(line)").setup(r#"local line = ("\255"):rep(10000)"#),
    ];
    calls.into_iter().map(repeated).chain(others).collect()
}
