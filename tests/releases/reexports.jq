# Joins the rustdoc JSON of several crates, for `.ci/semver`.

# In an item, every number is the id of an item, except under these keys.
def shift_ids($by):
  if type == "number" then . + $by
  elif type == "array" then map(shift_ids($by))
  elif type == "object" then
    with_entries(if .key | IN("crate_id", "span", "attrs") then . else .value |= shift_ids($by) end)
  else . end;

def shift_keys($by): with_entries(.key |= (tonumber + $by | tostring));

def name: .index[.root | tostring].name;

# The crates that something is re-exported from.
def sources:
  . as $crate | [.index[].inner.use.id | values | $crate.paths[tostring].path[0] | values] | unique - [$crate | name];

# Copies in the items of $other, and points re-exports at the copies.
def absorb($other):
  ([.index, .paths | keys[] | tonumber] | max + 1) as $items
  | ([.external_crates | keys[] | tonumber] | max) as $crates
  | def moved: shift_keys($items) | map_values(if .crate_id > 0 then .crate_id += $crates else . end);
    .index += ($other.index | map_values(shift_ids($items)) | moved)
  | .paths += ($other.paths | moved)
  | .external_crates += ($other.external_crates | shift_keys($crates));

def relink:
  .paths as $paths
  | ($paths | to_entries | map(select(.value.crate_id == 0) | {key: (.value | [.kind, .path] | tojson), value: (.key | tonumber)})
    | from_entries) as $local
  | .index |= map_values(
    if .inner.use.id then .inner.use.id |= ($local[$paths[tostring] | [.kind, .path] | tojson] // .) else . end
  );

# From a list of crates, gives the first as if it declared what it re-exports from the others.
def inline_reexports:
  .[1:] as $others
  | def grow($done):
      (sources - $done) as $wanted
      | ($others | map(select(name | IN($wanted[])))[0]) as $next
      | if $next then absorb($next) | relink | grow($done + [$next | name]) else . end;
    .[0] | grow([]);
