#pragma once

#include "app/common/output_file.hpp"
