/* Times a tick of 100,000 guards through the C interface. `rust/bench.rs` does the same on a plain `Crowd`. */

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "guards.h"

enum { GUARDS = 100000, FRAMES = 2000 };

static guards_senses senses[GUARDS];
static long long times[FRAMES];

static void check(walkon_status status) {
    if (status == WALKON_OK) return;
    fprintf(stderr, "%s\n", walkon_error());
    exit(EXIT_FAILURE);
}

static long long nanoseconds(void) {
    struct timespec now;
    timespec_get(&now, TIME_UTC);
    return now.tv_sec * 1000000000LL + now.tv_nsec;
}

static int compare(const void *one, const void *other) {
    return (*(const long long *)one > *(const long long *)other) - (*(const long long *)one < *(const long long *)other);
}

int main(void) {
    guards_guard_crowd crowd;
    check(guards_guard_create(&crowd));
    for (unsigned row = 0; row < GUARDS; row++) {
        walkon_id id;
        check(guards_guard_spawn(crowd, 7, row, &id));
        senses[row].distance = row % 10000 == 0 ? 1 : 99;
    }
    size_t count = 0;
    for (int frame = 0; frame < FRAMES; frame++) {
        guards_guard_events events;
        long long start = nanoseconds();
        check(guards_guard_tick(crowd, 0.016, senses, GUARDS, &events));
        count += events.count;
        times[frame] = nanoseconds() - start;
    }
    qsort(times, FRAMES, sizeof *times, compare);
    printf("C: %lld us a tick, %zu events\n", times[FRAMES / 2] / 1000, count);
    check(guards_guard_destroy(crowd));
    return EXIT_SUCCESS;
}
