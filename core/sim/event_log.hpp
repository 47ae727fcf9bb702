#pragma once

#include "core/base/host.hpp"

#include <span>

namespace hibana {

// The births, deaths and collisions of one update, as far as the game asked for them and there is room.
class EventLog {
public:
    EventLog() = default;
    EventLog(const Host& host, uint32_t kinds, uint32_t capacity)
        : kinds_(kinds), memory_(host, kinds == 0 ? 0 : capacity * sizeof(hibana_event)) {}

    uint32_t kinds() const { return kinds_; }
    uint32_t capacity() const { return static_cast<uint32_t>(memory_.size() / sizeof(hibana_event)); }
    uint32_t dropped() const { return dropped_; }
    size_t bytes() const { return memory_.size(); }
    std::span<const hibana_event> all() const { return {memory_.as<hibana_event>(), count_}; }

    // Keeps the memory that it has, if that is enough.
    void record(const Host& host, uint32_t kinds, uint32_t room) {
        if (kinds != 0 && room > capacity()) *this = EventLog(host, kinds, room);
        kinds_ = kinds;
    }

    void clear() { count_ = dropped_ = 0; }
    void add(const hibana_event& event) {
        if (count_ == capacity()) ++dropped_;
        else memory_.as<hibana_event>()[count_++] = event;
    }

private:
    uint32_t kinds_ = 0;
    uint32_t count_ = 0;
    uint32_t dropped_ = 0;
    Block memory_;
};

} // namespace hibana
