// Which parts of the effect, and which keyframes, are selected.
#pragma once

#include "app/document/keyframes.hpp"
#include "app/document/parts.hpp"

namespace hibana {

// Never empty, and only emitters can be selected together. With nothing else selected, the effect itself is.
class Selection {
public:
    Selection() = default;
    explicit Selection(const EffectDesc& opened); // starts on the part most likely to be wanted

    // The one picked last: the inspector shows its values, and the scene its handles.
    Part primary() const { return parts_.back(); }
    const std::vector<Part>& parts() const { return parts_; }
    bool contains(Part part) const;

    void select(Part part);
    void add(Part part); // anything but an emitter replaces the selection
    void toggle(Part part);

    std::vector<size_t> emitters() const; // in the order of parts(); empty for another kind

    // Selecting a part drops these.
    std::vector<KeyRef> keys;

    // After an edit: drops parts and keys that no longer exist.
    void keep_valid(const EffectDesc& effect);

    // The indices of the field and the wave that were selected last, which their panes go on showing.
    size_t last_field() const { return field_; }
    size_t last_wave() const { return wave_; }

private:
    std::vector<Part> parts_{Part{}};
    size_t field_ = 0;
    size_t wave_ = 0;
};

} // namespace hibana
