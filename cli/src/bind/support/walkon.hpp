#ifndef WALKON_HPP
#define WALKON_HPP

#include <algorithm>
#include <chrono>
#include <cstddef>
#include <cstring>
#include <span>
#include <stdexcept>
#include <string_view>
#include <type_traits>
#include <utility>
#include <variant>
#include <vector>

namespace walkon {

using Seconds = std::chrono::duration<double>;

/** What any call throws. */
class Error : public std::runtime_error {
public:
    explicit Error(walkon_status status) : std::runtime_error(walkon_error()), status_(status) {}

    /** Such as WALKON_SHORT_ARRAY. */
    [[nodiscard]] walkon_status status() const noexcept { return status_; }

private:
    walkon_status status_;
};

/** A member of a crowd. It never names another member, and survives a save. */
struct Id {
    walkon_id bits = 0;

    /** Its place in the array of senses. */
    [[nodiscard]] std::size_t row() const noexcept { return walkon_row(bits); }
    auto operator<=>(const Id &) const = default;
};

/** Owns a crowd. `Kind` has its types. */
template <class Kind> class Crowd {
public:
    using Senses = typename Kind::Senses;
    using Event = typename Kind::Event;
    using State = typename Kind::State;

    /** An event, and the member that has emitted it. */
    struct Emitted {
        Id id;
        Event event;
    };

    Crowd() { check(walkon_create(Kind::id, &handle_)); }
    Crowd(const Crowd &) = delete;
    Crowd(Crowd &&other) noexcept : handle_(std::exchange(other.handle_, 0)) {}
    Crowd &operator=(const Crowd &) = delete;
    Crowd &operator=(Crowd &&other) noexcept {
        std::swap(handle_, other.handle_);
        return *this;
    }
    /** No exit action runs. */
    ~Crowd() {
        if (handle_ != 0) walkon_destroy(Kind::id, handle_);
    }

    /** Adds the individual that this seed and index give. It takes the lowest free row. */
    Id spawn(uint64_t seed, uint64_t index) {
        Id id;
        check(walkon_spawn(Kind::id, handle_, seed, index, &id.bits));
        return id;
    }

    /** Runs a member's exit actions, and removes it. */
    void remove(Id id, std::span<Senses> senses) {
        check(walkon_remove(Kind::id, handle_, id.bits, senses.data(), senses.size()));
    }

    /** How many senses an array must have. */
    [[nodiscard]] std::size_t rows() const {
        std::size_t rows = 0;
        check(walkon_rows(Kind::id, handle_, &rows));
        return rows;
    }

    /** In the order of their rows. */
    [[nodiscard]] std::vector<Id> members() const { return list<Id>(walkon_members); }

    /** Gives one member an event. */
    void dispatch(Id id, const Event &event, std::span<Senses> senses) {
        const Wire wire = encode(event);
        check(walkon_dispatch(Kind::id, handle_, id.bits, &wire, senses.data(), senses.size()));
    }

    /** Gives every member an event. */
    void broadcast(const Event &event, std::span<Senses> senses) {
        const Wire wire = encode(event);
        check(walkon_broadcast(Kind::id, handle_, &wire, senses.data(), senses.size()));
    }

    /** Lets time pass for all, and drains. */
    std::vector<Emitted> tick(Seconds dt, std::span<Senses> senses) {
        return decode(list<Sent>(walkon_tick, dt.count(), senses.data(), senses.size()));
    }

    /** Takes what has been emitted since the last drain. */
    std::vector<Emitted> drain() { return decode(list<Sent>(walkon_drain)); }

    /** A member's active states. */
    [[nodiscard]] std::vector<State> states(Id id) const { return list<State>(walkon_states, id.bits); }

    [[nodiscard]] bool is_in(Id id, State state) const { return std::ranges::count(states(id), state) > 0; }

    /** It is there only if the type has any. */
    template <class Own = Kind> [[nodiscard]] typename Own::Params params(Id id) const {
        return list<typename Own::Params>(walkon_params, id.bits).front();
    }

    /** A member polls once in each period, or on every tick for zero. Its time runs at numerator / denominator. */
    void set_pace(Id id, Seconds period, uint32_t numerator = 1, uint32_t denominator = 1) {
        check(walkon_set_pace(Kind::id, handle_, id.bits, period.count(), numerator, denominator));
    }

    /** Applies the contents of a tuning file to the members, and to later spawns. */
    void tune(std::string_view file) { check(walkon_tune(Kind::id, handle_, file.data(), file.size())); }

    [[nodiscard]] std::vector<std::byte> save() const { return list<std::byte>(walkon_save); }

    /** Replaces the members with those of a save. With `may_repair`, any that no longer fit their charts are repaired. */
    void load(std::span<const std::byte> save, bool may_repair = false) {
        check(walkon_load(Kind::id, handle_, save.data(), save.size(), may_repair ? 1 : 0));
    }

    /** After loading a save from before a patch: empties the pools, and gives members the places that their states claim. Returns whether all got them. */
    bool reclaim(std::span<Senses> senses) { return list<uint8_t>(walkon_reclaim, senses.data(), senses.size()).at(0) != 0; }

private:
    struct Wire {
        uint32_t kind;
        uint64_t payload[Kind::payload_words];
    };

    struct Sent {
        Id id;
        Wire event;
    };

    static void check(walkon_status status) {
        if (status != WALKON_OK) throw Error(status);
    }

    template <class Item, class Function, class... Arguments>
    std::vector<Item> list(Function function, Arguments... arguments) const {
        walkon_view view{nullptr, 0};
        check(function(Kind::id, handle_, arguments..., &view));
        const auto *first = static_cast<const Item *>(view.data);
        return {first, first + view.size / sizeof(Item)};
    }

    static Wire encode(const Event &event) {
        Wire wire{static_cast<uint32_t>(event.index()), {}};
        std::visit([&](const auto &own) { std::memcpy(wire.payload, &own, sizeof own); }, event);
        return wire;
    }

    template <std::size_t Index = 0> static Event decode(const Wire &wire) {
        if constexpr (Index + 1 < std::variant_size_v<Event>) {
            if (wire.kind != Index) return decode<Index + 1>(wire);
        }
        std::variant_alternative_t<Index, Event> own{};
        if constexpr (!std::is_empty_v<decltype(own)>) std::memcpy(&own, wire.payload, sizeof own);
        return own;
    }

    static std::vector<Emitted> decode(const std::vector<Sent> &sent) {
        std::vector<Emitted> emitted;
        emitted.reserve(sent.size());
        for (const Sent &each : sent) emitted.push_back({each.id, decode(each.event)});
        return emitted;
    }

    uint64_t handle_ = 0;
};

} // namespace walkon
#endif
