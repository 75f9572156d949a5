#pragma once

#include "core/params.h"
#include "tests/support/scene.h"

#include <vector>

namespace houghscope::test {

/// A flat key, about 90 pixels long and without any symmetry. With another `bit` its second tooth lies elsewhere.
void paintKey(Scene& scene, const Match& pose, double gray, double bit = 0);

/// One key, in the middle of a picture of 101 x 61.
Template keyTemplate(const std::string& name = "key", double bit = 0);

/// A key at a random pose in each square of 110 pixels, up to `count`, as they were painted.
std::vector<Match> strewKeys(Scene& scene, int count, double gray);

/// The defaults, but for finding these.
Params findingTemplates(std::vector<Template> templates);

} // namespace houghscope::test
