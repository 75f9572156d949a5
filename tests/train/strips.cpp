// Serves examples.py. For each picture on standard input it writes the detector's candidates, and what the verifier
// reads along each. All numbers are in the machine's own order of bytes.
//
//   in:  as int32, the width, height, channels, blur (0 for an edge map), circle-score in percent and whether lines
//        are wanted; then the pixels
//   out: the count as int32; 6 floats for each, which are its conic and log odds, or its ends and the bits of its
//        sections; then the strips
#include "core/evidence/conic_finder.h"

#include <bit>
#include <iostream>

using namespace houghscope;

namespace {

template <typename T>
void write(const std::vector<T>& values)
{
    std::cout.write(reinterpret_cast<const char*>(values.data()),
                    static_cast<std::streamsize>(values.size() * sizeof(T)));
}

Frame readFrame(Size size, PixelFormat format)
{
    const std::shared_ptr<std::uint8_t> pixels = allocatePixels(byteCount(size, format));
    std::cin.read(reinterpret_cast<char*>(pixels.get()), static_cast<std::streamsize>(byteCount(size, format)));
    Frame frame;
    frame.size = size;
    frame.format = format;
    frame.pixels = pixels;
    return frame;
}

template <typename Outline>
void answer(EdgeFinder& edges, const std::vector<Outline>& outlines, const std::vector<float>& rows)
{
    write(std::vector{static_cast<std::int32_t>(outlines.size())});
    write(rows);
    write(readStrips(edges, outlines));
    std::cout.flush();
}

void answerWithConics(EdgeFinder& edges, std::span<const std::unique_ptr<Finder>> finders)
{
    std::vector<gpu::ConicFit> fits;
    std::vector<float> rows;
    try {
        for (const std::unique_ptr<Finder>& finder : finders) {
            auto& conics = dynamic_cast<ConicFinder&>(*finder);
            conics.verifier().listAll();
            conics.start();
            for (const gpu::ConicFit& fit : conics.fits()) {
                const auto [x, y, radius, ovalX, ovalY] = fits.emplace_back(fit).conic;
                rows.insert(rows.end(), {x, y, radius, ovalX, ovalY, fit.logOdds});
            }
        }
    } catch (const ListOverflow&) {
        std::cerr << "A picture has too many candidates, and is used in part.\n";
    }
    answer(edges, fits, rows);
}

/// With those that a lower threshold or significance would let in.
void answerWithLines(EdgeFinder& edges, Finder& finder)
{
    constexpr int minVotes = 30;
    constexpr double minSignificance = -2;
    Result result;
    result.params = result.resolved = edges.params();
    std::vector<Proposal> proposals;
    finder.start();
    finder.collect(result)(proposals);
    std::vector<gpu::StraightOutline> lines;
    std::vector<float> rows;
    for (const Proposal& proposal : proposals) {
        if (std::get<Line>(proposal.shape).votes < minVotes || proposal.significance < minSignificance)
            continue;
        const auto [level, x1, y1, x2, y2, first, last, significance] = lines.emplace_back(straightOutline(proposal));
        rows.insert(rows.end(), {x1, y1, x2, y2, std::bit_cast<float>(first), std::bit_cast<float>(last)});
    }
    answer(edges, lines, rows);
}

} // namespace

int main()
try {
    DeviceOptions options;
    options.cacheFolder = userCacheFolder();
    Runtime runtime{Device(options)};
    EdgeFinder edges(runtime);
    const std::array conicFinders{kindOf(Circle()).makeFinder(edges), kindOf(Ellipse()).makeFinder(edges)};
    const std::unique_ptr<Finder> lineFinder = kindOf(Line()).makeFinder(edges);

    for (std::array<std::int32_t, 6> header{}; std::cin.read(reinterpret_cast<char*>(header.data()), sizeof header);) {
        const auto [width, height, channels, blur, score, wantsLines] = header;
        const Frame frame = readFrame({width, height}, channels == 1 ? PixelFormat::Gray : PixelFormat::Bgr);
        Params params;
        if (blur > 0)
            params.gradient.blur = blur;
        else
            params.gradient.source = EdgeSource::Input;
        params.of<Circle>().score = score / 100.0;
        edges.setInput(frame, params, {frame.size, {}, {}}, maxLevelCount(frame.size), false);
        edges.growLists();
        if (wantsLines != 0)
            answerWithLines(edges, *lineFinder);
        else
            answerWithConics(edges, conicFinders);
    }
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
