// Which parts of the effect are selected.
#pragma once

#include "app/document/parts.hpp"

namespace hibana {

// Never empty, and all of one kind. With nothing else selected, the effect itself is.
class Selection {
public:
    Selection() = default;
    explicit Selection(const EffectDesc& opened); // starts on the part most likely to be wanted

    // The one picked last: the inspector shows its values, and the scene its handles.
    Part primary() const { return parts_.back(); }
    const std::vector<Part>& parts() const { return parts_; }
    bool contains(Part part) const;

    void select(Part part);
    void add(Part part); // a part of another kind replaces the selection
    void toggle(Part part);

    // After an edit: drops parts that no longer exist.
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
