#pragma once

#include "core/preset.h"
