//! Carts through their public interface.

use std::collections::BTreeMap;

use prometeu_cart::{Cart, CartId, Diagnostic, from_toml, path};

fn cart(files: &[(&str, &str)]) -> Result<Cart, Diagnostic> {
    Cart::new("Demo", [("main.lua", "")].iter().chain(files).map(|(path, text)| (path, text.as_bytes())))
}

fn manifest_error(text: &str) -> String {
    cart(&[("cart.toml", text)]).unwrap_err().to_string()
}

#[test]
fn every_spelling_of_a_path_finds_the_one_file() {
    let cart = cart(&[("Art/he\u{301}ros.png", "x")]).unwrap();
    for path in ["Art/héros.png", "art\\HÉROS.PNG", "./art//he\u{301}ros.png", "maps/../art/héros.png"] {
        assert_eq!(cart.file(path).unwrap().path(), "Art/héros.png", "{path}");
    }
}

#[test]
fn no_path_leads_outside() {
    let cart = cart(&[]).unwrap();
    for path in ["../main.lua", "a/../../main.lua", "/main.lua", "\\\\host\\main.lua", "C:\\main.lua", "c:main.lua"] {
        assert!(cart.file(path).unwrap_err().cause.contains("outside the cart"), "{path}");
    }
    assert_eq!(path::beside("maps/one.tmx", "../art/tiles.png").unwrap(), "art/tiles.png");
    assert!(path::beside("maps/one.tmx", "../../tiles.png").is_err());
    assert!(path::beside("maps/one.tmx", "/art/tiles.png").is_err());
}

#[test]
fn paths_that_some_hosts_cannot_tell_apart_are_refused() {
    let error = cart(&[("hero.png", ""), ("Hero.png", "")]).unwrap_err();
    assert_eq!(error.cause, "\"Hero.png\" and \"hero.png\" are the same path");
}

#[test]
fn a_missing_file_suggests_the_nearest() {
    let cart = cart(&[("sounds/hit.wav", ""), ("art/hero.png", "")]).unwrap();
    let help = |path| cart.file(path).unwrap_err().help;
    for wrong in ["sounds/hti.wav", "hit.wav", "sounds/hit.ogg", "sounds/hit"] {
        assert_eq!(help(wrong).unwrap(), "did you mean \"sounds/hit.wav\"?", "{wrong}");
    }
    assert_eq!(help("music/overworld.ogg"), None);
}

#[test]
fn files_under_a_folder_come_in_one_order() {
    let cart = cart(&[("Actions/b.yaml", ""), ("actions2/x.yaml", ""), ("actions/A.yaml", "")]).unwrap();
    assert!(cart.files_under("actions").map(|file| file.path()).eq(["actions/A.yaml", "Actions/b.yaml"]));
}

#[test]
fn the_hash_follows_what_is_played_and_nothing_else() {
    let hash = |files: &[(&str, &str)]| cart(files).unwrap().hash();
    let base = hash(&[("a.lua", "x = 1\n")]);
    assert_eq!(hash(&[("a.lua", "\u{feff}x = 1\r\n")]), base);
    assert_eq!(
        hash(&[("a.lua", "x = 1\n"), ("cart.toml", "cap = 'lite'"), ("run.txt", "1"), ("tests/t.lua", "")]),
        base
    );
    assert_ne!(hash(&[("a.lua", "x = 2\n")]), base);
    assert_ne!(hash(&[("b.lua", "x = 1\n")]), base);
    assert_ne!(hash(&[("a.lua", "x = 1\n"), ("a.png", "")]), base);
}

#[test]
fn a_manifest_reads_the_same_however_it_was_saved() {
    let clean = "id = 'my.game'\ntitle = 'Été'\nversion = 1.10\nplayers = 2\ncap = 'lite'\n";
    let untidy = "\u{feff}ID = 'My.Game'\r\nTitle = 'Été'\r\nversion = '1.10'\r\nplayers = 2 # two\r\nCAP = 'lite'";
    let [clean, untidy] = [clean, untidy].map(|text| cart(&[("Cart.toml", text)]).unwrap());
    assert_eq!(clean.manifest(), untidy.manifest());
    assert_eq!((clean.title(), clean.id().as_str(), clean.manifest().players), ("Été", "my.game", Some(2)));
}

#[test]
fn a_wrong_manifest_names_the_line_and_the_cause() {
    assert_eq!(manifest_error("\ntitel = 'x'"), "cart.toml:2: unknown key \"titel\"\n  help: did you mean \"title\"?");
    assert_eq!(manifest_error("players = 5"), "cart.toml:1: players must be 1, 2, 3 or 4, not 5");
    assert_eq!(manifest_error("cap = true"), "cart.toml:1: cap must be text in quotes, not true");
    assert!(manifest_error("\nid = 'a b'").starts_with("cart.toml:2: \"a b\" is not a valid id\n  help: use 1 to"));
    assert_eq!(manifest_error("id = 'a'\nID = 'b'"), "cart.toml:2: ID is set twice");
    assert!(manifest_error("\n\ntitle = My Game").starts_with("cart.toml:3: "));
    assert!(manifest_error("[cart]\nid = 'a'").contains("cart.toml:1: unknown key \"cart\""));
    assert!(manifest_error("a.b = 1").contains("cart.toml:1: unknown key \"a\""));
}

#[test]
fn an_id_can_never_be_a_path() {
    for id in ["", "..", "../x", "a/b", "a\\b", "a b", "x.", "é", &"a".repeat(65)] {
        assert!(CartId::parse(id).is_err(), "{id}");
    }
    for name in ["", "Été à Paris!", "...", "ゲーム", &"long ".repeat(99)] {
        let id = CartId::derive(name, b"/somewhere");
        assert_eq!(CartId::parse(id.as_str()), Ok(id));
    }
}

#[test]
fn a_cart_without_an_id_takes_one_from_its_location() {
    let id = |files, location| cart(files).unwrap().located_at(location).id().to_string();
    assert_ne!(id(&[], b"/a"), id(&[], b"/b"));
    assert_eq!(id(&[], b"/a"), id(&[("more.lua", "")], b"/a"));
    assert_eq!(id(&[("cart.toml", "id = 'x'")], b"/a"), "x");
}

#[test]
fn toml_names_are_read_in_any_case_at_any_depth() {
    #[derive(Debug, PartialEq, Eq, PartialOrd, Ord, serde::Deserialize)]
    enum Key {
        KeyZ,
        Enter,
    }
    #[derive(Debug, PartialEq, serde::Deserialize)]
    #[serde(deny_unknown_fields)]
    struct Pad {
        dead_zone: u8,
        keys: BTreeMap<Key, Vec<Key>>,
    }
    let read = |text| from_toml::<BTreeMap<String, Vec<Pad>>>(text).map_err(|error| error.to_string());
    let pads = read("[[Pads]]\nDEAD_ZONE = 0x10\n[Pads.Keys]\nENTER = ['keyz']").unwrap();
    assert_eq!(pads["Pads"], [Pad { dead_zone: 16, keys: [(Key::Enter, vec![Key::KeyZ])].into() }]);
    for (text, error) in [
        ("[[p]]\ndead_zone = 300", "line 2: dead_zone must be a whole number from 0 to 255, not 300"),
        ("[[p]]\nkeys.enter = [\n'keyx']", "line 3: unknown name \"keyx\"\n  help: did you mean \"KeyZ\"?"),
        ("[[p]]\nkeys.enter = []\nkeys.Enter = []", "line 3: Enter is set twice"),
        ("\np = 1", "line 2: p must be a list in brackets, not 1"),
    ] {
        assert_eq!(read(text).unwrap_err(), error);
    }
}
