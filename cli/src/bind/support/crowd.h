typedef struct $CROWD {
    uint64_t handle;
} $CROWD;

/** An event, and the member that has emitted it. */
typedef struct $PREFIX_emitted {
    walkon_id id;
    $EVENT event;
} $PREFIX_emitted;

/** The crowd lends these, until its next tick or drain. */
typedef struct $PREFIX_events {
    const $PREFIX_emitted *items;
    size_t count;
} $PREFIX_events;

/** Makes an empty crowd. */
static inline walkon_status $PREFIX_create($CROWD *crowd) {
    return walkon_create($KIND, crowd ? &crowd->handle : NULL);
}

/** Frees the crowd. No exit action runs. */
static inline walkon_status $PREFIX_destroy($CROWD crowd) {
    return walkon_destroy($KIND, crowd.handle);
}

/** Adds the individual that this seed and index give. It takes the lowest free row. */
static inline walkon_status $PREFIX_spawn($CROWD crowd, uint64_t seed, uint64_t index, walkon_id *id) {
    return walkon_spawn($KIND, crowd.handle, seed, index, id);
}

/** Runs a member's exit actions, and removes it. */
static inline walkon_status $PREFIX_remove($CROWD crowd, walkon_id id, $SENSES *senses, size_t rows) {
    return walkon_remove($KIND, crowd.handle, id, senses, rows);
}

/** How many senses an array must have. */
static inline walkon_status $PREFIX_rows($CROWD crowd, size_t *rows) {
    return walkon_rows($KIND, crowd.handle, rows);
}

/** Lends the members' ids, in the order of their rows, until the next call of this function. */
static inline walkon_status $PREFIX_members($CROWD crowd, const walkon_id **ids, size_t *count) {
    walkon_view view = {NULL, 0};
    walkon_status status = walkon_members($KIND, crowd.handle, ids && count ? &view : NULL);
    if (ids) *ids = (const walkon_id *)view.data;
    if (count) *count = view.size / sizeof(walkon_id);
    return status;
}

/** Gives one member an event. */
static inline walkon_status $PREFIX_dispatch($CROWD crowd, walkon_id id, $EVENT event, $SENSES *senses, size_t rows) {
    return walkon_dispatch($KIND, crowd.handle, id, &event, senses, rows);
}

/** Gives every member an event. */
static inline walkon_status $PREFIX_broadcast($CROWD crowd, $EVENT event, $SENSES *senses, size_t rows) {
    return walkon_broadcast($KIND, crowd.handle, &event, senses, rows);
}

/** Takes what has been emitted since the last drain. */
static inline walkon_status $PREFIX_drain($CROWD crowd, $PREFIX_events *events) {
    walkon_view view = {NULL, 0};
    walkon_status status = walkon_drain($KIND, crowd.handle, events ? &view : NULL);
    if (events) events->items = (const $PREFIX_emitted *)view.data;
    if (events) events->count = view.size / sizeof($PREFIX_emitted);
    return status;
}

/** Lets `dt` seconds pass for all. It then drains, unless `events` is NULL. */
static inline walkon_status $PREFIX_tick($CROWD crowd, double dt, $SENSES *senses, size_t rows, $PREFIX_events *events) {
    walkon_view view = {NULL, 0};
    walkon_status status = walkon_tick($KIND, crowd.handle, dt, senses, rows, events ? &view : NULL);
    if (events) events->items = (const $PREFIX_emitted *)view.data;
    if (events) events->count = view.size / sizeof($PREFIX_emitted);
    return status;
}

/** Lends a member's active states, until the next call of this function or of is_in. */
static inline walkon_status $PREFIX_states($CROWD crowd, walkon_id id, const $STATE **states, size_t *count) {
    walkon_view view = {NULL, 0};
    walkon_status status = walkon_states($KIND, crowd.handle, id, states && count ? &view : NULL);
    if (states) *states = (const $STATE *)view.data;
    if (count) *count = view.size / sizeof($STATE);
    return status;
}

/** Whether a member is in a state. */
static inline walkon_status $PREFIX_is_in($CROWD crowd, walkon_id id, $STATE state, bool *is_in) {
    const $STATE *states = NULL;
    size_t count = 0;
    walkon_status status = $PREFIX_states(crowd, id, &states, is_in ? &count : NULL);
    while (count > 0 && states[count - 1] != state) count--;
    if (is_in) *is_in = count > 0;
    return status;
}

/** A member polls once in `period` seconds, or on every tick for 0. Its time runs at numerator / denominator. */
static inline walkon_status $PREFIX_set_pace($CROWD crowd, walkon_id id, double period, uint32_t numerator, uint32_t denominator) {
    return walkon_set_pace($KIND, crowd.handle, id, period, numerator, denominator);
}

/** Applies the contents of a tuning file to the members, and to later spawns. */
static inline walkon_status $PREFIX_tune($CROWD crowd, const void *file, size_t size) {
    return walkon_tune($KIND, crowd.handle, file, size);
}

/** Lends a save of the whole crowd, until the next one. */
static inline walkon_status $PREFIX_save($CROWD crowd, walkon_view *save) {
    return walkon_save($KIND, crowd.handle, save);
}

/** Replaces the members with those of a save. With `may_repair`, any that no longer fit their charts are repaired. */
static inline walkon_status $PREFIX_load($CROWD crowd, const void *save, size_t size, bool may_repair) {
    return walkon_load($KIND, crowd.handle, save, size, may_repair);
}

/** After loading a save from before a patch: empties the pools, and gives members the places that their states claim. `has_all`, which may be NULL, says whether all got them. */
static inline walkon_status $PREFIX_reclaim($CROWD crowd, $SENSES *senses, size_t rows, bool *has_all) {
    walkon_view view = {NULL, 0};
    walkon_status status = walkon_reclaim($KIND, crowd.handle, senses, rows, &view);
    if (has_all) *has_all = view.size > 0 && *(const uint8_t *)view.data != 0;
    return status;
}
