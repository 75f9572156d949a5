#pragma once

#include "app/io/camera/v4l2_device.h"

namespace houghscope::v4l2 {

/// Knows a camera again after it was unplugged, when it may have another number. Only the port tells two cameras of
/// one model apart, so a camera is followed to another port only if no such twin has been seen.
class Identity {
public:
    Identity() = default;
    Identity(const Device& device, const QString& path);

    /// To be called at the moment that the camera is lost, when any other of its name must be a twin.
    void lookForTwins();
    /// The path that it has now. Throws std::system_error if it is not there.
    QString find(const QString& lastPath);

private:
    struct Node {
        QString path;
        QString port;
    };

    std::vector<Node> namesakes() const;

    QString m_name;
    QString m_port;
    qsizetype m_input = 0; ///< Its place among the nodes of that name and port, as on a card with several inputs.
    bool m_hasTwin = false;
};

} // namespace houghscope::v4l2
