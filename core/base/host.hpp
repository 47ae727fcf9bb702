// The game's allocator and threads, with defaults where it supplies none.
#pragma once

#include "core/platform/float_mode.hpp"

#include <hibana/hibana.h>

#include <cstddef>
#include <cstdint>

namespace hibana {

struct Host {
    hibana_host calls{};

    bool has_threads() const { return calls.parallel_for != nullptr; }

    // Runs task(i) for each i below count. Tasks must not throw, nor depend on their order.
    template <class Task>
    void for_each(uint32_t count, Task task) const {
        if (count < 2 || !has_threads()) {
            for (uint32_t i = 0; i < count; ++i) task(i);
            return;
        }
        const hibana_task run = [](void* data, uint32_t index) {
            const StandardFloatMode mode;
            (*static_cast<Task*>(data))(index);
        };
        calls.parallel_for(calls.user, count, run, &task);
    }
};

// Uninitialised memory from the host, aligned for any vector. Throws std::bad_alloc.
class Block {
public:
    static constexpr size_t alignment = 64;

    Block() = default;
    Block(const Host& host, size_t size);
    Block(Block&& other) noexcept { swap(other); }
    Block& operator=(Block&& other) noexcept {
        swap(other);
        return *this;
    }
    ~Block();

    template <class T>
    T* as() const {
        return static_cast<T*>(data_);
    }
    size_t size() const { return size_; }

private:
    void swap(Block& other) noexcept;

    void* data_ = nullptr;
    size_t size_ = 0;
    void (*release_)(void*, void*, size_t) = nullptr;
    void* user_ = nullptr;
};

} // namespace hibana
