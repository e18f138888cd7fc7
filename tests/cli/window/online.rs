//! A match between a window and a headless console, on loopback.

use super::rig::Rig;
use crate::netplay::Player;

const CART: &str = "
    function update()
      if input.pressed('a', 2) then print('pad 2 pressed a') end
      if sys.frame() % 60 == 0 then print('frame ' .. sys.frame()) end
    end";

#[test]
fn the_form_joins_a_match_that_takes_keys_as_pad_2_and_goes_on_behind_the_menu() {
    let rig = Rig::playing(CART);
    let (host, invitation) = Player::host(&rig.sandbox, "main.lua --frames 99999");
    let (address, code) = invitation.split_once(" --code ").unwrap();
    rig.wait_for_print("frame 60");
    rig.xdotool("key Escape Up Up Up Return");
    rig.wait_for_screen("form", |screen| (screen.at(285, 300) != 0 && screen.at(255, 300) == 0).then_some(()));
    for (y, text) in [(245, address), (274, code)] {
        rig.xdotool(&format!("mousemove 500 {y} sleep 0.5 click 1 sleep 1 type {text}"));
    }
    rig.xdotool("mousemove 354 366 sleep 1 click 1");
    rig.wait_for_notice("You are pad 2");
    rig.wait_for("press", || rig.xdotool("key z").is_empty().then(|| rig.stdout().find("pad 2 pressed a"))?);

    rig.xdotool("key p Escape");
    rig.wait_for_notice("cannot be paused");
    let seconds = || rig.stdout().matches("frame").count();
    let before = seconds();
    rig.wait_for("play behind the menu", || (seconds() > before + 1).then_some(()));
    rig.xdotool("key Up Return");
    let host = host.finish();
    assert!(host.stderr.contains("The other player left"), "{}", host.stderr);
    assert!(host.stdout.contains("pad 2 pressed a"));
}
