#include "core/error.h"
#include "core/frame.h"
#include "core/lens.h"
#include "core/parameters/param_rows.h"
#include "core/text.h"

#include <yaml-cpp/yaml.h>

#include <algorithm>

namespace houghscope {
namespace {

using Numbers = std::vector<double>;

constexpr double largest = 1e7;
constexpr ParamRange sideRange{1, maxFrameSide};
/// In the order of LensModel.
constexpr std::array<std::string_view, 2> modelPrefixes{"pinhole:", "fisheye:"};

std::string prefixOf(LensModel model)
{
    return std::string(modelPrefixes.at(static_cast<std::size_t>(model)));
}

/// Removes it from the text.
std::optional<LensModel> takeModel(std::string_view& text)
{
    for (const LensModel model : {LensModel::Pinhole, LensModel::Fisheye}) {
        if (const std::string prefix = prefixOf(model); lowerCase(std::string(text)).starts_with(prefix)) {
            text = trimmed(text.substr(prefix.size()));
            return model;
        }
    }
    return std::nullopt;
}

double parseEntry(std::string_view text)
{
    return parseInRange(text, {-largest, largest}, false);
}

/// From FX, FY, CX, CY and perhaps the skew.
void setCameraMatrix(Lens& lens, const Numbers& numbers)
{
    lens.focal = {numbers[0], numbers[1]};
    lens.centre = {numbers[2], numbers[3]};
    lens.skew = numbers.size() > 4 ? numbers[4] : 0;
    if (std::min(lens.focal.x, lens.focal.y) < 1)
        throw ParamError("the focal lengths must be in pixels, and at least 1");
    if (lens.skew != 0 && lens.model == LensModel::Pinhole)
        throw ParamError("a pinhole camera with skew is not supported");
}

void setDistortion(Lens& lens, Numbers numbers, std::optional<LensModel> model)
{
    constexpr std::size_t fisheyeCount = 4;
    constexpr std::array<std::size_t, 5> pinholeCounts{4, 5, 8, 12, 14};
    if (!model && numbers.size() == fisheyeCount)
        throw UnknownLensModel("four coefficients may be of a fisheye or a pinhole calibration, and the file does not "
                               "say which");
    lens.model = model.value_or(LensModel::Pinhole);
    // ROS pads a fisheye's coefficients with a zero.
    const auto isZero = [](double k) { return k == 0; };
    if (lens.model == LensModel::Fisheye &&
        (numbers.size() < fisheyeCount || !std::all_of(numbers.begin() + fisheyeCount, numbers.end(), isZero)))
        throw ParamError("the fisheye model has 4 coefficients, not " + std::to_string(numbers.size()));
    if (std::ranges::count(pinholeCounts, numbers.size()) == 0)
        throw ParamError("there must be 4, 5, 8 or 12 coefficients, not " + std::to_string(numbers.size()));
    numbers.resize(pinholeCounts.back());
    if (!std::all_of(numbers.begin() + std::ssize(lens.distortion), numbers.end(), isZero))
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
    constexpr std::size_t maximum = 16;
    const YAML::Node list = node.IsMap() ? node["data"] : node;
    if (!list || !list.IsSequence())
        throw ParamError("give a list of numbers, or a matrix with one under data");
    Numbers numbers;
    const auto add = [&](const YAML::Node& entry) {
        if (numbers.size() == maximum)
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
        } catch (const UnknownLensModel&) {
            throw;
        } catch (const ParamError& error) {
            throw ParamError("line " + std::to_string(entry.first.Mark().line + 1) + ", " + entry.first.Scalar() +
                             ": " + error.what());
        }
    }
    return isFound;
}

/// What the file says, which must agree with what the user has `said`.
std::optional<LensModel> modelOf(const YAML::Node& root, std::optional<LensModel> said)
{
    const auto state = [&](bool isFisheye) {
        const LensModel model = isFisheye ? LensModel::Fisheye : LensModel::Pinhole;
        if (std::exchange(said, model).value_or(model) != model)
            throw ParamError(isFisheye ? "this is a fisheye calibration, not a pinhole one"
                                       : "this is a pinhole calibration, not a fisheye one");
    };
    readEntry(root, {"distortionmodel"}, [&](const YAML::Node& node) {
        constexpr std::array<std::string_view, 4> pinhole{"pinhole", "plumb_bob", "rational_polynomial", "radtan"};
        constexpr std::array<std::string_view, 4> fisheye{"fisheye", "equidistant", "equi", "kannala_brandt"};
        const std::string name = lowerCase(scalarOf(node));
        const bool isFisheye = std::ranges::count(fisheye, name) > 0;
        if (!isFisheye && std::ranges::count(pinhole, name) == 0)
            throw ParamError("the '" + node.Scalar() +
                             "' model is not supported; calibrate with plumb_bob, rational_polynomial or equidistant");
        state(isFisheye);
    });
    readEntry(root, {"fisheyemodel"},
              [&](const YAML::Node& node) { state(scalarOf(node) != "0" && lowerCase(node.Scalar()) != "false"); });
    readEntry(root, {"xi"},
              [](const YAML::Node& /*node*/) { throw ParamError("the omnidirectional model is not supported"); });
    return said;
}

int sideOf(const YAML::Node& node)
{
    return static_cast<int>(parseInRange(scalarOf(node), sideRange, true));
}

std::optional<Size> sizeOf(const YAML::Node& root)
{
    Size size;
    const auto into = [](int& side) { return [&side](const YAML::Node& node) { side = sideOf(node); }; };
    const bool hasWidth = readEntry(root, {"imagewidth", "width"}, into(size.width));
    if (hasWidth != readEntry(root, {"imageheight", "height"}, into(size.height)))
        throw ParamError(hasWidth ? "image_height is missing" : "image_width is missing");
    const auto readBoth = [&](const YAML::Node& node) {
        const YAML::Node list = node.IsMap() ? node["data"] : node;
        if (!list || !list.IsSequence() || list.size() != 2)
            throw ParamError("give the width and the height, such as [1280, 960]");
        size = {sideOf(list[0]), sideOf(list[1])};
    };
    if (hasWidth || readEntry(root, {"cameraresolution", "resolution", "imagesize", "dim"}, readBoth))
        return size;
    return std::nullopt;
}

Lens lensOf(const YAML::Node& root, std::optional<LensModel> said)
{
    if (!root.IsMap())
        throw ParamError("this is not a calibration in YAML, with camera_matrix and distortion_coefficients");
    const std::optional<LensModel> model = modelOf(root, said);

    Lens lens;
    if (!readEntry(root, {"distortioncoefficients", "distortioncoeffs", "distcoeffs", "distcoeff", "d", "dist"},
                   [&](const YAML::Node& node) { setDistortion(lens, numbersOf(node), model); }))
        throw ParamError("distortion_coefficients is missing");
    const auto readMatrix = [&](const YAML::Node& node) {
        const Numbers k = numbersOf(node);
        if (k.size() != 9 || k[3] != 0 || k[6] != 0 || k[7] != 0 || k[8] != 1)
            throw ParamError("give the nine numbers fx, 0, cx, 0, fy, cy, 0, 0, 1");
        setCameraMatrix(lens, {k[0], k[4], k[2], k[5], k[1]});
    };
    if (!readEntry(root, {"cameramatrix", "k", "mtx"}, readMatrix))
        throw ParamError("camera_matrix is missing");
    lens.size = sizeOf(root);
    return lens;
}

/// OpenCV writes comments into its JSON, in the style of C++. Lines keep their numbers.
std::string withoutComments(std::string_view json)
{
    std::string text(json);
    bool isInString = false;
    for (std::size_t i = 0; i < text.size(); ++i) {
        const std::string_view next = json.substr(i, 2);
        if (isInString && text[i] == '\\') {
            ++i;
        } else if (text[i] == '"') {
            isInString = !isInString;
        } else if (!isInString && (next == "//" || next == "/*")) {
            const std::string_view closing = next == "//" ? "\n" : "*/";
            const std::size_t end = std::min(json.find(closing, i + 2), json.size() - closing.size()) + closing.size();
            for (; i < end; ++i)
                text[i] = text[i] == '\n' ? '\n' : ' ';
            --i;
        }
    }
    return text;
}

bool isWrittenOut(std::string_view text)
{
    return text.find(':') != std::string_view::npos &&
           text.find_first_not_of("0123456789.,:+-eEx ") == std::string_view::npos;
}

Lens parseWrittenOut(std::string_view text, LensModel model)
{
    const auto numbersIn = [](std::string_view list) {
        Numbers numbers;
        std::ranges::transform(split(list, ','), std::back_inserter(numbers), parseEntry);
        return numbers;
    };
    const auto parts = split(text, ':');
    const Numbers matrix = parts.size() == 2 || parts.size() == 3 ? numbersIn(parts[parts.size() - 2]) : Numbers();
    if (matrix.size() != 4 && matrix.size() != 5)
        throw ParamError("'" + std::string(text) + "' is not WxH:FX,FY,CX,CY:K1,K2,P1,P2");
    Lens lens;
    if (parts.size() == 3)
        lens.size = parseSize(parts.front());
    setDistortion(lens, numbersIn(parts.back()), model);
    setCameraMatrix(lens, matrix);
    return lens;
}

bool isOff(std::string_view text)
{
    return trimmed(text).empty() || lowerCase(std::string(trimmed(text))) == "off";
}

bool namesFile(std::string_view text)
{
    return !isOff(text) && !rows::isAuto(text) && !isWrittenOut(text);
}

} // namespace

Lens parseLensFile(std::string_view yaml, std::optional<LensModel> model)
{
    if (constexpr std::size_t maxBytes = 1U << 20U; yaml.size() > maxBytes)
        throw ParamError("the file is larger than 1 MB; check that it is the right one");
    if (trimmed(yaml).starts_with('<'))
        throw ParamError("this is XML; let OpenCV save the calibration under a name that ends in .yml");
    // OpenCV's first line is not YAML, and before version 3.2 no --- followed it.
    if (yaml.starts_with("%YAML:"))
        yaml.remove_prefix(std::min(yaml.find('\n'), yaml.size()));
    const std::size_t start = yaml.find_first_not_of(" \t\r\n");
    const bool isJson = start != std::string_view::npos && (yaml[start] == '{' || yaml[start] == '/');
    try {
        return lensOf(YAML::Load(isJson ? withoutComments(yaml) : std::string(yaml)), model);
    } catch (const YAML::Exception& error) {
        throw ParamError("line " + std::to_string(std::max(error.mark.line, 0) + 1) +
                         " is not valid YAML: " + error.msg);
    }
}

std::string withLensFolder(std::string_view text, const std::filesystem::path& folder)
{
    const std::optional<LensModel> model = takeModel(text);
    return (model ? prefixOf(*model) : "") + (namesFile(text) ? (folder / text).string() : std::string(text));
}

LensParams parseLens(std::string_view text)
{
    const std::optional<LensModel> model = takeModel(text);
    if (isWrittenOut(text))
        return {parseWrittenOut(text, model.value_or(LensModel::Pinhole))};
    if (!namesFile(text) && model)
        throw ParamError("give a calibration file, or its numbers, after " + prefixOf(*model));
    if (!namesFile(text))
        return {{}, !isOff(text)};
    const std::string file(text);
    try {
        return {parseLensFile(readSmallFile(file), model)};
    } catch (const UnknownLensModel& error) {
        throw UnknownLensModel(file + ": " + error.what() + "; give fisheye:" + file +
                               " if cv::fisheye made it, and otherwise pinhole:" + file);
    } catch (const ParamError& error) {
        throw ParamError(file + ": " + error.what());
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
    const Lens& own = *lens.model;
    const auto& distortion = own.distortion;
    Numbers matrix{own.focal.x, own.focal.y, own.centre.x, own.centre.y};
    if (own.skew != 0)
        matrix.push_back(own.skew);
    Numbers coefficients(distortion.begin(), distortion.end());
    for (const std::ptrdiff_t count : {8, 5, 4}) {
        if (std::all_of(distortion.begin() + count, distortion.end(), [](double k) { return k == 0; }))
            coefficients.resize(count);
    }
    return (own.model == LensModel::Fisheye ? prefixOf(own.model) : "") +
           (own.size ? formatSize(*own.size) + ":" : "") + list(matrix) + ":" + list(coefficients);
}

Size parseSize(std::string_view text)
{
    const auto sides = split(text, 'x');
    if (sides.size() != 2)
        throw ParamError("'" + std::string(text) + "' is not a size such as 1280x960");
    return {static_cast<int>(parseInRange(sides[0], sideRange, true)),
            static_cast<int>(parseInRange(sides[1], sideRange, true))};
}

std::string formatSize(Size size)
{
    return std::to_string(size.width) + "x" + std::to_string(size.height);
}

} // namespace houghscope
