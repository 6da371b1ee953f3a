/* Version 1 of walkon's C interface. It is the same for every library. */
#ifndef WALKON_H
#define WALKON_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/** What each function returns. After any but WALKON_OK, walkon_error() has a message. */
typedef int32_t walkon_status;
enum {
    WALKON_OK = 0,
    /** The crowd is null, destroyed, in use by another thread, or of another type or library. */
    WALKON_BAD_HANDLE = 1,
    /** The crowd has no member with this id. */
    WALKON_BAD_MEMBER = 2,
    /** A pointer is null, or a time, a bool or an enum is not valid. */
    WALKON_BAD_ARGUMENT = 3,
    /** There are fewer senses than the crowd has rows. */
    WALKON_SHORT_ARRAY = 4,
    WALKON_UNKNOWN_EVENT = 5,
    WALKON_BAD_SAVE = 6,
    WALKON_BAD_TUNING = 7,
    /** The wrapper was written for another build of the library. */
    WALKON_WRONG_BUILD = 8,
    /** The Rust code has panicked, and the crowd can only be destroyed. */
    WALKON_PANICKED = 9,
    WALKON_SPAWN_FAILED = 10,
    /** A member went over a limit of its chart. The others took their steps, and the events wait to be drained. */
    WALKON_STEP_FAILED = 11
};

/** A member of a crowd. It is never 0, never names another member, and survives a save. */
typedef uint64_t walkon_id;

/** The member's place in the array of senses. */
static inline size_t walkon_row(walkon_id id) { return (size_t)(id & UINT32_MAX); }

/** Bytes that a crowd lends, until it next lends the same kind, is destroyed or panics. */
typedef struct walkon_view {
    const void *data;
    size_t size;
} walkon_view;

uint32_t walkon_version(void);
/** The message of this thread's last error, in UTF-8. It lasts until the next error. */
const char *walkon_error(void);

/* Call these through the typed functions of a wrapper. `kind` says which type and build it expects. */
walkon_status walkon_create(uint64_t kind, uint64_t *crowd);
walkon_status walkon_destroy(uint64_t kind, uint64_t crowd);
walkon_status walkon_spawn(uint64_t kind, uint64_t crowd, uint64_t seed, uint64_t index, walkon_id *id);
walkon_status walkon_remove(uint64_t kind, uint64_t crowd, walkon_id id, void *senses, size_t rows);
walkon_status walkon_rows(uint64_t kind, uint64_t crowd, size_t *rows);
walkon_status walkon_members(uint64_t kind, uint64_t crowd, walkon_view *ids);
walkon_status walkon_dispatch(uint64_t kind, uint64_t crowd, walkon_id id, const void *event, void *senses, size_t rows);
walkon_status walkon_broadcast(uint64_t kind, uint64_t crowd, const void *event, void *senses, size_t rows);
walkon_status walkon_tick(uint64_t kind, uint64_t crowd, double dt, void *senses, size_t rows, walkon_view *events);
walkon_status walkon_drain(uint64_t kind, uint64_t crowd, walkon_view *events);
walkon_status walkon_states(uint64_t kind, uint64_t crowd, walkon_id id, walkon_view *states);
walkon_status walkon_params(uint64_t kind, uint64_t crowd, walkon_id id, walkon_view *params);
walkon_status walkon_set_pace(uint64_t kind, uint64_t crowd, walkon_id id, double period, uint32_t numerator, uint32_t denominator);
walkon_status walkon_tune(uint64_t kind, uint64_t crowd, const void *file, size_t size);
walkon_status walkon_save(uint64_t kind, uint64_t crowd, walkon_view *save);
walkon_status walkon_load(uint64_t kind, uint64_t crowd, const void *save, size_t size, uint32_t may_repair);
walkon_status walkon_reclaim(uint64_t kind, uint64_t crowd, void *senses, size_t rows, walkon_view *has_all);

#ifdef __cplusplus
}
#endif
#endif
