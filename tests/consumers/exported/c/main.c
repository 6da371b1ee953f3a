#include <assert.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "consumer_exported.h"

#define TRAP(name) consumer_exported_trap_##name
#define OLD(name) consumer_exported_old_guest_##name
#define GUEST(name) consumer_exported_guest_##name
#define OK(call) expect(__LINE__, call, WALKON_OK, "")
#define FAILS(call, status, message) expect(__LINE__, call, WALKON_##status, message)

static void expect(int line, walkon_status got, walkon_status wanted, const char *message) {
    if (got == wanted && strstr(walkon_error(), message)) return;
    fprintf(stderr, "line %d: %d, %s\n", line, got, walkon_error());
    exit(EXIT_FAILURE);
}

static void ids_belong_to_one_crowd(void) {
    TRAP(crowd) first, second;
    TRAP(params) params;
    walkon_id own, other, later, again;
    walkon_view save;
    OK(TRAP(create)(&first));
    OK(TRAP(create)(&second));
    OK(TRAP(spawn)(first, 1, 0, &own));
    OK(TRAP(spawn)(second, 1, 0, &other));
    FAILS(TRAP(get_params)(first, other, &params), BAD_MEMBER, "another crowd's");
    FAILS(TRAP(get_params)(second, own, &params), BAD_MEMBER, "another crowd's");

    OK(TRAP(save)(first, &save));
    OK(TRAP(load)(second, save.data, save.size, false));
    OK(TRAP(get_params)(second, own, &params));
    FAILS(TRAP(get_params)(second, other, &params), BAD_MEMBER, "another crowd's");
    OK(TRAP(spawn)(first, 1, 1, &later));
    OK(TRAP(spawn)(second, 1, 1, &again));
    assert(later == again);
    OK(TRAP(destroy)(first));
    OK(TRAP(destroy)(second));
}

/* The one bed is held in a save from before a patch. After the patch, its holder's state no longer claims it. */
static bool next_guest_gets_the_bed(bool reclaims) {
    OLD(crowd) old;
    GUEST(crowd) patched;
    consumer_exported_pair senses[2] = {{0, 0}, {0, 0}};
    walkon_id holder, next;
    walkon_view save;
    bool has_all = false, is_dozing = true;
    OK(OLD(create)(&old));
    OK(OLD(spawn)(old, 1, 0, &holder));
    OK(OLD(spawn)(old, 1, 1, &next));
    OK(OLD(tick)(old, 1, senses, 2, NULL));
    FAILS(OLD(reclaim)(old, senses, 2, NULL), BAD_ARGUMENT, "add `release |shared|");
    OK(OLD(save)(old, &save));

    OK(GUEST(create)(&patched));
    OK(GUEST(load)(patched, save.data, save.size, false));
    FAILS(GUEST(reclaim)(patched, senses, 1, &has_all), SHORT_ARRAY, "has only 1");
    if (reclaims) OK(GUEST(reclaim)(patched, senses, 2, &has_all));
    OK(GUEST(tick)(patched, 1, senses, 2, NULL));
    OK(GUEST(is_in)(patched, next, CONSUMER_EXPORTED_GUEST_STATE_DOZING, &is_dozing));
    assert(has_all == reclaims);
    OK(OLD(destroy)(old));
    OK(GUEST(destroy)(patched));
    return is_dozing;
}

int main(void) {
    TRAP(crowd) crowd;
    TRAP(events) events;
    consumer_exported_rock_crowd rocks;
    walkon_id id, gone;
    uint64_t unused;
    consumer_exported_senses senses[2] = {{false, CONSUMER_EXPORTED_STATUS_NONE, 0}, {true, CONSUMER_EXPORTED_STATUS_DEFAULT, 0}};
    assert(walkon_version() == 1);
    OK(TRAP(create)(&crowd));
    OK(consumer_exported_rock_create(&rocks));
    OK(TRAP(tick)(crowd, 1, NULL, 0, NULL));
    OK(TRAP(spawn)(crowd, 1, 0, &id));
    OK(TRAP(spawn)(crowd, 1, 1, &gone));
    OK(TRAP(remove)(crowd, gone, senses, 2));

    consumer_exported_event echo = {CONSUMER_EXPORTED_EVENT_ECHO, {.echo = {200, -5, {-3, 0.5}, 1.5, CONSUMER_EXPORTED_STATUS_NONE, true}}};
    OK(TRAP(dispatch)(crowd, id, echo, senses, 2));
    OK(TRAP(tick)(crowd, 3, senses, 2, &events));
    assert(senses[0].senses == 3 && events.count == 1 && events.items[0].id == id);
    consumer_exported_event back = events.items[0].event;
    assert(back.as.echo.int_ == 200 && back.as.echo.kind == -5 && back.as.echo.pair.value0 == -3 && back.as.echo.pair.value1 == 0.5);
    assert(back.as.echo.wait == 1.5 && back.as.echo.status == -2 && back.as.echo.is);

    FAILS(walkon_create(1, &unused), WRONG_BUILD, "run `cargo walkon bind` again");
    FAILS(TRAP(create)(NULL), BAD_ARGUMENT, "null");
    FAILS(TRAP(drain)((TRAP(crowd)){0}, &events), BAD_HANDLE, "is null");
    FAILS(TRAP(drain)((TRAP(crowd)){12345}, &events), BAD_HANDLE, "not one of this library's");
    FAILS(TRAP(drain)((TRAP(crowd)){rocks.handle}, &events), BAD_HANDLE, "of another type");
    FAILS(TRAP(drain)(crowd, NULL), BAD_ARGUMENT, "null");
    FAILS(TRAP(is_in)(crowd, id, 0, NULL), BAD_ARGUMENT, "null");
    FAILS(TRAP(dispatch)(crowd, 0, echo, senses, 2), BAD_MEMBER, "the id is null");
    FAILS(TRAP(dispatch)(crowd, gone, echo, senses, 2), BAD_MEMBER, "has been removed");
    FAILS(TRAP(tick)(crowd, 1, senses, 1, &events), SHORT_ARRAY, "has 2 rows, but the array of senses has only 1");
    FAILS(TRAP(tick)(crowd, 1, NULL, 2, &events), BAD_ARGUMENT, "null");
    FAILS(TRAP(tick)(crowd, NAN, senses, 2, &events), BAD_ARGUMENT, "dt is NaN");
    FAILS(TRAP(set_pace)(crowd, id, -1, 1, 1), BAD_ARGUMENT, "the period is -1.0");
    FAILS(TRAP(broadcast)(crowd, (consumer_exported_event){.kind = 3}, senses, 2), UNKNOWN_EVENT, "none has the number 3");
    FAILS(TRAP(broadcast)(crowd, (consumer_exported_event){.kind = 0}, senses, 2), BAD_ARGUMENT, "an enum");
    FAILS(TRAP(broadcast)(crowd, (consumer_exported_event){.kind = CONSUMER_EXPORTED_EVENT_SPIN}, senses, 2), STEP_FAILED, "row 0");
    FAILS(TRAP(tune)(crowd, "data.tipe = 1", 13), BAD_TUNING, "did you mean `type`");
    FAILS(TRAP(load)(crowd, NULL, 9, false), BAD_ARGUMENT, "null");
    senses[0].from = 7;
    FAILS(TRAP(tick)(crowd, 1, senses, 2, &events), BAD_ARGUMENT, "row 0 of the senses");
    assert(senses[0].from == CONSUMER_EXPORTED_STATUS_NONE && senses[0].senses == 4);

    walkon_view save;
    TRAP(params) params = {0};
    OK(TRAP(tune)(crowd, "data.type = 8", 13));
    OK(TRAP(save)(crowd, &save));
    FAILS(TRAP(load)(crowd, save.data, save.size - 1, false), BAD_SAVE, "damaged");
    FAILS(consumer_exported_rock_load(rocks, save.data, save.size, false), BAD_SAVE, "`Armed` no longer exists");
    OK(consumer_exported_rock_load(rocks, save.data, save.size, true));
    OK(TRAP(load)(crowd, save.data, save.size, false));
    OK(TRAP(get_params)(crowd, id, &params));
    assert(params.type == 8);

    FAILS(TRAP(broadcast)(crowd, (consumer_exported_event){.kind = CONSUMER_EXPORTED_EVENT_PANIC}, senses, 2), PANICKED, "the trap has sprung");
    FAILS(TRAP(drain)(crowd, &events), PANICKED, "an earlier panic");
    OK(TRAP(destroy)(crowd));
    FAILS(TRAP(destroy)(crowd), BAD_HANDLE, "has been destroyed");
    OK(consumer_exported_rock_destroy(rocks));

    ids_belong_to_one_crowd();
    const bool with_reclaim = next_guest_gets_the_bed(true), without = next_guest_gets_the_bed(false);
    assert(with_reclaim && !without);
    return EXIT_SUCCESS;
}
