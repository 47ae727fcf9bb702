#include "core/base/host.hpp"

#include <new>
#include <utility>

namespace hibana {

Block::Block(const Host& host, size_t size) : size_(size), release_(host.calls.release), user_(host.calls.user) {
    if (size == 0) return;
    data_ = release_ ? host.calls.allocate(user_, size, alignment) : ::operator new (size, std::align_val_t{alignment});
    if (!data_) throw std::bad_alloc();
}

Block::~Block() {
    if (!data_) return;
    if (release_) release_(user_, data_, size_);
    else ::operator delete (data_, std::align_val_t{alignment});
}

void Block::swap(Block& other) noexcept {
    std::swap(data_, other.data_);
    std::swap(size_, other.size_);
    std::swap(release_, other.release_);
    std::swap(user_, other.user_);
}

} // namespace hibana
