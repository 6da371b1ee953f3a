# Writes the manifests of `.ci/released`, each from a package as `cargo metadata` describes it.
# $work links to today's folders, $old holds the release, and $libraries names its published packages.

def toml:
  if type == "object" then
    "{ \(to_entries | map(select(.value != null) | "\(.key | tojson) = \(.value | toml)") | join(", ")) }"
  elif type == "array" then "[\(map(toml) | join(", "))]"
  else tojson end;

def document: to_entries[] | "\(.key) = \(.value | toml)";

def folder: .manifest_path | rtrimstr("/Cargo.toml");

def today: $work + ltrimstr($old);

def dependencies:
  def table($kind):
    map(select(.kind == $kind) | {
      key: (.rename // .name),
      value: {
        package: (.package // .name), path, optional, features, "default-features": .uses_default_features,
        version: (if .path then null else .req end)
      }
    }) | from_entries;
  def tables: {dependencies: table(null), "dev-dependencies": table("dev"), "build-dependencies": table("build")};
  (map(select(.target == null)) | tables)
  + {target: (map(select(.target)) | group_by(.target) | map({key: .[0].target, value: tables}) | from_entries)};

def targets($kind):
  [.targets[] | select(.kind == [$kind]) | {name, path: .src_path, test, "required-features": .["required-features"]}];

# A package of the release, on today's libraries. A library keeps its tests and examples, and loses its code.
def released:
  (.name | IN($libraries[])) as $is_library
  | {
    package: {name: "released-\(.name)", version, edition, description, autobins: false, autobenches: false},
    features,
    lib: (
      if $is_library then {test: false}
      else first(.targets[] | select(.kind == ["lib"]) | {name, test, doctest}) // null end
    ),
    bin: (if $is_library then [] else targets("bin") end),
    test: targets("test"),
    example: targets("example")
  } + (
    .dependencies + [select($is_library) | {name, path: folder, uses_default_features: true}]
    | map(if .path == null then . elif .name | IN($libraries[]) then .path |= today else .package = "released-\(.name)" end)
    | dependencies
  )
  | del(.lib | nulls) | document;

# An empty package with the dependencies of one of today's. Its example brings them all into the build,
# except a macro's, which an example would build for the target too. Cargo gives a macro's libraries the features
# that their own tests ask for, so a macro's package also depends on theirs.
def needs_of:
  any(.targets[]; .kind == ["proc-macro"]) as $is_macro
  | {
    package: {name: "needs-of-\(.name)", edition},
    lib: {path: "lib.rs", test: false, doctest: false, "proc-macro": $is_macro},
    example: [select($is_macro | not) | {name: "needs-of-\(.name)", path: "example.rs", "crate-type": ["lib"]}]
  } + (
    (.dependencies | map(select(.optional | not)))
    + [select(.publish != [] and any(.targets[].kind[]; IN("lib", "proc-macro"))) | {name, path: folder, uses_default_features: true}]
    + [select($is_macro) | .dependencies[] | select(.path) | {name: "needs-of-\(.name)", path: "../\(.name)", uses_default_features: true}]
    | dependencies
  )
  | document;
