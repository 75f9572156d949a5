#include "core/edges/layout.h"

#include "core/error.h"

#include <algorithm>

namespace houghscope {
namespace {

constexpr int vectorWidth = 16;
constexpr int smallestSide = 10;
// For the edges alone, so that a hopeless picture is refused before anything is allocated. Labels, points and features
// are ints; the blurred picture, classes, edges and so on are bytes.
constexpr std::size_t bytesPerElement = 18;

Size halved(Size size)
{
    return {divideUp(size.width, 2), divideUp(size.height, 2)};
}

void checkMemory(const Runtime& runtime, const Layout& layout)
{
    const DeviceInfo& device = runtime.device().info();
    const std::size_t needed = layout.elements * bytesPerElement;
    if (needed > device.memoryBytes || layout.elements * sizeof(cl_int) > runtime.maxBufferBytes())
        throw LimitError("a picture of " + std::to_string(layout.size().width) + " x " +
                         std::to_string(layout.size().height) + " needs at least " + std::to_string(needed >> 20U) +
                         " MB, more than " + device.name + " can give; shrink it or use another device");
}

} // namespace

int maxLevelCount(Size size)
{
    int count = 1;
    for (size = halved(size); std::min(size.width, size.height) >= smallestSide; size = halved(size))
        ++count;
    return count;
}

const Layout& LayoutStage::run(Runtime& runtime, Size size, int levelCount)
{
    m_output.revision = m_memo.update(size, levelCount, [&] {
        runtime.enterStage("layout");
        m_output.levels.clear();
        int elements = 0;
        int tiles = 0;
        int words = 0;
        for (Size level = size; m_output.levelCount() < levelCount; level = halved(level)) {
            const int stride = (divideUp(level.width, vectorWidth) + 1) * vectorWidth;
            const int offset = elements + stride + vectorWidth;
            const int endTile = tiles + runtime.tileCount(level);
            // A run reads the word after its first one too.
            const int firstEdges = words + (level.width / 32 + 2) * level.height;
            const int columnBits = firstEdges + divideUp(level.width, 32) * level.height;
            m_output.levels.push_back(
                {level.width, level.height, stride, offset, tiles, endTile, words, firstEdges, columnBits});
            words = columnBits + (level.height / 32 + 2) * level.width;
            elements = offset + (level.height + 1) * stride;
            tiles = endTile;
        }
        m_output.elements = static_cast<std::size_t>(elements);
        m_output.bitWords = static_cast<std::size_t>(words);
        checkMemory(runtime, m_output);
        runtime.write(m_output.table, m_output.levels);
    });
    return m_output;
}

} // namespace houghscope
