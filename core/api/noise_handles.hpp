// What field and wave handles hold. effect_api.cpp creates them; noise_api.cpp samples them.
#pragma once

#include "core/noise/noise_field.hpp"
#include "core/noise/noise_wave.hpp"

struct hibana_field {
    hibana::NoiseField field;
    hibana::Host host;
};

struct hibana_wave {
    hibana::NoiseWave wave;
};
