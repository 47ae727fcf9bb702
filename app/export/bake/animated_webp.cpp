// libwebp's animation encoder compares each frame with the last, on one thread. Particles change nearly
// every pixel, so here each frame is encoded whole, on any thread, and the results are then joined.
#include "app/export/bake/animated_webp.hpp"

#include <webp/encode.h>
#include <webp/mux.h>

#include <cmath>
#include <memory>

namespace hibana {
namespace {

void require(bool done) {
    if (!done) throw std::runtime_error("libwebp could not encode the animation");
}

std::string encode_frame(const Image& frame, int quality) {
    WebPConfig config;
    WebPPicture picture;
    require(WebPConfigInit(&config) && WebPPictureInit(&picture));
    config.lossless = quality >= 100;
    if (!config.lossless) config.quality = static_cast<float>(quality);
    config.use_sharp_yuv = 1; // thin coloured sparks lose their colour otherwise

    WebPMemoryWriter writer;
    WebPMemoryWriterInit(&writer);
    const std::unique_ptr<WebPMemoryWriter, void (*)(WebPMemoryWriter*)> written(&writer, WebPMemoryWriterClear);
    const std::unique_ptr<WebPPicture, void (*)(WebPPicture*)> pixels(&picture, WebPPictureFree);
    picture.use_argb = 1;
    picture.width = static_cast<int>(frame.width);
    picture.height = static_cast<int>(frame.height);
    picture.writer = WebPMemoryWrite;
    picture.custom_ptr = &writer;
    require(WebPPictureImportRGBA(&picture, frame.rgba.data(), picture.width * 4) && WebPEncode(&config, &picture));
    return {reinterpret_cast<const char*>(writer.mem), writer.size};
}

} // namespace

std::string encode_animated_webp(const std::vector<Image>& frames, double fps, int quality, const ExportJob& job) {
    std::vector<std::string> encoded(frames.size());
    std::atomic<int> done = 0;
    job.pool.for_each(static_cast<uint32_t>(frames.size()), [&](uint32_t i) {
        encoded[i] = encode_frame(frames[i], quality);
        job.report(++done / static_cast<double>(frames.size()));
    });

    const std::unique_ptr<WebPMux, void (*)(WebPMux*)> mux(WebPMuxNew(), WebPMuxDelete);
    const WebPMuxAnimParams for_ever{.bgcolor = 0, .loop_count = 0};
    require(mux && WebPMuxSetAnimationParams(mux.get(), &for_ever) == WEBP_MUX_OK);
    // Rounding each start, and not each length, keeps whole milliseconds from drifting.
    const auto start_of = [fps](size_t frame) { return static_cast<int>(std::lround(1000 * double(frame) / fps)); };
    for (size_t i = 0; i < encoded.size(); ++i) {
        const WebPMuxFrameInfo frame{
            .bitstream = {reinterpret_cast<const uint8_t*>(encoded[i].data()), encoded[i].size()},
            .duration = start_of(i + 1) - start_of(i),
            .id = WEBP_CHUNK_ANMF,
            .dispose_method = WEBP_MUX_DISPOSE_NONE,
            .blend_method = WEBP_MUX_NO_BLEND};
        require(WebPMuxPushFrame(mux.get(), &frame, 0) == WEBP_MUX_OK);
    }
    WebPData data{};
    const std::unique_ptr<WebPData, void (*)(WebPData*)> assembled(&data, WebPDataClear);
    require(WebPMuxAssemble(mux.get(), &data) == WEBP_MUX_OK);
    return {reinterpret_cast<const char*>(data.bytes), data.size};
}

} // namespace hibana
