// libpng compresses on one thread, and compressing is most of a large export's time. So zlib is given
// each strip separately; ended on a byte boundary, the pieces join into one valid stream.
#include "app/export/common/png_strips.hpp"

#include <zlib.h>

#include <cstdlib>
#include <memory>

namespace hibana {
namespace {

using namespace std::string_view_literals;

struct Piece {
    std::string deflated;
    uLong checksum = 0;
    size_t size = 0; // before compression
};

std::string big_endian(uLong number) {
    return {static_cast<char>(number >> 24), static_cast<char>(number >> 16), static_cast<char>(number >> 8),
            static_cast<char>(number)};
}

void write_chunk(OutputFile& file, std::string_view type, std::string_view data) {
    const std::string body = std::string(type).append(data);
    file.write(big_endian(data.size()));
    file.write(body);
    file.write(big_endian(crc32_z(0, reinterpret_cast<const Bytef*>(body.data()), body.size())));
}

std::string header(const PngLayout& layout) {
    const char color_type = layout.channels == 1 ? 0 : layout.channels == 3 ? 2 : 6;
    return big_endian(layout.width) + big_endian(layout.height) +
           std::string{static_cast<char>(layout.depth), color_type, 0, 0, 0};
}

int paeth(int left, int up, int corner) {
    const int from_left = std::abs(up - corner), from_up = std::abs(left - corner);
    const int from_corner = std::abs(left + up - 2 * corner);
    const int second = from_up <= from_corner ? up : corner;
    return from_left <= from_up && from_left <= from_corner ? left : second;
}

// A strip's first row is predicted from the left alone, as the row above belongs to another thread.
std::vector<uint8_t> filter(const std::vector<uint8_t>& pixels, uint32_t rows, size_t pixel_bytes) {
    constexpr uint8_t sub_filter = 1, paeth_filter = 4;
    const size_t row_bytes = pixels.size() / rows;
    const std::vector<uint8_t> nothing_above(row_bytes);
    std::vector<uint8_t> filtered(pixels.size() + rows);
    for (size_t y = 0; y < rows; ++y) {
        const uint8_t* row = &pixels[y * row_bytes];
        const uint8_t* up = y == 0 ? nothing_above.data() : row - row_bytes;
        uint8_t* out = &filtered[y * (row_bytes + 1)];
        *out++ = y == 0 ? sub_filter : paeth_filter;
        for (size_t i = 0; i < pixel_bytes; ++i) out[i] = static_cast<uint8_t>(row[i] - up[i]);
        for (size_t i = pixel_bytes; i < row_bytes; ++i)
            out[i] = static_cast<uint8_t>(row[i] - paeth(row[i - pixel_bytes], up[i], up[i - pixel_bytes]));
    }
    return filtered;
}

Piece compress_piece(std::vector<uint8_t> bytes, bool last) {
    constexpr int level = 4, headerless = -MAX_WBITS, memory_level = 8;
    constexpr size_t flush_bytes = 16;
    z_stream stream{};
    if (deflateInit2(&stream, level, Z_DEFLATED, headerless, memory_level, Z_FILTERED) != Z_OK) throw std::bad_alloc();
    const std::unique_ptr<z_stream, int (*)(z_stream*)> end(&stream, deflateEnd);

    Piece piece{std::string(deflateBound(&stream, bytes.size()) + flush_bytes, '\0'),
                adler32_z(1, bytes.data(), bytes.size()), bytes.size()};
    stream.next_in = bytes.data();
    stream.avail_in = static_cast<uInt>(bytes.size());
    stream.next_out = reinterpret_cast<Bytef*>(piece.deflated.data());
    stream.avail_out = static_cast<uInt>(piece.deflated.size());
    if (deflate(&stream, last ? Z_FINISH : Z_SYNC_FLUSH) != (last ? Z_STREAM_END : Z_OK) || stream.avail_out == 0)
        throw std::runtime_error("zlib could not compress the picture");
    piece.deflated.resize(stream.total_out);
    return piece;
}

} // namespace

void write_png_strips(OutputFile& file, const PngLayout& layout, const ExportJob& job,
                      const std::function<std::vector<uint8_t>(Strip)>& pixels) {
    constexpr std::string_view signature = "\x89PNG\r\n\x1a\n"sv, zlib_header = "\x78\x5e"sv;
    file.write(signature);
    write_chunk(file, "IHDR", header(layout));
    write_chunk(file, "IDAT", zlib_header);

    uLong checksum = 1;
    const auto make = [&](Strip strip) {
        return compress_piece(filter(pixels(strip), strip.rows, layout.channels * layout.depth / 8),
                              strip.first + strip.rows == layout.height);
    };
    for_each_strip(layout.height, size_t{layout.width} * layout.channels, job, make, [&](const Piece& piece) {
        write_chunk(file, "IDAT", piece.deflated);
        checksum = adler32_combine(checksum, piece.checksum, static_cast<z_off_t>(piece.size));
    });

    write_chunk(file, "IDAT", big_endian(checksum));
    write_chunk(file, "IEND", "");
}

} // namespace hibana
