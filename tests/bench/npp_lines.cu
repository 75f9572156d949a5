#include "npp_lines.h"

#include <npp.h>

#include <cstring>
#include <stdexcept>
#include <string>

namespace houghscope::bench {
namespace {

void check(cudaError_t status)
{
    if (status != cudaSuccess)
        throw std::runtime_error(std::string("CUDA: ") + cudaGetErrorString(status));
}

void check(NppStatus status)
{
    if (status < NPP_SUCCESS)
        throw std::runtime_error("NPP gave error " + std::to_string(status));
}

template <typename T>
using Memory = std::unique_ptr<T, cudaError_t (*)(void*)>;

template <typename T>
Memory<T> onDevice(std::size_t count)
{
    T* memory = nullptr;
    check(cudaMalloc(&memory, count * sizeof(T)));
    return {memory, cudaFree};
}

template <typename T>
Memory<T> pinned(std::size_t count)
{
    T* memory = nullptr;
    check(cudaMallocHost(&memory, count * sizeof(T)));
    return {memory, cudaFreeHost};
}

NppStreamContext defaultStream()
{
    cudaDeviceProp device{};
    check(cudaGetDeviceProperties(&device, 0));
    NppStreamContext context{};
    context.nMultiProcessorCount = device.multiProcessorCount;
    context.nMaxThreadsPerMultiProcessor = device.maxThreadsPerMultiProcessor;
    context.nMaxThreadsPerBlock = device.maxThreadsPerBlock;
    context.nSharedMemPerBlock = device.sharedMemPerBlock;
    context.nCudaDevAttrComputeCapabilityMajor = device.major;
    context.nCudaDevAttrComputeCapabilityMinor = device.minor;
    return context;
}

constexpr int maxLines = 4096;
constexpr NppPointPolar pixelAndDegree{1, 1};

/// One piece of memory, so that one copy brings it back.
struct Found {
    NppPointPolar lines[maxLines];
    int count;
};

class Lines : public NppLines {
public:
    Lines(const std::uint8_t* pixels, NppiSize size)
        : m_size(size)
    {
        std::memcpy(m_picture.get(), pixels, m_area);
        int bytes = 0;
        check(nppiFilterCannyBorderGetBufferSize(size, &bytes));
        m_cannyScratch = onDevice<Npp8u>(bytes);
        check(nppiFilterHoughLineGetBufferSize(size, pixelAndDegree, maxLines, &bytes));
        m_houghScratch = onDevice<Npp8u>(bytes);
    }

    std::size_t run(int votes) override
    {
        const int step = m_size.width;
        check(cudaMemcpyAsync(m_gray.get(), m_picture.get(), m_area, cudaMemcpyHostToDevice));
        check(nppiFilterGaussBorder_8u_C1R_Ctx(m_gray.get(), step, m_size, {0, 0}, m_blurred.get(), step, m_size,
                                               NPP_MASK_SIZE_5_X_5, NPP_BORDER_REPLICATE, m_stream));
        check(nppiFilterCannyBorder_8u_C1R_Ctx(m_blurred.get(), step, m_size, {0, 0}, m_edges.get(), step, m_size,
                                               NPP_FILTER_SOBEL, NPP_MASK_SIZE_3_X_3, 50, 150, nppiNormL1,
                                               NPP_BORDER_REPLICATE, m_cannyScratch.get(), m_stream));
        check(nppiFilterHoughLine_8u32f_C1R_Ctx(m_edges.get(), step, m_size, pixelAndDegree, votes, m_found->lines,
                                                maxLines, &m_found->count, m_houghScratch.get(), m_stream));
        check(cudaMemcpy(m_foundOnHost.get(), m_found.get(), sizeof(Found), cudaMemcpyDeviceToHost));
        return m_foundOnHost->count;
    }

private:
    NppiSize m_size;
    std::size_t m_area = static_cast<std::size_t>(m_size.width) * m_size.height;
    NppStreamContext m_stream = defaultStream();
    Memory<Npp8u> m_picture = pinned<Npp8u>(m_area);
    Memory<Npp8u> m_gray = onDevice<Npp8u>(m_area);
    Memory<Npp8u> m_blurred = onDevice<Npp8u>(m_area);
    Memory<Npp8u> m_edges = onDevice<Npp8u>(m_area);
    Memory<Npp8u> m_cannyScratch{nullptr, cudaFree};
    Memory<Npp8u> m_houghScratch{nullptr, cudaFree};
    Memory<Found> m_found = onDevice<Found>(1);
    Memory<Found> m_foundOnHost = pinned<Found>(1);
};

} // namespace
} // namespace houghscope::bench

void openNppLines(const std::uint8_t* pixels, int width, int height,
                  std::unique_ptr<houghscope::bench::NppLines>& lines)
{
    lines = std::make_unique<houghscope::bench::Lines>(pixels, NppiSize{width, height});
}
