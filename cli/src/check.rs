//! `cargo walkon check`

use std::process::ExitCode;

use clap::ArgMatches;
use serde_json::json;

use crate::project::Project;
use crate::report::count;
use crate::{FAILURE, Result, print};

pub fn run(options: &ArgMatches) -> Result {
    let mut project = Project::load(options)?;
    let calls = project.own_calls();
    calls.iter().for_each(|&call| project.check(call));
    let is_json = options.get_one::<String>("message-format").is_some_and(|format| format == "json");
    let (mut errors, mut warnings) = (0, 0);
    for &call in &calls {
        let scope = &project.modules[project.modules.calls[call].scope];
        for message in project.messages(call) {
            *if message.is_error() { &mut errors } else { &mut warnings } += 1;
            if !is_json {
                message.show();
                continue;
            }
            let line = json!({
                "reason": "compiler-message", "package_id": scope.package.id, "manifest_path": scope.package.manifest_path,
                "target": scope.package.targets[scope.target], "message": message.to_json(),
            });
            print(&format!("{line}\n"))?;
        }
    }
    if is_json {
        print(&format!("{}\n", json!({ "reason": "build-finished", "success": errors == 0 })))?;
    }
    let found = format!("{} and {}", count(errors, "error"), count(warnings, "warning"));
    anstream::eprintln!("Checked {}: {found}", count(calls.len(), "macro call"));
    Ok(if errors > 0 { FAILURE.into() } else { ExitCode::SUCCESS })
}
