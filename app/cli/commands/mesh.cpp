#include "app/cli/command.hpp"
#include "app/common/error.hpp"
#include "app/common/output_file.hpp"
#include "app/mesh/mesh_import.hpp"
#include "core/load/mesh_loader.hpp"
#include "core/platform/files.hpp"

#include <fmt/core.h>

namespace hibana {
namespace {

class MeshCommand : public Command {
public:
    void declare(Options& options) override {
        options.path("FILE", input_, "A .glb, .gltf or .obj file").required();
        options.path("-o,--output", output_, "The .hmesh file to write").required();
        options.footer = "Only needed for a mesh that stays a file of its own: `hibana pack` converts and embeds.\n\n"
                         "Example:\n  hibana mesh art/rock.glb -o game/assets/rock.hmesh";
    }

    int run() override {
        if (!needs_conversion(utf8_of(input_)))
            throw InputError(utf8_of(input_) + ": is not a .glb, .gltf or .obj file; export the mesh as one of those");
        if (output_.extension() != mesh_extension) throw UsageError("the output's name must end in .hmesh");
        const ConvertedFile converted = convert_mesh(input_);
        if (converted.refusal) throw InputError(converted.refusal->message);
        write_file(output_, converted.bytes);

        Mesh mesh;
        decode_mesh(converted.bytes, mesh);
        const hibana_mesh measured({}, std::move(mesh));
        const glm::vec3 size = measured.max - measured.min;
        print_message(fmt::format("{}: {} triangles, {} vertices, {:.4g} x {:.4g} x {:.4g} units", utf8_of(output_),
                                  measured.triangle_count(), measured.positions.size(), size.x, size.y, size.z));
        return exit_success;
    }

private:
    std::filesystem::path input_;
    std::filesystem::path output_;
};

const CommandEntry mesh_entry("mesh", "Convert a glTF or OBJ mesh to the file that games read",
                              make_command<MeshCommand>);

} // namespace
} // namespace hibana
