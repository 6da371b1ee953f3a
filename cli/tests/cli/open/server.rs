use serde_json::json;

use super::Workbench;

const DOOR: &str = "statechart! { chart Door { state Shut {} } }\n";

fn add() -> serde_json::Value {
    json!({ "do": "insert", "at": [0], "text": "entry {}" })
}

#[test]
fn only_its_own_page_is_answered() {
    let bench = Workbench::new(&[("src/lib.rs", DOOR)]);
    let (host, token) = (&bench.host, &bench.token);
    assert!(host.starts_with("127.0.0.1:"));
    let status = |line: &str, headers: String| bench.send(line, &headers, "{}").0;
    let own = format!("Host: {host}\r\nX-Walkon-Token: {token}\r\n");
    assert_eq!(status("POST /api/view", format!("{own}Origin: http://{host}\r\n")), 200);
    assert_eq!(status("POST /api/view", format!("{own}Origin: http://other.invalid\r\n")), 403);
    assert_eq!(status("POST /api/view", format!("{own}Origin: null\r\n")), 403);
    assert_eq!(status("POST /api/view", own.replace(host, "other.invalid")), 403);
    assert_eq!(status("GET /", own.replace(host, "other.invalid")), 403);
    assert_eq!(status("POST /api/view", own.replace(token, "guess")), 401);
    assert_eq!(status("POST /api/live", format!("Host: {host}\r\n")), 401);
    assert_eq!(status("GET /cli/page/../../Cargo.toml", own), 404);
    assert_eq!(
        bench.call("source", json!({ "place": "Cargo.toml:1" })).unwrap_err(),
        "`Cargo.toml` is not a module of the project"
    );
    let create = json!({ "file": "build.rs", "name": "A" });
    assert_eq!(bench.call("create", create).unwrap_err(), "`build.rs` is not a module of the project");
}

#[test]
fn nothing_is_written_over_a_change_from_elsewhere() {
    let bench = Workbench::new(&[("src/lib.rs", DOOR)]);
    let (seen, clash) =
        (bench.view("Door"), "`src/lib.rs` has been changed elsewhere, so nothing was written");
    bench.edit("Door", add()).unwrap();
    let (edited, typed) = (bench.source(), bench.source() + "// Mine.\n");
    bench.project.write("src/lib.rs", &typed);
    let stale = json!({ "path": "game::Door", "version": seen["version"], "edit": add() });
    assert_eq!(bench.call("edit", stale).unwrap_err(), clash);
    assert_eq!(bench.call("undo", json!({})).unwrap_err(), clash);
    assert_eq!(bench.source(), typed);

    bench.project.write("src/lib.rs", edited);
    bench.call("undo", json!({})).unwrap();
    assert_eq!(bench.source(), DOOR);
    assert_eq!(bench.call("undo", json!({})).unwrap_err(), "there is nothing to undo");
}

#[test]
fn a_module_outside_the_workspace_is_only_read() {
    let outside = tempfile::tempdir().unwrap();
    let file = outside.path().join("door.rs");
    std::fs::write(&file, DOOR).unwrap();
    let bench = Workbench::new(&[("src/lib.rs", &format!("#[path = {file:?}] mod door;"))]);
    assert!(
        bench
            .edit("door::Door", add())
            .unwrap_err()
            .ends_with("is outside the workspace, so it is not changed")
    );
    assert_eq!(std::fs::read_to_string(file).unwrap(), DOOR);
}

#[test]
fn a_half_typed_file_is_an_error_until_it_is_whole() {
    let bench = Workbench::new(&[("src/lib.rs", "statechart! { chart Door {")]);
    let error = bench.call("view", json!({})).unwrap_err();
    assert_eq!(error, "a bracket, quote or comment here is not closed\n --> src/lib.rs:1:26");
    bench.project.write("src/lib.rs", DOOR);
    assert_eq!(bench.view("Door")["name"], "Door");
}

#[test]
fn every_machine_of_the_heist_and_the_arena_can_be_shown() {
    let root = crate::support::repository();
    let modules = format!(
        "#[path = {:?}] mod heist; #[path = {:?}] mod arena;",
        root.join("examples/heist/src/lib.rs"),
        root.join("examples/arena/src/lib.rs")
    );
    let bench = Workbench::new(&[("src/lib.rs", &modules)]);
    let machines = bench.call("view", json!({})).unwrap()["view"]["machines"].take();
    assert!(machines.as_array().unwrap().len() > 20);
    for machine in machines.as_array().unwrap() {
        assert_eq!(
            bench.view(&machine["path"].as_str().unwrap()[6..])["outline"]["word"]
                .as_str()
                .map(str::is_empty),
            Some(false)
        );
    }
}
