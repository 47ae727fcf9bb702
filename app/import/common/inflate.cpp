#include "app/import/common/inflate.hpp"

#include "app/common/error.hpp"

#include <fmt/core.h>
#define ZLIB_CONST
#include <zlib.h>

#include <memory>

namespace hibana {

std::string inflate_within(std::string_view packed, size_t max_bytes) {
    z_stream stream{.next_in = reinterpret_cast<const Bytef*>(packed.data()), .avail_in = uInt(packed.size())};
    constexpr int either_header = 32;
    if (inflateInit2(&stream, MAX_WBITS + either_header) != Z_OK) throw std::bad_alloc();
    const std::unique_ptr<z_stream, int (*)(z_stream*)> closer(&stream, inflateEnd);

    std::string bytes;
    for (int status = Z_OK; status != Z_STREAM_END;) {
        char chunk[16384];
        stream.next_out = reinterpret_cast<Bytef*>(chunk);
        stream.avail_out = sizeof chunk;
        status = inflate(&stream, Z_NO_FLUSH);
        if (status != Z_OK && status != Z_STREAM_END) throw InputError("its zlib or gzip data is damaged or cut short");
        bytes.append(chunk, sizeof chunk - stream.avail_out);
        if (bytes.size() > max_bytes)
            throw InputError(fmt::format("it unpacks to more than the limit of {} MB", max_bytes >> 20));
    }
    return bytes;
}

} // namespace hibana
