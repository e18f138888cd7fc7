//! Folders, zips and executables.

use std::fs;
use std::io::{Cursor, Write};

use prometeu::storage::open_cart;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use crate::sandbox::{Sandbox, repo_path};

const GAME: [(&str, &str); 3] = [
    ("mon été/main.lua", "print(require('lib.words').hello)"),
    ("mon été/lib/words.lua", "return { hello = 'olá' }"),
    ("mon été/cart.toml", "# mine\nid = 'summer'\ncap = 'lite'"),
];

fn paths(sandbox: &Sandbox, cart: &str) -> Vec<String> {
    open_cart(&sandbox.path(cart)).unwrap().files().map(|file| file.path().to_owned()).collect()
}

pub fn zip(entries: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in entries {
        zip.start_file(name, SimpleFileOptions::default().compression_method(CompressionMethod::Stored)).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn refusal(bytes: &[u8]) -> String {
    let sandbox = Sandbox::default();
    sandbox.write("a.pmc", bytes);
    open_cart(&sandbox.path("a.pmc")).unwrap_err().to_string()
}

/// `zip` with the unpacked size that its first entry states changed to `size`.
fn stating_size(mut zip: Vec<u8>, size: u32) -> Vec<u8> {
    let directory = zip.windows(4).position(|mark| mark == b"PK\x01\x02").unwrap();
    for offset in [22, directory + 24] {
        zip[offset..][..4].copy_from_slice(&size.to_le_bytes());
    }
    zip
}

#[test]
fn packing_is_reproducible_and_leaves_out_hidden_files_and_its_own_output() {
    let [first, second] = [Sandbox::with(&GAME), Sandbox::with(&[GAME[2], GAME[1], GAME[0]])];
    for litter in [".git/config", ".env", "lib/words.lua~", "Thumbs.db"] {
        second.write(&format!("mon été/{litter}"), "private");
    }
    first.run(&["pack", "mon été", "-o", "a.pmc"]).success();
    (0..2).for_each(|_| drop(second.run(&["pack", "mon été", "-o", "mon été/a.pmc"]).success()));
    assert_eq!(fs::read(first.path("a.pmc")).unwrap(), fs::read(second.path("mon été/a.pmc")).unwrap());
    assert_eq!(paths(&first, "a.pmc"), ["cart.toml", "lib/words.lua", "main.lua"]);
}

#[test]
fn packing_fixes_the_id_that_the_location_gave() {
    let sandbox =
        Sandbox::with(&[("game/main.lua", ""), ("game/cart.toml", "title = 'A' # no newline"), ("one.lua", "")]);
    for source in ["game", "one.lua"] {
        sandbox.run(&["pack", source, "-o", "a.pmc"]).success();
        fs::rename(sandbox.path("a.pmc"), sandbox.path("moved.pmc")).unwrap();
        let [source, packed] = [source, "moved.pmc"].map(|cart| open_cart(&sandbox.path(cart)).unwrap());
        assert_eq!((packed.manifest().id.as_ref(), packed.hash()), (Some(source.id()), source.hash()));
    }
}

#[test]
fn packing_never_overwrites_a_source_file() {
    let sandbox = Sandbox::with(&GAME);
    assert!(sandbox.run(&["pack", "mon été", "-o", GAME[0].0]).failure().contains("is not a packed cart"));
    assert_eq!(sandbox.read(GAME[0].0), GAME[0].1);
}

#[test]
fn a_cart_packed_by_the_first_release_opens() {
    let cart = open_cart(&repo_path("tests/samples/cart-1.pmc")).unwrap();
    assert_eq!((cart.id().as_str(), cart.hash().to_string().as_str()), ("summer", "81898bf0ff96596111b12d37cb65cd7b"));
}

#[test]
fn a_zip_that_is_not_one_plain_cart_says_why() {
    assert!(refusal(&zip(&[("a/main.lua", b""), ("b/main.lua", b"")])).contains("there is one at \"a/main.lua\""));
    let mut packed = zip(&[("main.lua", b"x")]);
    let directory = packed.windows(4).position(|mark| mark == b"PK\x01\x02").unwrap();
    // Windows chooses this method for large archives.
    const DEFLATE64: u8 = 9;
    (packed[8], packed[directory + 10]) = (DEFLATE64, DEFLATE64);
    assert!(refusal(&packed).ends_with("zip it with Deflate and no password, or use `prometeu pack`"));
}

#[test]
fn no_zip_entry_reaches_outside() {
    for name in ["../up.lua", "a/../../up.lua", "/root.lua", "C:\\drive.lua"] {
        assert!(refusal(&zip(&[("main.lua", b""), (name, b"")])).contains("leads outside the cart"), "{name}");
    }
    let mut linked = ZipWriter::new(Cursor::new(Vec::new()));
    linked.add_symlink("main.lua", "../up.lua", SimpleFileOptions::default()).unwrap();
    assert_eq!(refusal(&linked.finish().unwrap().into_inner()), "main.lua: a packed cart cannot hold a link");
}

#[test]
fn a_bomb_is_refused_whether_it_states_its_size_or_lies() {
    assert!(refusal(&stating_size(zip(&[("main.lua", b"x")]), 1 << 31)).contains("more than 256 MiB"));
    let mut bomb = ZipWriter::new(Cursor::new(Vec::new()));
    bomb.start_file("main.lua", SimpleFileOptions::default()).unwrap();
    bomb.write_all(&vec![0; 1 << 20]).unwrap();
    assert!(refusal(&stating_size(bomb.finish().unwrap().into_inner(), 10)).starts_with("main.lua: cannot unpack"));
    let names = Vec::from_iter((0..=prometeu_cart::MAX_FILES).map(|number| number.to_string()));
    assert!(
        refusal(&zip(&Vec::from_iter(names.iter().map(|name| (&name[..], &b""[..])))))
            .contains("more than 16384 files")
    );
}

#[test]
fn a_damaged_pmc_is_refused_or_still_the_same_cart() {
    let sandbox = Sandbox::default();
    let whole = fs::read(repo_path("tests/samples/cart-1.pmc")).unwrap();
    let main = open_cart(&repo_path("tests/samples/cart-1.pmc")).unwrap().main().clone();
    for place in 0..whole.len() {
        let mut flipped = whole.clone();
        flipped[place] ^= 0x55;
        for bytes in [&flipped[..], &whole[..place]] {
            sandbox.write("a.pmc", bytes);
            assert!(open_cart(&sandbox.path("a.pmc")).ok().is_none_or(|cart| *cart.main() == main), "byte {place}");
        }
    }
}

#[cfg(unix)]
#[test]
fn a_link_is_followed_only_inside_the_folder() {
    use std::os::unix::fs::symlink;

    let sandbox = Sandbox::with(&[("game/main.lua", ""), ("outside/notes.txt", "private")]);
    symlink("main.lua", sandbox.path("game/alias.lua")).unwrap();
    assert_eq!(paths(&sandbox, "game"), ["alias.lua", "main.lua"]);
    for (target, expected) in
        [("../outside/notes.txt", "leads outside"), ("../outside", "leads outside"), (".", "loop")]
    {
        symlink(target, sandbox.path("game/link")).unwrap();
        assert!(open_cart(&sandbox.path("game")).unwrap_err().cause.contains(expected), "{target}");
        fs::remove_file(sandbox.path("game/link")).unwrap();
    }
}

#[test]
fn what_is_not_a_cart_says_why() {
    let sandbox = Sandbox::with(&GAME);
    let error = |path| open_cart(&sandbox.path(path)).unwrap_err().to_string();
    assert!(error("").contains("no main.lua\n  help: there is one at \"mon été/main.lua\""));
    sandbox.write("notes.txt", "hello");
    assert!(error("notes.txt").contains("notes.txt: this is not a cart"));
    assert!(error("absent.pmc").contains("absent.pmc: cannot open the cart"));
    assert_eq!(paths(&sandbox, GAME[0].0).len(), 3, "main.lua beside a cart.toml stands for its folder");
}

#[test]
fn a_folder_its_pmc_and_its_executable_play_with_one_digest() {
    let sandbox = Sandbox::with(&GAME);
    let flags = ["--headless", "--frames", "3", "--digest"];
    let run = |cart| sandbox.run(&[&["run", cart], &flags[..]].concat()).success();
    let expected = run("mon été");
    assert!(expected.starts_with("olá\ndigest "));
    sandbox.run(&["pack", "mon été", "-o", "a.pmc"]).success();
    sandbox.run(&["pack", "a.pmc", "-o", "game.exe", "--standalone"]).success();
    fs::remove_dir_all(sandbox.path("mon été")).unwrap();
    assert_eq!([run("a.pmc"), run("game.exe")], [expected.as_str(); 2]);
    assert_eq!(crate::sandbox::Outcome::of(sandbox.command(sandbox.path("game.exe")).args(flags)).success(), expected);
}
