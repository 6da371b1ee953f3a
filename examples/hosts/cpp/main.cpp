// The game loop in C++, on the shared library. Usage: SEED SAVE_TO LOAD_FROM

#include <cstdlib>
#include <fstream>
#include <iostream>
#include <iterator>
#include <string>

#include "guards.hpp"

using namespace std::chrono_literals;

namespace {

constexpr int guard_count = 6;

void play(guards::GuardCrowd &crowd, std::vector<guards::Senses> &senses, int first, int end) {
    for (int frame = first; frame < end; frame++) {
        for (int row = 0; guards::Senses &own : senses) {
            own = {{frame, -row}, static_cast<float>(std::abs(3 * frame - 60 - 8 * row)), frame >= 30};
            row++;
        }
        for (const auto &[id, event] : crowd.tick(250ms, senses)) {
            if (const auto *shot = std::get_if<guards::event::Shoot>(&event)) {
                std::cout << frame << ": " << id.row() << " shoots " << static_cast<int>(shot->weapon) << " at "
                          << shot->at.x << ',' << shot->at.y << '\n';
            } else if (std::holds_alternative<guards::event::GaveUp>(event)) {
                std::cout << frame << ": " << id.row() << " gives up\n";
            }
        }
    }
}

void run(uint64_t seed, const std::string &save_to, const std::string &load_from) {
    guards::GuardCrowd crowd;
    std::vector<guards::Senses> senses(guard_count, {{0, 0}, 99, false});
    std::vector<walkon::Id> ids;
    crowd.tune("params.sight = { min = 15 }");
    for (uint64_t index = 0; index < guard_count; index++) {
        const guards::GuardParams params = crowd.params(ids.emplace_back(crowd.spawn(seed, index)));
        std::cout << index << " is a " << (params.variant == guards::GuardVariant::Veteran ? "veteran" : "recruit")
                  << " who sees " << +params.sight << " m and searches " << static_cast<int>(params.patience * 1000) << " ms\n";
    }
    crowd.set_pace(ids[5], 1s);
    crowd.dispatch(ids[0], guards::event::Noise{9}, senses);
    play(crowd, senses, 0, 20);

    const std::vector<std::byte> save = crowd.save();
    std::ofstream(save_to, std::ios::binary).write(reinterpret_cast<const char *>(save.data()), std::ssize(save));
    std::ifstream file(load_from, std::ios::binary);
    const std::vector<char> loaded(std::istreambuf_iterator<char>(file), {});
    crowd = guards::GuardCrowd();
    crowd.load(std::as_bytes(std::span(loaded)));
    crowd.remove(ids[1], senses);
    crowd.broadcast(guards::event::Noise{5}, senses);
    play(crowd, senses, 20, 40);
    for (const walkon::Id id : crowd.members()) {
        std::cout << id.row() << " is " << (crowd.is_in(id, guards::GuardState::BrainCalm) ? "calm" : "alert") << '\n';
    }
}

} // namespace

int main(int count, char **arguments) try {
    if (count != 4) throw std::invalid_argument("expected SEED SAVE_TO LOAD_FROM");
    run(std::stoull(arguments[1]), arguments[2], arguments[3]);
} catch (const std::exception &error) {
    std::cerr << error.what() << '\n';
    return EXIT_FAILURE;
}
