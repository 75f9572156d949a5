#pragma once

#include "core/analyzer.h"
#include "core/example.h"

#include <map>

namespace houghscope {

/// By source, a text that changes with the contents of its file.
using Fingerprints = std::map<std::string, std::string>;

/// All that a person has done in the window, as its file holds it. Sources are paths as they are written there.
struct Work {
    struct Mark {
        std::string source;
        std::int64_t frame = 0;
        Example example;
        bool isWanted = true;

        bool operator==(const Mark&) const = default;
    };

    /// A frame that has marks and is in no file, such as a camera's.
    struct Still {
        std::string source;
        std::int64_t frame = 0;
        bool isMirrored = false;
        std::string picture; ///< PNG in base64.

        bool operator==(const Still&) const = default;
    };

    struct Dimension {
        std::string source;
        std::optional<Quantity> quantity; ///< Without one, where the shapes cross.
        std::vector<Shape> shapes;
        std::vector<Point> points;

        bool operator==(const Dimension&) const = default;
    };

    /// What was open, which is at most one of a file, a pasted picture and the built-in scene.
    std::string source;
    std::string savedAt; ///< The source's whole path at the time, for when only the work has moved since.
    std::string picture; ///< A pasted picture as PNG in base64; `source` is then its name.
    bool isScene = false;
    std::int64_t frame = 0;

    Params params;
    Corrections corrections;
    std::vector<Mark> marks;
    bool marksAreComplete = false;
    std::vector<Dimension> dimensions;
    Plan plan; ///< Without checks if there is none.
    std::vector<Still> stills;
    Fingerprints fingerprints; ///< Of the files that the above were made on.

    bool operator==(const Work&) const = default;
};

/// From UTF-8; a lens file is looked for in `folder`. Throws ParamError, naming the place and the cause.
Work parseWork(std::string_view json, const std::filesystem::path& folder = {});

/// Shapes are saved by their geometry alone.
std::string formatWork(const Work& work);

} // namespace houghscope
