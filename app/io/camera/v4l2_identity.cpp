#include "app/io/camera/v4l2_identity.h"

#include "app/io/files.h"

#include <algorithm>
#include <system_error>

namespace houghscope::v4l2 {

Identity::Identity(const Device& device, const QString& path)
    : m_name(device.name())
    , m_port(device.port())
{
    qsizetype input = 0;
    for (const Node& node : namesakes()) {
        if (node.path == fileIdentity(path))
            m_input = input;
        input += node.port == m_port;
        m_hasTwin |= node.port != m_port;
    }
}

std::vector<Identity::Node> Identity::namesakes() const
{
    std::vector<Node> nodes;
    for (int number = 0; number < maxDevices; ++number) {
        const QString path = devicePath(QString::number(number));
        try {
            if (const Device device(path); device.name() == m_name)
                nodes.push_back({path, device.port()});
        } catch (const std::system_error&) {
            continue;
        }
    }
    return nodes;
}

void Identity::lookForTwins()
{
    m_hasTwin |= std::ranges::any_of(namesakes(), [this](const Node& node) { return node.port != m_port; });
}

QString Identity::find(const QString& lastPath)
{
    std::vector<Node> nodes = namesakes();
    std::erase_if(nodes, [this](const Node& node) { return m_hasTwin && node.port != m_port; });
    if (m_input < std::ssize(nodes)) {
        m_port = nodes[m_input].port;
        return nodes[m_input].path == fileIdentity(lastPath) ? lastPath : nodes[m_input].path;
    }
    try {
        if (const Device device(lastPath); device.name() == m_name && device.port() == m_port)
            return lastPath;
    } catch (const std::system_error& failure) {
        if (failure.code().value() == EACCES)
            throw;
    }
    fail(ENODEV);
}

} // namespace houghscope::v4l2
