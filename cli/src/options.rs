//! The command line.

use std::path::PathBuf;

use clap::{Arg, ArgAction, ArgMatches, Command, ValueHint, arg, value_parser};
use clap_complete::Shell;

pub fn cargo() -> Command {
    Command::new("cargo").bin_name("cargo").subcommand_required(true).subcommand(walkon())
}

fn walkon() -> Command {
    let path = |arg: Arg| arg.value_parser(value_parser!(PathBuf)).value_hint(ValueHint::AnyPath);
    let packages = [
        arg!(-p --package <NAME> "Only this package").action(ArgAction::Append),
        arg!(--workspace "Every package of the workspace").conflicts_with("package"),
        path(arg!(--"manifest-path" <PATH> "The project's Cargo.toml")),
    ];
    let format =
        Command::new("fmt").about("Format the bodies of statechart!, variants! and fuzzy!").args([
            path(arg!([PATH] ... "Files or folders, in place of the package's modules"))
                .conflicts_with_all(["package", "workspace", "manifest-path"]),
            arg!(--check "Change nothing, show the differences, and exit with 1 if there are any"),
            arg!(--stdin "Format standard input to standard output").conflicts_with("PATH"),
            arg!(--rustfmt "Run rustfmt on the rest too, as an editor needs").requires("stdin"),
        ]);
    let check = Command::new("check").about("Show the macros' errors and warnings, without a build").arg(
        arg!(--"message-format" <FORMAT> "json is as cargo's")
            .value_parser(["human", "json"])
            .default_value("human"),
    );
    let draw =
        Command::new("draw").about("Write the picture of a chart or an NPC to standard output").args([
            arg!(<NAME> "Its name, or the end of its path, as in guard::Brain"),
            arg!(--format <FORMAT> "html is the inspector's page")
                .value_parser(["mermaid", "dot", "plantuml", "scxml", "html"])
                .default_value("mermaid"),
        ]);
    let bind = Command::new("bind")
        .about("Build a library that has export!, and write its wrapper for another language")
        .args([
            arg!(<LANGUAGE>).value_parser(["c", "cpp", "csharp", "python", "typescript"]),
            path(arg!(-o --out <FILE> "Write it there, in place of standard output")),
            path(arg!(--library <FILE> "A cdylib for this machine that is already built"))
                .conflicts_with_all(["package", "manifest-path"]),
            arg!(-p --package <NAME> "The package to build"),
            packages[2].clone(),
        ]);
    Command::new("walkon")
        .display_name("cargo-walkon")
        .about("Formats, checks, draws and edits walkon's charts.")
        .version(env!("CARGO_PKG_VERSION"))
        .subcommand_required(true)
        .arg_required_else_help(true)
        .subcommands([
            format.args(packages.clone()),
            check.args(packages.clone()),
            Command::new("list").about("List each chart and NPC, with its file and line").args(packages.clone()),
            draw.args(packages.clone()),
            Command::new("open").about("Edit, simulate and watch the charts in a browser").args(packages).args([
                arg!(--port <N> "The port to serve on, in place of any free one").value_parser(value_parser!(u16)),
                arg!(--"no-browser" "Only print the address"),
            ]),
            bind,
            Command::new("import")
                .about("Write a statechart! call for an SCXML file to standard output, with a stub for each binding")
                .arg(path(arg!(<FILE> "The SCXML file"))),
            Command::new("completions")
                .about("Write a shell's completions for cargo-walkon to standard output")
                .arg(arg!(<SHELL>).value_parser(value_parser!(Shell))),
        ])
}

/// The shell completions. They are for `cargo-walkon`, since completions for `cargo` would replace cargo's own.
pub fn completions(options: &ArgMatches) -> String {
    let mut script = Vec::new();
    if let Some(&shell) = options.get_one::<Shell>("SHELL") {
        clap_complete::generate(shell, &mut walkon().name("cargo-walkon"), "cargo-walkon", &mut script);
    }
    String::from_utf8_lossy(&script).into_owned()
}
