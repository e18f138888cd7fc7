//! `prometeu actions`.

use crate::sandbox::Sandbox;

#[test]
fn wheels_go_in_one_picture_or_one_each_and_names_stay_text() {
    let actions =
        "'/../<b>&': {wrap: loop}\nJAB: {wrap: loop, windows: [{property: VOID, phases: 7-12}]}\njab: {wrap: loop}";
    let sandbox = Sandbox::with(&[("cart/main.lua", ""), ("cart/actions/a.yaml", actions)]);
    sandbox.run(&["actions", "cart", "--svg", "all.svg"]).success();
    let picture = sandbox.read("all.svg");
    assert_eq!(picture.matches("<polygon").count(), 3 * 24);
    assert_eq!(picture.lines().filter(|line| line.starts_with("<polygon") && line.contains("#56b4e9")).count(), 6);
    assert!(picture.contains("../&lt;b&gt;&amp;"), "{picture}");

    sandbox.run(&["actions", "cart", "--svg", "wheels"]).success();
    let mut names: Vec<_> =
        std::fs::read_dir(sandbox.path("wheels")).unwrap().map(|entry| entry.unwrap().file_name()).collect();
    names.sort();
    assert_eq!(names, ["JAB.svg", "_____b__.svg", "jab-2.svg"]);
}

#[test]
fn an_unknown_action_gets_a_suggestion() {
    assert!(
        Sandbox::default()
            .run(&["actions", "example", "dodge_roll"])
            .failure()
            .contains("did you mean \"DODGE_ROLL\"?")
    );
}

#[test]
fn it_prints_the_schema() {
    assert_eq!(Sandbox::default().run(&["actions", "--schema"]).success(), prometeu_pcam::yaml::SCHEMA);
}
