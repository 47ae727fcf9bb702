#include "core/load/shape_loader.hpp"

#include "core/load/mesh_loader.hpp"
#include "core/load/pixel_loader.hpp"

namespace hibana {
namespace {

class ShapeLoader {
public:
    ShapeLoader(const BuildOptions& options, Problems& problems) : options_(options), problems_(problems) {}

    std::shared_ptr<const ShapeSource> load(const EmitterDesc& emitter) {
        const ShapeDesc& shape = emitter.shape;
        if (shape.type == ShapeType::mesh) return surface(shape, "emitters." + emitter.name + ".shape.mesh");
        if (shape.type == ShapeType::image) return opaque_pixels(shape, "emitters." + emitter.name + ".shape.image");
        return nullptr;
    }

private:
    std::shared_ptr<const ShapeSource> surface(const ShapeDesc& shape, const std::string& path) {
        const hibana_mesh& mesh = *mesh_loader_.load(shape.mesh, path);
        std::shared_ptr<const ShapeSource>& source = sources_[{mesh.key, -1}];
        if (!source) {
            std::vector<ShapeSource::Point> vertices(mesh.positions.size());
            for (size_t i = 0; i < vertices.size(); ++i)
                vertices[i] = {mesh.positions[i], mesh.normals[i], mesh.colors[i]};
            source = std::make_shared<ShapeSource>(std::move(vertices), mesh.indices);
        }
        if (!source->empty()) return source;
        return refuse(ProblemCode::conflict, path, "the mesh has no area to be born on; export a surface");
    }

    std::shared_ptr<const ShapeSource> opaque_pixels(const ShapeDesc& shape, const std::string& path) {
        const std::shared_ptr<const Pixels> image = pixel_loader_.load(shape.image, path);
        if (!image) return nullptr;
        std::shared_ptr<const ShapeSource>& source = sources_[{image->key, shape.threshold}];
        if (!source) {
            // Each threshold lists an image's pixels anew.
            listed_pixels_ += uint64_t{image->width} * image->height;
            if (listed_pixels_ > max_decoded_pixels)
                return refuse(ProblemCode::limit, path,
                              "with this one the shapes' images pass the limit of " +
                                  std::to_string(max_decoded_pixels) +
                                  " pixels; scale some down, or give them one threshold");
            source = std::make_shared<ShapeSource>(image, shape.threshold);
        }
        if (!source->empty()) return source;
        return refuse(ProblemCode::conflict, path, "no pixel's alpha is above the shape's threshold; lower that");
    }

    std::nullptr_t refuse(ProblemCode code, const std::string& path, std::string message) {
        problems_.push_back(
            {options_.replace_bad_textures ? ProblemCode::texture_replaced : code, path, std::move(message)});
        return nullptr;
    }

    const BuildOptions& options_;
    Problems& problems_;
    std::deque<hibana_mesh> meshes_;
    MeshLoader mesh_loader_{meshes_, options_, problems_};
    PixelLoader pixel_loader_{options_, problems_};
    std::map<std::pair<uint64_t, float>, std::shared_ptr<const ShapeSource>> sources_; // by key and threshold
    uint64_t listed_pixels_ = 0;
};

} // namespace

void load_shape_sources(Program& program, const BuildOptions& options, Problems& problems) {
    ShapeLoader loader(options, problems);
    for (EmitterProgram& emitter : program.emitters) emitter.shape_source = loader.load(*emitter.desc);
}

} // namespace hibana
