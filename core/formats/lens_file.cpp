#include "core/formats/lens_file.h"

#include "core/error.h"
#include "core/formats/param_rows.h"
#include "core/formats/text_file.h"
#include "core/frame.h"

#include <yaml-cpp/yaml.h>

#include <algorithm>

namespace houghscope {
namespace {

using Numbers = std::vector<double>;

constexpr double largest = 1e7;
constexpr ParamRange sideRange{1, maxFrameSide};

double parseEntry(std::string_view text)
{
    return rows::parseInRange(text, {-largest, largest}, false);
}

void setPinhole(Lens& lens, Point focal, Point centre)
{
    if (std::min(focal.x, focal.y) < 1)
        throw ParamError("the focal lengths must be in pixels, and at least 1");
    lens.focal = focal;
    lens.centre = centre;
}

void setDistortion(Lens& lens, Numbers numbers)
{
    constexpr std::array<std::size_t, 5> counts{4, 5, 8, 12, 14};
    if (std::ranges::count(counts, numbers.size()) == 0)
        throw ParamError("there must be 4, 5, 8 or 12 coefficients, not " + std::to_string(numbers.size()));
    numbers.resize(counts.back());
    if (numbers[12] != 0 || numbers[13] != 0)
        throw ParamError("the tilted-sensor model is not supported; calibrate without CALIB_TILTED_MODEL");
    std::copy_n(numbers.begin(), lens.distortion.size(), lens.distortion.begin());
}

std::string scalarOf(const YAML::Node& node)
{
    if (!node.IsScalar())
        throw ParamError("there is a list, or nothing, where one value belongs");
    return node.Scalar();
}

/// From `data` beside `rows` and `cols`, from a list, or from a list of rows.
Numbers numbersOf(const YAML::Node& node)
{
    constexpr std::size_t most = 16;
    const YAML::Node list = node.IsMap() ? node["data"] : node;
    if (!list || !list.IsSequence())
        throw ParamError("give a list of numbers, or a matrix with one under data");
    Numbers numbers;
    const auto add = [&](const YAML::Node& entry) {
        if (numbers.size() == most)
            throw ParamError("there are too many numbers");
        numbers.push_back(parseEntry(scalarOf(entry)));
    };
    for (const YAML::Node& entry : list) {
        if (entry.IsSequence()) {
            for (const auto& item : entry)
                add(item);
        } else {
            add(entry);
        }
    }
    return numbers;
}

/// Calls `read` with the value of whichever name the file has, and returns whether it has one. OpenCV has no fixed
/// names: its samples write camera_matrix, Camera_Matrix and cameraMatrix.
template <typename Read>
bool readEntry(const YAML::Node& root, std::initializer_list<std::string_view> names, const Read& read)
{
    bool isFound = false;
    for (const auto& entry : root) {
        std::string name = lowerCase(entry.first.Scalar());
        std::erase(name, '_');
        if (std::ranges::count(names, name) == 0)
            continue;
        try {
            if (std::exchange(isFound, true))
                throw ParamError("this is given twice; keep one camera in the file");
            read(entry.second);
        } catch (const ParamError& error) {
            throw ParamError("line " + std::to_string(entry.first.Mark().line + 1) + ", " + entry.first.Scalar() +
                             ": " + error.what());
        }
    }
    return isFound;
}

void refuseOtherModels(const YAML::Node& root)
{
    const auto refuse = [](const std::string& name) {
        throw ParamError("the " + name + " model is not supported; calibrate with plumb_bob or rational_polynomial");
    };
    readEntry(root, {"distortionmodel"}, [&](const YAML::Node& node) {
        const std::string model = lowerCase(scalarOf(node));
        if (model != "plumb_bob" && model != "rational_polynomial" && model != "radtan")
            refuse("'" + node.Scalar() + "'");
    });
    readEntry(root, {"fisheyemodel"}, [&](const YAML::Node& node) {
        if (scalarOf(node) != "0" && lowerCase(node.Scalar()) != "false")
            refuse("fisheye");
    });
    readEntry(root, {"xi"}, [&](const YAML::Node& /*node*/) { refuse("omnidirectional"); });
}

Lens lensOf(const YAML::Node& root)
{
    if (!root.IsMap())
        throw ParamError("this is not a calibration in YAML, with camera_matrix and distortion_coefficients");
    refuseOtherModels(root);

    Lens lens;
    const auto readMatrix = [&](const YAML::Node& node) {
        const Numbers k = numbersOf(node);
        if (k.size() != 9 || k[3] != 0 || k[6] != 0 || k[7] != 0 || k[8] != 1)
            throw ParamError("give the nine numbers fx, 0, cx, 0, fy, cy, 0, 0, 1");
        if (k[1] != 0)
            throw ParamError("a camera with skew is not supported");
        setPinhole(lens, {k[0], k[4]}, {k[2], k[5]});
    };
    if (!readEntry(root, {"cameramatrix", "k", "mtx"}, readMatrix))
        throw ParamError("camera_matrix is missing");
    if (!readEntry(root, {"distortioncoefficients", "distcoeffs", "distcoeff", "d", "dist"},
                   [&](const YAML::Node& node) { setDistortion(lens, numbersOf(node)); }))
        throw ParamError("distortion_coefficients is missing");

    Size size;
    const auto into = [](int& side) {
        return [&side](const YAML::Node& node) {
            side = static_cast<int>(rows::parseInRange(scalarOf(node), sideRange, true));
        };
    };
    const bool hasWidth = readEntry(root, {"imagewidth", "width"}, into(size.width));
    if (hasWidth != readEntry(root, {"imageheight", "height"}, into(size.height)))
        throw ParamError(hasWidth ? "image_height is missing" : "image_width is missing");
    if (hasWidth)
        lens.size = size;
    return lens;
}

bool isWrittenOut(std::string_view text)
{
    return text.find(':') != std::string_view::npos &&
           text.find_first_not_of("0123456789.,:+-eEx ") == std::string_view::npos;
}

Lens parseWrittenOut(std::string_view text)
{
    const auto numbersIn = [](std::string_view list) {
        Numbers numbers;
        std::ranges::transform(split(list, ','), std::back_inserter(numbers), parseEntry);
        return numbers;
    };
    const auto parts = split(text, ':');
    const Numbers pinhole = parts.size() == 2 || parts.size() == 3 ? numbersIn(parts[parts.size() - 2]) : Numbers();
    if (pinhole.size() != 4)
        throw ParamError("'" + std::string(text) + "' is not WxH:FX,FY,CX,CY:K1,K2,P1,P2");
    Lens lens;
    if (parts.size() == 3)
        lens.size = parseSize(parts.front());
    setPinhole(lens, {pinhole[0], pinhole[1]}, {pinhole[2], pinhole[3]});
    setDistortion(lens, numbersIn(parts.back()));
    return lens;
}

bool isOff(std::string_view text)
{
    return trimmed(text).empty() || lowerCase(std::string(trimmed(text))) == "off";
}

} // namespace

Lens parseLensFile(std::string_view yaml)
{
    if (trimmed(yaml).starts_with('<'))
        throw ParamError("this is XML; let OpenCV save the calibration under a name that ends in .yml");
    // OpenCV's first line is not YAML, and before version 3.2 no --- followed it.
    if (const std::size_t header = yaml.find("%YAML:"); header <= 3)
        yaml.remove_prefix(std::min(yaml.find('\n'), yaml.size()));
    try {
        return lensOf(YAML::Load(std::string(yaml)));
    } catch (const YAML::Exception& error) {
        throw ParamError("line " + std::to_string(std::max(error.mark.line, 0) + 1) +
                         " is not valid YAML: " + error.msg);
    }
}

bool namesLensFile(std::string_view text)
{
    return !isOff(text) && !rows::isAuto(text) && !isWrittenOut(text);
}

LensParams parseLens(std::string_view text)
{
    if (!namesLensFile(text))
        return isWrittenOut(text) ? LensParams{parseWrittenOut(text)} : LensParams{{}, !isOff(text)};
    try {
        return {parseLensFile(readSmallFile(text))};
    } catch (const ParamError& error) {
        throw ParamError(std::string(text) + ": " + error.what());
    }
}

std::string formatLens(const LensParams& lens)
{
    if (lens.isAuto || !lens.model)
        return lens.isAuto ? std::string(autoText) : "";
    const auto list = [](const Numbers& numbers) {
        std::vector<std::string> parts(numbers.size());
        std::ranges::transform(numbers, parts.begin(), formatNumber);
        return joined(parts, ",");
    };
    const auto& [size, focal, centre, distortion] = *lens.model;
    Numbers coefficients(distortion.begin(), distortion.end());
    for (const std::ptrdiff_t count : {8, 5, 4}) {
        if (std::all_of(distortion.begin() + count, distortion.end(), [](double k) { return k == 0; }))
            coefficients.resize(count);
    }
    return (size ? formatSize(*size) + ":" : "") + list({focal.x, focal.y, centre.x, centre.y}) + ":" +
           list(coefficients);
}

Size parseSize(std::string_view text)
{
    const auto sides = split(text, 'x');
    if (sides.size() != 2)
        throw ParamError("'" + std::string(text) + "' is not a size such as 1280x960");
    return {static_cast<int>(rows::parseInRange(sides[0], sideRange, true)),
            static_cast<int>(rows::parseInRange(sides[1], sideRange, true))};
}

std::string formatSize(Size size)
{
    return std::to_string(size.width) + "x" + std::to_string(size.height);
}

} // namespace houghscope
