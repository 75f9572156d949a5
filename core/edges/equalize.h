#pragma once

#include "core/edges/gray.h"

namespace houghscope {

/// Enqueues counting the picture's grey levels into 256 ints.
void countLevels(Runtime& runtime, const GrayPicture& picture, Buffer& histogram);

class EqualizeStage {
public:
    const GrayPicture& run(Runtime& runtime, const GrayPicture& gray, const EqualizeParams& params);

private:
    void equalizeGlobally(Runtime& runtime, const GrayPicture& gray);
    void equalizeLocally(Runtime& runtime, const GrayPicture& gray, const EqualizeParams& params);

    Memo<Revision, EqualizeParams> m_memo;
    Buffer m_histogram;
    Buffer m_tables;
    Buffer m_equalized;
    GrayPicture m_output;
};

} // namespace houghscope
