/* The game loop in C, on the static library. Usage: SEED SAVE_TO LOAD_FROM */

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "guards.h"

enum { GUARDS = 6, LARGEST_SAVE = 1 << 16 };

static guards_senses senses[GUARDS];

static void require(bool holds, const char *message) {
    if (holds) return;
    fprintf(stderr, "%s\n", message);
    exit(EXIT_FAILURE);
}

static void check(walkon_status status) { require(status == WALKON_OK, walkon_error()); }

static void play(guards_guard_crowd crowd, int first, int end) {
    for (int frame = first; frame < end; frame++) {
        for (int row = 0; row < GUARDS; row++) {
            senses[row] = (guards_senses){{frame, -row}, (float)abs(3 * frame - 60 - 8 * row), frame >= 30};
        }
        guards_guard_events events;
        check(guards_guard_tick(crowd, 0.25, senses, GUARDS, &events));
        for (size_t index = 0; index < events.count; index++) {
            const guards_event *event = &events.items[index].event;
            size_t row = walkon_row(events.items[index].id);
            if (event->kind == GUARDS_EVENT_SHOOT) {
                guards_point at = event->as.shoot.at;
                printf("%d: %zu shoots %d at %d,%d\n", frame, row, event->as.shoot.weapon, at.x, at.y);
            } else if (event->kind == GUARDS_EVENT_GAVE_UP) {
                printf("%d: %zu gives up\n", frame, row);
            }
        }
    }
}

static void save(guards_guard_crowd crowd, const char *path) {
    walkon_view bytes;
    check(guards_guard_save(crowd, &bytes));
    FILE *file = fopen(path, "wb");
    require(file && fwrite(bytes.data, 1, bytes.size, file) == bytes.size && fclose(file) == 0, "cannot write the save");
}

static void load(guards_guard_crowd crowd, const char *path) {
    static char bytes[LARGEST_SAVE];
    FILE *file = fopen(path, "rb");
    require(file != NULL, "cannot read the save");
    size_t size = fread(bytes, 1, sizeof bytes, file);
    fclose(file);
    check(guards_guard_load(crowd, bytes, size, false));
}

static guards_event noise(uint8_t level) { return (guards_event){.kind = GUARDS_EVENT_NOISE, .as.noise = {level}}; }

int main(int count, char **arguments) {
    require(count == 4, "expected SEED SAVE_TO LOAD_FROM");
    const char *tuning = "params.sight = { min = 15 }";
    guards_guard_crowd crowd;
    walkon_id ids[GUARDS];
    check(guards_guard_create(&crowd));
    check(guards_guard_tune(crowd, tuning, strlen(tuning)));
    for (unsigned index = 0; index < GUARDS; index++) {
        guards_guard_params params = {0};
        check(guards_guard_spawn(crowd, strtoull(arguments[1], NULL, 10), index, &ids[index]));
        check(guards_guard_get_params(crowd, ids[index], &params));
        const char *rank = params.variant == GUARDS_GUARD_VARIANT_VETERAN ? "veteran" : "recruit";
        printf("%u is a %s who sees %d m and searches %d ms\n", index, rank, params.sight, (int)(params.patience * 1000));
        senses[index].distance = 99;
    }
    check(guards_guard_set_pace(crowd, ids[5], 1.0, 1, 1));
    check(guards_guard_dispatch(crowd, ids[0], noise(9), senses, GUARDS));
    play(crowd, 0, 20);

    save(crowd, arguments[2]);
    check(guards_guard_destroy(crowd));
    check(guards_guard_create(&crowd));
    load(crowd, arguments[3]);
    check(guards_guard_remove(crowd, ids[1], senses, GUARDS));
    check(guards_guard_broadcast(crowd, noise(5), senses, GUARDS));
    play(crowd, 20, 40);

    const walkon_id *members;
    size_t left;
    check(guards_guard_members(crowd, &members, &left));
    for (size_t index = 0; index < left; index++) {
        bool is_calm;
        check(guards_guard_is_in(crowd, members[index], GUARDS_GUARD_STATE_BRAIN_CALM, &is_calm));
        printf("%zu is %s\n", walkon_row(members[index]), is_calm ? "calm" : "alert");
    }
    check(guards_guard_destroy(crowd));
    return EXIT_SUCCESS;
}
