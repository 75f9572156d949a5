#pragma once

#include "core/params.h"

namespace houghscope {

/// The degrees from a range's start to its end.
double sweepOf(const AngleRange& range);

/// What a drag does to ranges of angles: it moves the end or the range where it starts, and elsewhere makes a new one.
class AngleDrag {
public:
    enum class Part : std::uint8_t { New, Start, End, Whole };

    /// An end is taken from within `tolerance` degrees.
    AngleDrag(std::vector<AngleRange> ranges, double theta, double tolerance);

    Part part() const { return m_part; }
    /// In whole degrees. A range whose ends meet is dropped, and one that covers every angle leaves none.
    std::vector<AngleRange> movedBy(double degrees) const;
    /// Without the range that was taken.
    std::vector<AngleRange> others() const;

private:
    std::vector<AngleRange> m_ranges;
    std::ptrdiff_t m_index;
    AngleRange m_taken;
    Part m_part = Part::New;
};

} // namespace houghscope
