//! `prometeu new`.

use std::fs;

use crate::sandbox::Sandbox;

#[test]
fn each_template_passes_its_test_its_check_and_its_cap() {
    let sandbox = Sandbox::default();
    for (template, folder) in [("blank", "jogos/Maçã \"2\""), ("fighter", "brawl")] {
        let folder = if cfg!(windows) { &folder.replace('"', "") } else { folder };
        sandbox.run(&["new", folder, "--template", template]).success();
        assert!(sandbox.run(&["test", folder]).success().ends_with("1 passed, 0 failed\n"));
        sandbox.run(&["check", folder]).success();
        let report = sandbox.run(&["certify", folder, "--strict"]).success();
        assert!(report.contains(folder.trim_start_matches("jogos/")) && report.contains("PROMETEU-LITE"), "{report}");
    }
}

#[test]
fn carts_of_one_name_get_different_ids() {
    let ids = [(); 2].map(|()| {
        let sandbox = Sandbox::default();
        sandbox.run(&["new", "game"]).success();
        sandbox.read("game/cart.toml").lines().next().unwrap().to_owned()
    });
    assert!(ids[0].starts_with("id = \"game-") && ids[0] != ids[1], "{ids:?}");
}

#[test]
fn new_writes_nothing_if_one_file_is_in_the_way() {
    let sandbox = Sandbox::with(&[("game/tests/coin.lua", "mine"), ("other/notes.txt", "mine")]);
    assert!(sandbox.run(&["new", "game"]).failure().contains("coin.lua exists already"));
    assert_eq!(
        (sandbox.read("game/tests/coin.lua").as_str(), fs::read_dir(sandbox.path("game")).unwrap().count()),
        ("mine", 1)
    );
    sandbox.run(&["new", "other"]).success();
    assert_eq!(sandbox.read("other/notes.txt"), "mine");
}

#[test]
fn the_editor_stubs_declare_the_whole_api() {
    let sandbox = Sandbox::with(&[("game/main.lua", "")]);
    sandbox.run(&["new", "game", "--template", "editor"]).success();
    let stubs = sandbox.read("game/.prometeu/api.lua");
    prometeu_vm::compile("api.lua", stubs.as_bytes()).unwrap();
    let natives = prometeu_machine::api::libraries().into_iter().flat_map(|library| library.natives);
    for native in natives.filter(|native| !native.hidden) {
        let forms = ["function {}.{name}(", "function {}:{name}(", "---@field {name} "];
        let declared = |form: &&str| stubs.contains(&form.replace("{}", native.library).replace("{name}", native.name));
        assert!(forms.iter().any(declared), "{}", native.qualified_name());
    }
}
