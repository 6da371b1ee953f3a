//! What cargo knows of a project.

use std::path::{Path, PathBuf};
use std::process::Command;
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
}

#[derive(Deserialize, Serialize)]
pub struct Target {
    pub name: String,
    kind: Vec<String>,
    pub src_path: PathBuf,
    /// For a message in JSON.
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

    /// The position of its library among its targets.
    pub fn library(&self) -> Option<usize> {
        self.targets.iter().position(|target| target.kind.iter().any(|kind| kind.ends_with("lib")))
    }
}

/// Asks cargo once for each workspace.
#[derive(Default)]
pub struct Cargo {
    known: Vec<Rc<Package>>,
    has_resolved: bool,
}

impl Cargo {
    /// The packages that a command is for: those that cargo itself would take.
    pub fn select(&mut self, options: &ArgMatches) -> Result<Vec<Rc<Package>>> {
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

    /// The package whose library the code of `user` knows as `name`.
    pub fn library(&mut self, user: &Rc<Package>, name: &str) -> Option<Rc<Package>> {
        let is_called = |package: &Package| {
            package.library().is_some_and(|library| package.targets[library].name == name)
        };
        if is_called(user) {
            return Some(Rc::clone(user));
        }
        let spelt = |each: &&Dependency| each.rename.as_ref().unwrap_or(&each.name).replace('-', "_") == name;
        let Some(dependency) = user.dependencies.iter().find(spelt) else {
            // A library may have another name than its package.
            let mut paths = user.dependencies.iter().filter_map(|each| each.path.as_ref());
            return paths.find_map(|path| self.package_at(path).filter(|package| is_called(package)));
        };
        if let Some(path) = &dependency.path {
            return self.package_at(path);
        }
        // Only sources that cargo has already fetched are read.
        if !std::mem::replace(&mut self.has_resolved, true) {
            self.known.extend(
                metadata(Some(&user.manifest_path), "--frozen").ok()?.packages.into_iter().map(Rc::new),
            );
        }
        self.known.iter().find(|package| package.name == dependency.name).cloned()
    }
}

/// The root of the workspace, and the folder of its builds.
pub fn folders(options: &ArgMatches) -> Result<(PathBuf, PathBuf)> {
    let Metadata { workspace_root, target_directory, .. } =
        metadata(options.get_one("manifest-path"), "--no-deps")?;
    Ok((workspace_root.canonicalize().unwrap_or(workspace_root), target_directory))
}

fn same_file(one: &Path, other: &Path) -> bool {
    one == other || one.canonicalize().is_ok_and(|one| other.canonicalize().is_ok_and(|other| one == other))
}

fn metadata(manifest: Option<&PathBuf>, flag: &str) -> Result<Metadata> {
    let mut command = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()));
    command.args(["metadata", "--format-version", "1", flag]);
    manifest.inspect(|manifest| _ = command.arg("--manifest-path").arg(manifest));
    let output = command.output().map_err(|error| format!("cannot run cargo: {error}"))?;
    if !output.status.success() {
        return Err(String::from_utf8_lossy(&output.stderr).trim().trim_start_matches("error: ").to_owned());
    }
    serde_json::from_slice(&output.stdout).map_err(|error| format!("cannot read cargo's metadata: {error}"))
}
