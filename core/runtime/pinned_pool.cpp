#include "core/runtime/pinned_pool.h"

#include <algorithm>
#include <mutex>

namespace houghscope {
namespace {

// Larger pictures come one at a time, and pinning them would cost more than it saves.
constexpr std::size_t maxPinnedBytes = std::size_t{40} << 20U;
constexpr std::size_t maxIdleBlocks = 6;

class Block {
public:
    Block(const cl::Context& context, cl::CommandQueue queue, std::size_t bytes)
        : m_queue(std::move(queue))
        , m_buffer(context, CL_MEM_ALLOC_HOST_PTR, bytes)
        , m_bytes(bytes)
        , m_data(m_queue.enqueueMapBuffer(m_buffer, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE, 0, bytes))
    {
    }
    Block(const Block&) = delete;
    Block& operator=(const Block&) = delete;
    ~Block()
    {
        // The C calls, which do not throw.
        clEnqueueUnmapMemObject(m_queue(), m_buffer(), m_data, 0, nullptr, nullptr);
        clFinish(m_queue());
    }

    std::size_t bytes() const { return m_bytes; }
    std::uint8_t* data() const { return static_cast<std::uint8_t*>(m_data); }

private:
    cl::CommandQueue m_queue;
    cl::Buffer m_buffer;
    std::size_t m_bytes;
    void* m_data;
};

class Pool {
public:
    Pool(const cl::Context& context, const cl::Device& device)
        : m_context(context)
        , m_queue(context, device)
    {
        m_idle.reserve(maxIdleBlocks); // giveBack() runs in a deleter, which must not throw.
    }

    std::shared_ptr<Block> take(std::size_t bytes)
    {
        const std::scoped_lock lock(m_mutex);
        const auto found = std::ranges::find(m_idle, bytes, &Block::bytes);
        if (found == m_idle.end())
            return std::make_shared<Block>(m_context, m_queue, bytes);
        std::shared_ptr<Block> block = *found;
        m_idle.erase(found);
        return block;
    }

    void giveBack(const std::shared_ptr<Block>& block)
    {
        const std::scoped_lock lock(m_mutex);
        if (m_idle.size() == maxIdleBlocks)
            m_idle.erase(m_idle.begin());
        m_idle.push_back(block);
    }

private:
    cl::Context m_context;
    cl::CommandQueue m_queue;
    std::mutex m_mutex;
    std::vector<std::shared_ptr<Block>> m_idle;
};

struct GiveBack {
    std::shared_ptr<Pool> pool;
    std::shared_ptr<Block> block;

    void operator()(std::uint8_t* /*memory*/) const { pool->giveBack(block); }
};

} // namespace

bool isPinned(const std::shared_ptr<const std::uint8_t>& memory)
{
    return std::get_deleter<GiveBack>(memory) != nullptr;
}

PixelAllocator pinnedAllocator(const cl::Context& context, const cl::Device& device)
{
    return [pool = std::make_shared<Pool>(context, device)](std::size_t bytes) {
        if (bytes > maxPinnedBytes)
            return allocatePixels(bytes);
        try {
            const std::shared_ptr<Block> block = pool->take(bytes);
            return std::shared_ptr<std::uint8_t>(block->data(), GiveBack{pool, block});
        } catch (const cl::Error&) {
            return allocatePixels(bytes); // Sources must keep delivering while a failed device is replaced.
        }
    };
}

} // namespace houghscope
