//! Matches between two real processes, on loopback.

use std::io::{BufRead, BufReader, Read};
use std::net::UdpSocket;
use std::process::{Child, ChildStderr, Stdio};
use std::time::{Duration, Instant};

use prometeu::netplay::{Code, MAX_ROLLBACK, Predictor, Rules};
use prometeu_cart::Cart;
use prometeu_machine::input::{Buttons, PadInput};
use prometeu_machine::{Machine, Options};

use crate::sandbox::{Outcome, PROMETEU, Sandbox, repo_path};

const BAD_LINE: &str = "--lag 75 --loss 10";

/// Prints, sounds and saves whenever a pad changes, with a random number.
const CHATTY: &str = "
    local blip = audio.synth('blip')
    print(save.read(1))
    function update()
      for pad = 1, 2 do
        if input.pressed('a', pad) or input.released('left', pad) then
          print(sys.frame(), pad, math.random(1000))
          audio.play(blip)
          save.write(1, sys.frame())
        end
      end
    end";

/// One side of a match. It is killed if a test leaves it running.
pub struct Player {
    child: Child,
    stderr: BufReader<ChildStderr>,
}

impl Player {
    fn start(sandbox: &Sandbox, args: &str) -> Self {
        let mut command = sandbox.command(PROMETEU);
        command.args(args.split_whitespace()).args(["--headless", "--digest"]);
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        Self { stderr: BufReader::new(child.stderr.take().unwrap()), child }
    }

    /// The host, and the address and code that it shows, as arguments for `join`.
    pub fn host(sandbox: &Sandbox, args: &str) -> (Self, String) {
        let mut host = Self::start(sandbox, &format!("host {args} --bind 127.0.0.1:0"));
        let invitation = host.wait_for("Hosting on ").replace(". The code is", " --code");
        (host, invitation)
    }

    /// Reads diagnostics up to `text`, and gives the rest of its line.
    fn wait_for(&mut self, text: &str) -> String {
        let mut lines = (&mut self.stderr).lines().map(Result::unwrap).inspect(|line| eprintln!("{line}"));
        lines.find_map(|line| Some(line.split_once(text)?.1.to_owned())).expect(text)
    }

    pub fn finish(mut self) -> Outcome {
        let (mut stdout, mut stderr) = (String::new(), String::new());
        self.child.stdout.take().unwrap().read_to_string(&mut stdout).unwrap();
        self.stderr.read_to_string(&mut stderr).unwrap();
        Outcome { status: self.child.wait().unwrap().code(), stdout, stderr }
    }
}

impl Drop for Player {
    fn drop(&mut self) {
        _ = self.child.kill().and_then(|()| self.child.wait());
    }
}

fn play(sandbox: &Sandbox, host: &str, guest: &str) -> [Outcome; 2] {
    let (host, invitation) = Player::host(sandbox, host);
    let guest = Player::start(sandbox, &format!("join {guest} {invitation}"));
    [guest.finish(), host.finish()]
}

/// A script that changes the pad every few frames.
fn mashing(seed: u64, frames: u64, pad: &str) -> Vec<(u64, String)> {
    let mut random = fastrand::Rng::with_seed(seed);
    let choices = ["-", "a", "left", "right", "left+a", "b", "down+x", "up", "y", "right+b"];
    let changes = Vec::from_iter((1..frames).filter(|&frame| frame == 1 || random.u8(..5) == 0));
    changes.into_iter().map(|frame| (frame, format!("{frame} {pad} {}\n", choices[random.usize(..10)]))).collect()
}

/// Writes each player's own script, and both.txt, which plays the two offline.
fn write_scripts(sandbox: &Sandbox, opening: &str, frames: u64) {
    let text = |lines: &[(u64, String)]| String::from_iter(lines.iter().map(|(_, line)| line.as_str()));
    let late =
        |lines: Vec<(u64, String)>| Vec::from_iter(lines.into_iter().filter(|line| opening.is_empty() || line.0 > 30));
    let mut both = [late(mashing(1, frames, "p1")), late(mashing(2, frames, "p2"))].concat();
    both.sort();
    sandbox.write("host.txt", opening.to_owned() + &text(&late(mashing(1, frames, "p1"))));
    sandbox.write("guest.txt", text(&late(mashing(2, frames, "p1"))));
    sandbox.write("both.txt", opening.to_owned() + &text(&both));
}

fn offline(sandbox: &Sandbox, args: &str) -> String {
    sandbox.run_line(&format!("run {args} --headless --digest")).success()
}

#[test]
fn a_match_on_a_bad_line_prints_and_sounds_exactly_as_it_does_offline_and_touches_no_card() {
    let sandbox = Sandbox::with(&[("game.lua", CHATTY)]);
    write_scripts(&sandbox, "", 240);
    let expected = offline(&sandbox, "game.lua --frames 240 --seed 5 --input both.txt --wav offline.wav");
    assert!(expected.lines().count() > 20);
    offline(&sandbox, "game.lua --frames 99 --input both.txt --data-dir data");
    let card = || offline(&sandbox, "game.lua --frames 1 --data-dir data");
    let saved = card();

    let shared = format!("game.lua --frames 240 --data-dir data {BAD_LINE}");
    let host = format!("{shared} --seed 5 --input host.txt --wav online.wav");
    for side in play(&sandbox, &host, &format!("{shared} --seed 9 --input guest.txt --delay 0 --record match.txt")) {
        assert_eq!(side.success(), expected);
    }
    assert_eq!(offline(&sandbox, "game.lua --input match.txt"), expected);
    assert!(std::fs::read(sandbox.path("online.wav")).unwrap() == std::fs::read(sandbox.path("offline.wav")).unwrap());
    assert_eq!(card(), saved);
}

/// Two players mash their way through the menus and fight. Set `PROMETEU_MATCH_FRAMES=36000` for ten minutes.
#[test]
fn the_duel_on_a_bad_line_ends_in_the_digest_of_its_offline_replay() {
    let frames = std::env::var("PROMETEU_MATCH_FRAMES").map_or(420, |frames| frames.parse().unwrap());
    let sandbox = Sandbox::default();
    write_scripts(&sandbox, "10 p1 start\n12 p1 -\n20 p1 start\n22 p1 -\n", frames);
    let expected = offline(&sandbox, &format!("duel --frames {frames} --input both.txt"));
    let shared = format!("duel --frames {frames} {BAD_LINE}");
    for side in play(&sandbox, &format!("{shared} --input host.txt"), &format!("{shared} --input guest.txt")) {
        assert_eq!(side.success(), expected);
    }
}

#[test]
fn a_fault_in_a_guessed_frame_is_rolled_back_and_a_real_one_stops_both_sides() {
    let main = "function update() assert(not (sys.frame() == 40 and input.down('a', 2)), 'guessed')
                assert(sys.frame() < 60, 'real') end";
    let sandbox = Sandbox::with(&[("game.lua", main), ("guest.txt", "1 p1 a\n40 p1 -")]);
    for side in play(&sandbox, "game.lua --lag 75", "game.lua --lag 75 --delay 0 --input guest.txt") {
        let error = side.failure();
        assert!(error.contains("game.lua:2") && !error.contains("guessed"), "{error}");
    }
}

#[test]
fn the_host_waits_on_through_a_wrong_cart_and_a_wrong_code_and_takes_only_one_guest() {
    let sandbox = Sandbox::with(&[("game.lua", CHATTY), ("other.lua", "function update() end")]);
    let (mut host, invitation) = Player::host(&sandbox, "game.lua --code open-sesame --frames 9000");
    let join =
        |cart: &str, invitation: &str| Player::start(&sandbox, &format!("join {cart} {invitation} --frames 9000"));
    assert!(join("other.lua", &invitation).finish().failure().contains("the host has a different cart"));
    host.wait_for("turned away for having a different cart");
    assert!(join("game.lua", &invitation.replace("open", "shut")).finish().failure().contains("the code is wrong"));

    let mut guest = join("game.lua", &invitation.replace("127.0.0.1", "localhost").replace("open-", "OPEN"));
    guest.wait_for("You are pad 2");
    assert!(join("game.lua", &invitation).finish().failure().contains("playing with someone else"));
    drop(guest);
    assert!(host.finish().failure().contains("the connection to the other player was lost"));
}

/// The other release is played here, byte by byte, since these three packets may never change their form.
#[test]
fn another_version_is_named_by_both_the_host_and_the_guest() {
    let sandbox = Sandbox::with(&[("game.lua", CHATTY)]);
    let code: Code = "open-sesame".parse().unwrap();
    let mismatch = concat!("another version of PROMETEU: 99.0.0 there, ", env!("CARGO_PKG_VERSION"), " here");
    let (hello, welcome, join, identity) = (0_u8, 1_u8, 2_u8, ("99.0.0", "another hash"));
    let open_socket = || {
        let socket = UdpSocket::bind("127.0.0.1:0").unwrap();
        socket.set_read_timeout(Some(Duration::from_secs(60))).unwrap();
        socket
    };
    let receive = |socket: &UdpSocket| {
        let mut buffer = [0; 2048];
        let (length, from) = socket.recv_from(&mut buffer).unwrap();
        (code.open(&buffer[..length]).unwrap().to_vec(), from)
    };

    let (mut host, invitation) = Player::host(&sandbox, "game.lua --code open-sesame");
    let (socket, address) = (open_socket(), invitation.split_once(' ').unwrap().0);
    socket.send_to(&code.seal(postcard::to_vec(&(hello, 7_u64)).unwrap()), address).unwrap();
    let (kind, tokens, version): (u8, [u64; 2], String) = postcard::from_bytes(&receive(&socket).0).unwrap();
    assert_eq!((kind, tokens[1], version.as_str()), (welcome, 7, env!("CARGO_PKG_VERSION")));
    socket.send_to(&code.seal(postcard::to_vec(&(join, tokens, identity)).unwrap()), address).unwrap();
    assert_eq!(host.wait_for("turned away for having "), format!("{mismatch}."));

    let socket = open_socket();
    let guest = Player::start(&sandbox, &format!("join game.lua {} --code {code}", socket.local_addr().unwrap()));
    let (packet, from) = receive(&socket);
    let (kind, token): (u8, u64) = postcard::from_bytes(&packet).unwrap();
    assert_eq!(kind, hello);
    let (seed, is_taken) = (0_u64, false);
    let answer = postcard::to_vec(&(welcome, [7, token], identity, seed, is_taken)).unwrap();
    socket.send_to(&code.seal(answer), from).unwrap();
    let error = guest.finish().failure();
    assert!(error.contains(&format!("the host has {mismatch}")), "{error}");
}

#[test]
fn a_player_who_leaves_is_reported() {
    let [guest, host] = play(&Sandbox::with(&[("game.lua", CHATTY)]), "game.lua --frames 9000", "game.lua --frames 30");
    guest.success();
    assert!(host.failure().contains("The other player left at frame"));
}

/// The players talk through a relay that also repeats, reflects, damages and pads every datagram.
#[test]
fn repeated_damaged_and_oversized_packets_change_nothing() {
    let sandbox = Sandbox::with(&[("game.lua", CHATTY)]);
    write_scripts(&sandbox, "", 120);
    let (mut host, invitation) = Player::host(&sandbox, "game.lua --frames 120 --input host.txt");
    let (address, code) = invitation.split_once(' ').unwrap();
    let relay = UdpSocket::bind("127.0.0.1:0").unwrap();
    relay.set_read_timeout(Some(Duration::from_millis(50))).unwrap();
    let args = format!("join game.lua {} {code} --frames 120 --input guest.txt", relay.local_addr().unwrap());
    let mut guest = Player::start(&sandbox, &args);

    let (mut random, mut history, mut buffer) = (fastrand::Rng::with_seed(1), Vec::new(), [0; 2048]);
    let (mut ends, started) = ([address.parse().unwrap(); 2], Instant::now());
    while [&mut host, &mut guest].into_iter().any(|player| player.child.try_wait().unwrap().is_none()) {
        assert!(started.elapsed() < Duration::from_secs(120));
        let Ok((length, from)) = relay.recv_from(&mut buffer) else { continue };
        let side = usize::from(from != ends[0]);
        ends[side] = from;
        let datagram = buffer[..length].to_vec();
        history.push(datagram.clone());
        let (mut flipped, mut padded) = (datagram.clone(), datagram.clone());
        flipped[random.usize(..length)] ^= 1 << random.u8(..8);
        padded.resize(random.usize(..4_000), 0xff);
        let old = &history[random.usize(..history.len())];
        [&flipped, &padded, &datagram, &datagram, old].iter().for_each(|copy| _ = relay.send_to(copy, ends[1 - side]));
        _ = relay.send_to(&datagram, from);
    }
    let expected = offline(&sandbox, "game.lua --frames 120 --input both.txt");
    assert_eq!([host.finish().success(), guest.finish().success()], [expected.as_str(); 2]);
}

/// The cart's hash leaves out tests/, so a module there can differ between two carts that may play each other.
#[test]
fn a_desync_stops_both_sides_names_the_frame_and_the_actor_and_is_recorded() {
    let sandbox = Sandbox::default();
    let main = "local world, stall = pcam.world(), require('tests.stall')
                world:spawn({ name = 'p1' })
                local p2 = world:spawn({ name = 'p2' })
                function update()
                  if sys.frame() == 20 then p2:perform('DODGE_ROLL') end
                  if sys.frame() == 30 then p2:stall(stall) end
                  world:step()
                end";
    for (cart, stall) in [("one", 0), ("two", 1)] {
        sandbox.write(&format!("{cart}/tests/stall.lua"), format!("return {stall}"));
        sandbox.write(&format!("{cart}/actions/roll.yaml"), "DODGE_ROLL: {wrap: loop}");
        sandbox.write(&format!("{cart}/main.lua"), main);
    }
    let [guest, host] = play(&sandbox, &format!("one {BAD_LINE}"), &format!("two {BAD_LINE}")).map(Outcome::failure);
    assert!(host.contains("desync at frame 30: p2 was in DODGE_ROLL phase 10 here, phase 9 there"), "{host}");
    assert!(guest.contains("desync at frame 30: p2 was in DODGE_ROLL phase 9 here, phase 10 there"), "{guest}");
    let recording = host.split_once("recorded in ").unwrap().1.trim();
    offline(&sandbox, &format!("one --input {recording}"));
}

fn sync_test(cart: Cart, ticks: u32) {
    let title = cart.title().to_owned();
    let builder = ggrs::SessionBuilder::<Rules>::new().with_max_prediction_window(MAX_ROLLBACK);
    let mut session = builder.with_check_distance(MAX_ROLLBACK - 1).start_synctest_session().unwrap();
    let mut predictor = Predictor::new(Machine::new(cart, Options::default()), false);
    let (mut random, mut pads) = (fastrand::Rng::with_seed(3), [PadInput::default(); 2]);
    for _ in 0..ticks {
        for (player, pad) in pads.iter_mut().enumerate() {
            pad.tapped = Buttons::NONE;
            if random.u8(..6) == 0 {
                pad.set_held(Buttons::from_bits(random.u16(..) & random.u16(..)));
            }
            session.add_local_input(player, (*pad).into()).unwrap();
        }
        predictor.obey(session.advance_frame().unwrap_or_else(|error| panic!("{title}: {error}")));
    }
    assert!(predictor.machine().fault().is_none() && predictor.machine().frame() > 3, "{title}");
}

#[test]
fn the_sync_test_of_ggrs_passes_on_every_bundled_cart() {
    for folder in std::fs::read_dir(repo_path("carts")).unwrap().map(|entry| entry.unwrap().path()) {
        if folder.join("main.lua").exists() {
            sync_test(prometeu::storage::open_cart(&folder).unwrap(), 900);
        }
    }
}

#[test]
fn the_sync_test_of_ggrs_passes_on_a_cart_that_runs_over_capacity() {
    let main = format!(
        "{CHATTY} function draw() for i = 1, input.down('a') and 1500000 or 1 do end gfx.pixel(sys.cycles(), 0, 0) end"
    );
    sync_test(Cart::single("slow.lua", main.as_bytes()), 60);
}
