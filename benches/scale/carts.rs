//! Carts of any size. Each kind of creature brings a module, a sheet, a sound, two actions and eight actors.

use std::fmt::Write;
use std::fs;
use std::path::Path;

const MAIN: &str = include_str!("main.lua");
const KIND: &str = include_str!("kind.lua");
const FRAME_SIDE: usize = 48;
/// Each test plays the whole cart, so their number stays the same.
const TESTS: usize = 8;

#[derive(Clone, Copy)]
pub struct Size {
    kinds: usize,
    /// Frames along each side of a sheet.
    sheet_frames: usize,
}

impl Size {
    pub const TINY: Self = Self { kinds: 1, sheet_frames: 1 };

    /// So many times the most that a bundled cart has of each thing: the duel's 2,400 lines of code, 13 million
    /// pixels of sheets and 200 KB of sound, and the horde's crowd and map.
    pub const fn largest(times: usize) -> Self {
        Self { kinds: 40 * times, sheet_frames: 12 }
    }

    /// Writes `cart/`, all its modules as `whole.lua`, and `frames` of two busy players as `input.txt`.
    pub fn write(self, folder: &Path, frames: u64) {
        let write = |path: &str, contents: &[u8]| {
            fs::create_dir_all(folder.join(path).with_file_name("")).unwrap();
            fs::write(folder.join(path), contents).unwrap();
        };
        let (mut random, mut whole, mut requires) = (fastrand::Rng::with_seed(1), String::new(), String::new());
        let kinds: Vec<_> = (1..=self.kinds).collect();
        let art = sheet(self.sheet_frames, &mut random);
        for kind in &kinds {
            let module = KIND.replace("_1", &format!("_{kind}"));
            writeln!(whole, "package.preload.kind_{kind} = function()\n{module}end").unwrap();
            writeln!(requires, "  (require(\"kinds.kind_{kind}\")),").unwrap();
            write(&format!("cart/kinds/kind_{kind}.lua"), module.as_bytes());
            write(&format!("cart/art/sheet_{kind}.png"), &art);
            write(&format!("cart/sounds/cry_{kind}.wav"), &sound(&mut random));
        }
        for some in kinds.chunks(8) {
            write(
                &format!("cart/actions/from_{}.yaml", some[0]),
                some.iter().map(actions).collect::<String>().as_bytes(),
            );
        }
        for number in 1..=TESTS {
            let test = "test.hold('right')\ntest.advance(10)\ntest.equal(camera, 10)\n";
            write(&format!("cart/tests/walk_{number}.lua"), test.as_bytes());
        }
        write("cart/main.lua", MAIN.replace("  (require(\"kinds.kind_1\")),\n", &requires).as_bytes());
        write("cart/cart.toml", b"id = 'scale'\n");
        write("cart/field.tmx", map((24 * self.kinds).isqrt() + 16, &mut random).as_bytes());
        write("cart/art/tiles.png", &sheet(1, &mut random));
        write("whole.lua", whole.as_bytes());
        write("input.txt", mashing(frames, &mut random).as_bytes());
    }
}

fn actions(kind: &usize) -> String {
    format!(
        "STAND_{kind}: {{wrap: loop, ticks: 36}}
STRIKE_{kind}:
  wrap: terminate
  ticks: 40
  windows:
    - {{property: MITIGATE, phases: 2-9, reduce: 50}}
    - {{property: IMPACT, phases: 10-13, box: [2, -10, 20, 20], damage: 1}}
"
    )
}

/// Frames that each hold a disc in bands of a few colours.
fn sheet(frames: usize, random: &mut fastrand::Rng) -> Vec<u8> {
    let side = frames * FRAME_SIDE;
    let discs: Vec<_> = (0..frames * frames).map(|_| (random.usize(10..21), random.u8(..))).collect();
    let pixel = |index: usize| {
        let (x, y) = (index % side, index / side);
        let (radius, shade) = discs[y / FRAME_SIDE * frames + x / FRAME_SIDE];
        let distance = [x, y].map(|at| (at % FRAME_SIDE).abs_diff(FRAME_SIDE / 2).pow(2)).iter().sum::<usize>().isqrt();
        if distance < radius { [shade & 0xC0, (distance / 6 * 60) as u8, 0x80, 0xFF] } else { [0; 4] }
    };
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, side as u32, side as u32);
    encoder.set_color(png::ColorType::Rgba);
    encoder.set_compression(png::Compression::Fast);
    encoder.write_header().unwrap().write_image_data(&Vec::from_iter((0..side * side).flat_map(pixel))).unwrap();
    file
}

fn sound(random: &mut fastrand::Rng) -> Vec<u8> {
    let spec = hound::WavSpec {
        channels: 1,
        sample_rate: 22_050,
        bits_per_sample: 16,
        sample_format: hound::SampleFormat::Int,
    };
    let mut file = std::io::Cursor::new(Vec::new());
    let mut writer = hound::WavWriter::new(&mut file, spec).unwrap();
    (1..3000).rev().for_each(|loudness| writer.write_sample(random.i16(-loudness..loudness)).unwrap());
    writer.finalize().unwrap();
    file.into_inner()
}

fn map(side: usize, random: &mut fastrand::Rng) -> String {
    let cells: Vec<_> = (0..side * side).map(|_| random.u8(1..=9).to_string()).collect();
    format!(
        r#"<map version="1.10" orientation="orthogonal" width="{side}" height="{side}" tilewidth="16" tileheight="16">
 <tileset firstgid="1" name="tiles" tilewidth="16" tileheight="16" tilecount="9" columns="3">
  <image source="art/tiles.png" width="48" height="48"/>
 </tileset>
 <layer id="1" name="ground" width="{side}" height="{side}"><data encoding="csv">{}</data></layer>
</map>"#,
        cells.join(",")
    )
}

fn mashing(frames: u64, random: &mut fastrand::Rng) -> String {
    let mut script = String::new();
    for (frame, pad) in (1..frames).step_by(5).flat_map(|frame| [(frame, 1), (frame, 2)]) {
        let [direction, button] =
            [["left", "right", "up", "down"], ["a", "b", "x", "y"]].map(|it| it[random.usize(..4)]);
        writeln!(script, "{frame} p{pad} {direction}+{button}").unwrap();
    }
    script
}
