#include <cassert>
#include <iostream>

#include "consumer_exported.hpp"

using namespace consumer_exported;
using namespace std::chrono_literals;

template <class Call> void fails(walkon_status status, std::string_view message, Call call) {
    try {
        call();
    } catch (const walkon::Error &error) {
        if (error.status() == status && std::string_view(error.what()).find(message) != std::string_view::npos) return;
        std::cerr << error.what() << '\n';
    }
    std::cerr << "expected: " << message << '\n';
    std::abort();
}

int main() {
    TrapCrowd crowd;
    std::vector<Senses> senses(2, {false, Status::None, 0});
    const walkon::Id id = crowd.spawn(1, 0), gone = crowd.spawn(1, 1);
    crowd.remove(gone, senses);
    crowd.dispatch(id, event::Echo{200, -5, {-3, 0.5}, 1.5, Status::Default, true}, senses);
    const auto back = std::get<event::Echo>(crowd.tick(3s, senses).at(0).event);
    assert(back.int_ == 200 && back.kind == -5 && back.pair.value0 == -3 && back.pair.value1 == 0.5);
    assert(back.wait == 1.5 && back.status == Status::Default && back.is);
    assert(senses[0].senses == 3 && crowd.params(id).type == 4 && crowd.rows() == 2);

    RockCrowd rocks;
    std::vector<Pair> pairs(1);
    const walkon::Id rock = rocks.spawn(0, 0);
    const bool is_quiet = rocks.tick(1s, pairs).empty();
    assert(is_quiet && rocks.is_in(rock, RockState::Still));

    GuestCrowd guests;
    guests.spawn(0, 0);
    guests.tick(1s, pairs);
    const bool had_bed = guests.reclaim(pairs);
    guests.broadcast(event::Spin{}, pairs);
    const bool has_bed = guests.reclaim(pairs);
    assert(had_bed && !has_bed);

    fails(WALKON_BAD_MEMBER, "another crowd's", [&] { crowd.remove(rock, senses); });
    fails(WALKON_UNKNOWN_EVENT, "has 0 events", [&] { rocks.broadcast({}, pairs); });
    fails(WALKON_BAD_MEMBER, "null", [&] { crowd.remove({}, senses); });
    fails(WALKON_BAD_MEMBER, "removed", [&] { crowd.remove(gone, senses); });
    fails(WALKON_SHORT_ARRAY, "only 1", [&] { crowd.tick(1s, std::span(senses).first(1)); });
    auto save = crowd.save();
    save.pop_back();
    fails(WALKON_BAD_SAVE, "damaged", [&] { crowd.load(save); });
    fails(WALKON_PANICKED, "the trap has sprung", [&] { crowd.broadcast(event::Panic{}, senses); });
    const RockCrowd moved = std::move(rocks);
    // cppcheck-suppress accessMoved
    fails(WALKON_BAD_HANDLE, "null", [&] { rocks.drain(); });
    assert(moved.members() == std::vector{rock});
}
