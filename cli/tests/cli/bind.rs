//! What `bind` refuses. `.ci/hosts` runs what it writes.

use crate::support::Project;

#[test]
fn a_package_that_exports_nothing_is_told_what_it_lacks() {
    let project = Project::new(&[]);
    let last_line = |arguments| {
        let output = project.run(arguments);
        assert_eq!((output.code, &*output.out), (101, ""));
        output.err.lines().last().unwrap().to_owned()
    };
    assert_eq!(
        last_line("bind c"),
        "error: the package builds no cdylib for this machine: add `crate-type = [\"cdylib\"]` under `[lib]` in its Cargo.toml"
    );
    project.write("Cargo.toml", project.read("Cargo.toml") + "\n[lib]\ncrate-type = ['cdylib']");
    assert!(last_line("bind python").ends_with(": it has no `walkon_export::export!`"));
    assert!(last_line("bind c --library Cargo.toml").starts_with("error: cannot bind Cargo.toml: "));
}
