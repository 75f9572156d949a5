#pragma once

#include "core/analyzer.h"
#include "core/kind.h"

#include <QString>

#include <map>

namespace houghscope {

/// The counts, sizes and checks of all frames together.
class Summary {
public:
    void add(const Analysis& analysis);
    /// The checks count once for each part, however many frames show it.
    void addPart(const Inspection& inspection);

    std::int64_t frameCount() const { return m_frames; }
    /// These two are HTML. `noun` is what a frame is called, such as "picture".
    QString headline(const QString& noun) const;
    QString sections(const QString& noun) const;

private:
    struct Shapes {
        std::vector<double> sizes;
        std::vector<int> counts; ///< Of each frame.
    };

    struct Outcomes {
        Check check;
        std::vector<double> values;
        std::int64_t failures = 0;
    };

    QString shapesSection(const Kind& kind, const QString& noun) const;
    QString checksSection() const;
    QString classesSection() const;
    QString motionSection() const;

    KindSet m_sought;
    QString m_unit;
    bool m_mixesUnits = false; ///< A calibration did not fit every picture; sizes in another unit are left out.
    std::array<Shapes, kindCount> m_shapes;
    std::array<std::size_t, kindCount> m_counts{};
    std::vector<Outcomes> m_checks;
    std::map<std::string, std::int64_t> m_classes;
    /// By file and number, the x and the y of each tracked shape against time.
    std::map<std::pair<std::string, int>, std::array<std::vector<Point>, 2>> m_paths;
    std::int64_t m_frames = 0;
    std::int64_t m_parts = 0;
    std::int64_t m_failedParts = 0;
    bool m_inspects = false;
    std::size_t m_added = 0;
    std::size_t m_removed = 0;
};

} // namespace houghscope
