// What is particular to Bevy 0.20. `../version.rs` has the same for 0.19.

type OnInsert<'w, 't, C> = On<'w, 't, Insert<C>>;
type OnRemove<'w, 't, C> = On<'w, 't, Remove<C>>;
