// A saved scene is: a signature, its State, its world, each playing effect, and a checksum of all that.
#include "core/scene/scene_snapshot.hpp"

#include "core/sim/snapshot.hpp"

namespace hibana {
namespace {

uint64_t signature_of(const Conventions& conventions) {
    return Hasher()
        .text(HIBANA_VERSION)
        .bytes(&conventions.turn, sizeof conventions.turn)
        .number(conventions.units)
        .value();
}

// Into scene.restored, with instances of their own.
bool read_effects(EffectScene& scene, ByteReader& reader) {
    for (auto left = reader.get<uint64_t>(); left > 0; --left) {
        const auto settings = reader.get<PlayingEffect::Settings>();
        const auto fingerprint = reader.get<uint64_t>();
        const std::shared_ptr<const LatestAsset> effect = scene.pools.find_effect(fingerprint, reader.get<uint64_t>());
        if (reader.failed || !effect) return false;
        PlayingEffect& playing = scene.restored.emplace_back(PlayingEffect{settings, scene.pools.take(effect)});
        Simulation& simulation = playing.simulation();
        scene.connect(playing);
        if (!simulation.restore(reader.take(reader.get<uint64_t>()))) return false;
        for (uint32_t i = 0; i < simulation.emitters().size(); ++i)
            simulation.set_visible(i, reader.get<uint8_t>() != 0);
    }
    return !reader.failed;
}

// Also when restoring fails or throws.
struct ReturnRestored {
    EffectScene& scene;

    ~ReturnRestored() {
        for (PlayingEffect& effect : scene.restored) scene.pools.give_back(std::move(effect.instance));
        scene.restored.clear();
    }
};

} // namespace

uint64_t hash_scene(const EffectScene& scene) {
    Hasher hasher;
    for (const PlayingEffect& effect : scene.playing)
        hasher.number(effect.settings.handle).number(hash_state(effect.simulation().instance()));
    return hasher.value();
}

size_t save_scene(const EffectScene& scene, std::byte* buffer) {
    ByteWriter writer{buffer};
    writer.put(signature_of(scene.conventions));
    writer.put(scene.state);
    scene.world.save(writer);
    writer.put<uint64_t>(scene.playing.size());
    for (const PlayingEffect& effect : scene.playing) {
        const InstanceState& instance = effect.simulation().instance();
        const uint64_t size = saved_size(instance);
        writer.put(effect.settings);
        writer.put(instance.program->fingerprint());
        writer.put(scene.pools.number_of(effect.instance->latest));
        writer.put(size);
        if (std::byte* to = writer.take(size)) save_state(instance, to);
        for (const Emitter& emitter : instance.emitters) writer.put<uint8_t>(emitter.visible);
    }
    writer.put(buffer ? Hasher().bytes(buffer, writer.size).value() : 0);
    return writer.size;
}

bool restore_scene(EffectScene& scene, std::span<const std::byte> saved) {
    if (saved.size() < sizeof(uint64_t)) return false;
    ByteReader reader{saved.first(saved.size() - sizeof(uint64_t))};
    if (ByteReader{saved.last(sizeof(uint64_t))}.get<uint64_t>() !=
            Hasher().bytes(reader.rest.data(), reader.rest.size()).value() ||
        reader.get<uint64_t>() != signature_of(scene.conventions))
        return false;

    const ReturnRestored afterwards{scene};
    const auto state = reader.get<EffectScene::State>();
    if (!scene.world.prepare_restore(reader) || !read_effects(scene, reader)) return false;
    scene.state = state;
    scene.world.commit_restore();
    scene.playing.swap(scene.restored);
    return true;
}

} // namespace hibana
