#include "core/load/field_images.hpp"

#include "core/load/pixel_loader.hpp"
#include "core/noise/basis/basis.hpp"

namespace hibana {

void load_field_images(std::vector<FieldDesc>& fields, const BuildOptions& options, Problems& problems) {
    PixelLoader loader(options, problems);
    for (FieldDesc& field : fields) {
        const bool has_image = basis_of(field.type).uses("image") && !field.image.empty();
        field.pixels = has_image ? loader.load(field.image, "fields." + field.name + ".image") : nullptr;
        // A description is copied into every graph that uses it, and an embedded image can be megabytes of text.
        if (field.image.starts_with(data_prefix))
            field.image = std::string(data_prefix) + std::to_string(field.pixels ? field.pixels->key : 0);
    }
}

} // namespace hibana
