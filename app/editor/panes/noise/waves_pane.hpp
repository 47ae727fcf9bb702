// A wave with the wavelets that it is blended from, and the profile along the noise pane's slice line.
#pragma once

#include "app/editor/panes/noise/slice_profile.hpp"
#include "app/editor/state/workspace.hpp"
#include "app/editor/widgets/plot.hpp"
#include "app/editor/widgets/widgets.hpp"
#include "core/noise/noise_wave.hpp"

namespace hibana {

class WavesPane {
public:
    explicit WavesPane(const SliceProfile& profile) : profile_(profile) {}

    void draw(Workspace& workspace);

private:
    void draw_wave(Workspace& workspace, WaveDesc& desc, const Area& hit);
    void drag_slopes(WaveDesc& desc, const NoiseWave& wave, const Area& hit, const Plot& plot);

    const SliceProfile& profile_;
    bool show_wavelets_ = true;
    bool show_slopes_ = true;
    int dragged_knot_ = -1;
    double reach_ = 1; // of the value axis; held during a drag
};

} // namespace hibana
