//! Runs `cargo metadata` to find a project's packages, targets and dependencies.

use std::env::consts::DLL_EXTENSION;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::rc::Rc;

use clap::ArgMatches;
use serde::{Deserialize, Serialize};

use crate::Result;

#[derive(Deserialize)]
struct Metadata {
    packages: Vec<Package>,
    workspace_default_members: Vec<String>,
    workspace_root: PathBuf,
    target_directory: PathBuf,
}

#[derive(Deserialize)]
pub struct Package {
    pub id: String,
    pub name: String,
    pub edition: String,
    pub manifest_path: PathBuf,
    pub targets: Vec<Target>,
    dependencies: Vec<Dependency>,
    /// The registry or repository that the package comes from. `None` for a local package.
    source: Option<String>,
}

#[derive(Deserialize, Serialize)]
pub struct Target {
    pub name: String,
    kind: Vec<String>,
    pub src_path: PathBuf,
    /// The other fields, kept for diagnostics in JSON.
    #[serde(flatten)]
    rest: serde_json::Map<String, serde_json::Value>,
}

#[derive(Deserialize)]
struct Dependency {
    name: String,
    rename: Option<String>,
    path: Option<PathBuf>,
}

impl Package {
    pub fn folder(&self) -> &Path {
        self.manifest_path.parent().unwrap_or(&self.manifest_path)
    }

    /// The index of the package's library in `targets`.
    pub fn library(&self) -> Option<usize> {
        self.targets.iter().position(|target| target.kind.iter().any(|kind| kind.ends_with("lib")))
    }
}

/// A cache of cargo's metadata, so that cargo runs once for each workspace.
#[derive(Clone, Default)]
pub struct Cargo {
    known: Vec<Rc<Package>>,
    has_resolved: bool,
    selected: Option<Vec<Rc<Package>>>,
}

impl Cargo {
    /// The packages that the command applies to, chosen from `options` as cargo would choose them.
    pub fn select(&mut self, options: &ArgMatches) -> Result<Vec<Rc<Package>>> {
        let selected = self.selected.take().map_or_else(|| self.ask_for_members(options), Ok)?;
        Ok(self.selected.insert(selected).clone())
    }

    /// The files and folders that the metadata depends on. Cargo discovers targets by listing the folders.
    pub fn inputs(&self) -> Vec<PathBuf> {
        let folders = ["src", "src/bin", "examples", "tests", "benches"];
        let selected = self.selected.iter().flatten();
        let folders = selected.flat_map(|package| folders.map(|name| package.folder().join(name)));
        let local = self.known.iter().filter(|package| package.source.is_none());
        local.map(|package| package.manifest_path.clone()).chain(folders).collect()
    }

    fn ask_for_members(&mut self, options: &ArgMatches) -> Result<Vec<Rc<Package>>> {
        let Metadata { packages, workspace_default_members, .. } =
            metadata(options.get_one("manifest-path"), "--no-deps")?;
        let mut members: Vec<_> = packages.into_iter().map(Rc::new).collect();
        self.known.clone_from(&members);
        if let Some(names) = options.get_many::<String>("package") {
            let named = |name: &String| members.iter().find(|member| member.name == *name).cloned();
            return names
                .map(|name: &String| named(name).ok_or(format!("the workspace has no package `{name}`")))
                .collect();
        }
        members
            .retain(|member| options.get_flag("workspace") || workspace_default_members.contains(&member.id));
        Ok(members)
    }

    /// The package that holds the file or folder `path`.
    pub fn package_at(&mut self, path: &Path) -> Option<Rc<Package>> {
        let path = std::path::absolute(path).ok()?;
        let manifest =
            path.ancestors().map(|folder| folder.join("Cargo.toml")).find(|file| file.is_file())?;
        let is_meant = |package: &&Rc<Package>| same_file(&package.manifest_path, &manifest);
        if !self.known.iter().any(|package| is_meant(&package)) {
            self.known.extend(metadata(Some(&manifest), "--no-deps").ok()?.packages.into_iter().map(Rc::new));
        }
        self.known.iter().find(is_meant).cloned()
    }

    /// The package of the library that code in `user` refers to as `name`.
    pub fn library(&mut self, user: &Rc<Package>, name: &str) -> Option<Rc<Package>> {
        let is_called = |package: &Package| {
            package.library().is_some_and(|library| package.targets[library].name == name)
        };
        if is_called(user) {
            return Some(Rc::clone(user));
        }
        let spelt = |each: &&Dependency| each.rename.as_ref().unwrap_or(&each.name).replace('-', "_") == name;
        let Some(dependency) = user.dependencies.iter().find(spelt) else {
            // A library's name may differ from its package's, so look inside the path dependencies.
            let mut paths = user.dependencies.iter().filter_map(|each| each.path.as_ref());
            return paths.find_map(|path| self.package_at(path).filter(|package| is_called(package)));
        };
        if let Some(path) = &dependency.path {
            return self.package_at(path);
        }
        // `--frozen` downloads nothing, so only sources that cargo has already fetched are read.
        if !std::mem::replace(&mut self.has_resolved, true) {
            self.known.extend(
                metadata(Some(&user.manifest_path), "--frozen").ok()?.packages.into_iter().map(Rc::new),
            );
        }
        self.known.iter().find(|package| package.name == dependency.name).cloned()
    }
}

/// The workspace's root and its target folder.
pub fn folders(options: &ArgMatches) -> Result<(PathBuf, PathBuf)> {
    let Metadata { workspace_root, target_directory, .. } =
        metadata(options.get_one("manifest-path"), "--no-deps")?;
    Ok((workspace_root.canonicalize().unwrap_or(workspace_root), target_directory))
}

/// Builds the package's library, and gives the path of its `cdylib`.
pub fn build_cdylib(options: &ArgMatches) -> Result<PathBuf> {
    #[derive(Deserialize)]
    struct Artifact {
        target: Target,
        filenames: Vec<PathBuf>,
    }
    let mut command = cargo(
        &["build", "--lib", "--message-format", "json-render-diagnostics"],
        options.get_one("manifest-path"),
    );
    options.get_one::<String>("package").inspect(|name| _ = command.args(["--package", name]));
    let output =
        command.stderr(Stdio::inherit()).output().map_err(|error| format!("cannot run cargo: {error}"))?;
    if !output.status.success() {
        return Err("cargo could not build the library".into());
    }
    let artifacts = output.stdout.split(|&byte| byte == b'\n').flat_map(serde_json::from_slice::<Artifact>);
    let files = artifacts
        .filter(|each| each.target.kind.iter().any(|kind| kind == "cdylib"))
        .flat_map(|each| each.filenames);
    match &Vec::from_iter(files.filter(|file| file.extension().is_some_and(|own| own == DLL_EXTENSION)))[..] {
        [only] => Ok(only.clone()),
        [] => Err("the package builds no cdylib for this machine: add `crate-type = [\"cdylib\"]` under `[lib]` in its Cargo.toml".into()),
        _ => Err("several packages build a cdylib: choose one with `-p`, or give its file with `--library`".into()),
    }
}

fn cargo(arguments: &[&str], manifest: Option<&PathBuf>) -> Command {
    let mut command = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()));
    command.args(arguments);
    manifest.inspect(|manifest| _ = command.arg("--manifest-path").arg(manifest));
    command
}

fn same_file(one: &Path, other: &Path) -> bool {
    one == other || one.canonicalize().is_ok_and(|one| other.canonicalize().is_ok_and(|other| one == other))
}

fn metadata(manifest: Option<&PathBuf>, flag: &str) -> Result<Metadata> {
    let mut command = cargo(&["metadata", "--format-version", "1", flag], manifest);
    let output = command.output().map_err(|error| format!("cannot run cargo: {error}"))?;
    if !output.status.success() {
        return Err(String::from_utf8_lossy(&output.stderr).trim().trim_start_matches("error: ").to_owned());
    }
    serde_json::from_slice(&output.stdout).map_err(|error| format!("cannot read cargo's metadata: {error}"))
}
