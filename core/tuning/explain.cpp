#include "core/tuning/explain.h"

#include "core/error.h"
#include "core/formats/param_table.h"
#include "core/geometry/angles.h"
#include "core/geometry/point_math.h"
#include "core/tuning/suspects.h"

#include <algorithm>
#include <map>
#include <utility>

namespace houghscope {
namespace {

using Verdict = Explanation::Verdict;

/// Points spread along the shape, with their normals, as far as they lie in the frame.
std::vector<EdgePoint> outlineOf(const Example& shape, Size size)
{
    constexpr int count = 360;
    const auto stretch = stretchOf(shape);
    if (stretch ? lengthOf(*stretch) < 2 : std::get<Circle>(shape).radius < 1)
        throw ParamError(stretch ? "the line's ends must be at least 2 px apart" : "the radius must be at least 1 px");
    std::vector<EdgePoint> points;
    for (int i = 0; i < count; ++i) {
        if (stretch) {
            const Point along = stretch->to - stretch->from;
            points.push_back({stretch->from + (i + 0.5) / count * along, perpendicular(normalized(along))});
        } else {
            const auto& circle = std::get<Circle>(shape);
            const Point outward{std::cos(toRadians(i)), std::sin(toRadians(i))};
            points.push_back({circle.centre + circle.radius * outward, outward});
        }
    }
    std::erase_if(points, [size](const EdgePoint& point) {
        const auto [x, y] = point.position;
        return x < -0.5 || y < -0.5 || x > size.width - 0.5 || y > size.height - 0.5;
    });
    if (points.empty())
        throw ParamError("the shape lies outside the picture, which is " + std::to_string(size.width) + " x " +
                         std::to_string(size.height));
    return points;
}

/// The median, along the outline, of the strongest gradient within `reach` across it.
double gradientAlong(const std::vector<EdgePoint>& outline, double reach, const Plane<float>& gradient)
{
    const auto [width, height] = gradient.size;
    const int steps = static_cast<int>(std::min<double>(reach, std::max(width, height)));
    std::vector<float> ridges;
    for (const EdgePoint& point : outline) {
        float ridge = 0;
        for (int step = -steps; step <= steps; ++step) {
            const Point at = point.position + step * point.normal;
            const long x = std::clamp(std::lround(at.x), 0L, width - 1L);
            const long y = std::clamp(std::lround(at.y), 0L, height - 1L);
            ridge = std::max(ridge, gradient.values[y * width + x]);
        }
        ridges.push_back(ridge);
    }
    const auto middle = ridges.begin() + std::ssize(ridges) / 2;
    std::ranges::nth_element(ridges, middle);
    return *middle;
}

/// Calls `visit` with the result's list of the shape's kind.
template <typename Visit>
auto withList(const Result& result, const Example& shape, const Visit& visit)
{
    if (std::holds_alternative<Circle>(shape))
        return visit(result.circles);
    return std::holds_alternative<Segment>(shape) ? visit(result.segments) : visit(result.lines);
}

std::string pointText(Point point)
{
    return "(" + rounded(point.x) + ", " + rounded(point.y) + ")";
}

std::string inWords(const Circle& circle)
{
    return "a circle at " + pointText(circle.centre) + " with radius " + rounded(circle.radius) + " and score " +
           rounded(circle.score, 2);
}

std::string inWords(const Line& line)
{
    return "a line with rho " + rounded(line.rho) + ", theta " + rounded(line.thetaDeg) + " and " +
           std::to_string(line.votes) + " votes";
}

std::string inWords(const Segment& segment)
{
    return "a segment from " + pointText(segment.from) + " to " + pointText(segment.to);
}

/// The shape where the result has it, rather than where it was drawn.
Example snapped(const Example& shape, const Result& result, std::size_t index)
{
    if (std::holds_alternative<Circle>(shape))
        return result.circles.at(index);
    const auto* span = std::get_if<LineSpan>(&shape);
    if (span == nullptr)
        return shape;
    const Line& line = result.lines.at(index);
    const auto onLine = [&](Point point) { return point - offsetFrom(line, point) * normalOf(line); };
    return LineSpan{onLine(span->from), onLine(span->to)};
}

/// Searches for the fewest and mildest remedies that find the shape.
class Inquiry {
public:
    /// Which remedy each suspect gets, by their positions.
    using Cure = std::map<std::size_t, std::size_t>;

    Inquiry(Trials& trials, const Loss& loss)
        : m_trials(trials)
        , m_loss(loss)
        , m_suspects(suspectsOf(loss))
        , m_target(loss.shape)
    {
    }

    const Suspect& suspect(std::size_t index) const { return m_suspects[index]; }

    const Example& target() const { return m_target; }

    Params paramsWith(const Cure& cure) const
    {
        Params params = m_loss.result.params;
        for (const auto& [suspect, remedy] : cure)
            params = changed(params, m_suspects[suspect].remedies[remedy]);
        return params;
    }

    std::optional<Cure> findCure()
    {
        Cure eased;
        for (const Suspect::Role role : {Suspect::Role::Bar, Suspect::Role::Filter}) {
            for (std::size_t i = 0; i < m_suspects.size(); ++i) {
                if (m_suspects[i].role == role)
                    eased[i] = m_suspects[i].remedies.size() - 1;
            }
            if (const auto cure = withOneMore(eased, role == Suspect::Role::Bar ? 0 : 0.5))
                return pared(*cure);
        }
        return std::nullopt;
    }

private:
    bool works(const Cure& cure)
    {
        try {
            const auto result = m_trials.run(m_loss.result.frame, paramsWith(cure));
            const auto index = result ? findExample(*result, m_target) : std::nullopt;
            // Otherwise a loosely drawn shape would credit any change that happens to nudge it within the tolerance.
            if (result && index && m_target == m_loss.shape)
                m_target = snapped(m_target, *result, *index);
            return index.has_value();
        } catch (const ParamError&) { // The remedy lies beyond the parameter's range.
            return false;
        }
    }

    std::optional<Cure> withOneMore(const Cure& base, double done)
    {
        if (works(base))
            return base;
        for (std::size_t i = 0; i < m_suspects.size(); ++i) {
            m_trials.reach(done + 0.5 * static_cast<double>(i) / static_cast<double>(m_suspects.size()));
            Cure cure = base;
            for (std::size_t remedy = 0; !base.contains(i) && remedy < m_suspects[i].remedies.size(); ++remedy) {
                cure[i] = remedy;
                if (works(cure))
                    return cure;
            }
        }
        return std::nullopt;
    }

    Cure pared(Cure cure)
    {
        for (const auto& entry : Cure(cure)) {
            Cure without = cure;
            without.erase(entry.first);
            if (works(without))
                cure = without;
        }
        for (auto& [suspect, remedy] : cure) {
            const std::size_t known = std::exchange(remedy, 0);
            while (remedy < known && !works(cure))
                ++remedy;
        }
        return cure;
    }

    Trials& m_trials;
    const Loss& m_loss;
    std::vector<Suspect> m_suspects;
    Example m_target;
};

Recovery recover(Pipeline& pipeline, const Loss& loss, const Example& target, const Params& params)
{
    Recovery found;
    found.result = pipeline.run(loss.result.frame, params);
    found.index = findExample(found.result, target).value_or(0);
    const auto edgeCount = [&] {
        return withList(found.result, loss.shape,
                        [&](const auto& list) { return pipeline.support(list.at(found.index)).size(); });
    };
    found.edgesAfter = edgeCount();
    pipeline.run(loss.result.frame, loss.result.params);
    found.edgesBefore = edgeCount();
    return found;
}

Cause lastResort(const Loss& loss)
{
    const std::string gradient = "its gradient of about " + rounded(loss.gradient, 0);
    if (loss.gradient <= loss.result.resolved.canny.high)
        return {"edges", "",
                "there is no clear edge along it: " + gradient + " is not above " + settingOf(loss, "canny-high") +
                    ", and lower thresholds do not bring it out"};
    const bool isRound = std::holds_alternative<Circle>(loss.shape);
    return {isRound ? "circle fit" : "line fit", "",
            gradient + " is enough, but the edges within " + rounded(toleranceOf(loss.shape), 0) +
                " px of it do not form a " + (isRound ? "circle" : "straight line") + " of their own"};
}

} // namespace

Explanation explain(Pipeline& pipeline, const Frame& frame, const Params& params, const Example& missed,
                    const KeepGoing& keepGoing)
{
    const std::vector<EdgePoint> outline = outlineOf(missed, frame.size);
    Params sought = params;
    findsKindOf(sought.find, missed) = true;
    Loss loss{missed, pipeline.run(frame, sought)};
    loss.gradient = gradientAlong(outline, toleranceOf(missed), pipeline.values({Stage::Gradient, 0, {}}));

    Explanation answer;
    const auto countIn = [&](const Result& result) {
        return withList(result, missed, [](const auto& list) { return static_cast<int>(list.size()); });
    };
    if (sought == params)
        answer.countBefore = countIn(loss.result);
    else
        answer.causes.push_back({"search", "find", "find " + paramSpec("find").get(params) + " leaves its kind out"});

    Trials trials(pipeline, keepGoing);
    Inquiry inquiry(trials, loss);
    std::optional<Inquiry::Cure> cure;
    try {
        cure = findExample(loss.result, missed) ? Inquiry::Cure() : inquiry.findCure();
    } catch (const Trials::Cancelled&) {
        return {};
    }
    if (!cure) {
        answer.verdict = Verdict::OutOfReach;
        answer.causes = {lastResort(loss)};
        answer.countAfter = answer.countBefore;
        return answer;
    }

    const Recovery found = recover(pipeline, loss, inquiry.target(), inquiry.paramsWith(*cure));
    for (const auto& entry : *cure) {
        const Suspect& suspect = inquiry.suspect(entry.first);
        answer.causes.push_back({suspect.stage, suspect.key, suspect.reason(found)});
    }
    answer.changes = changesBetween(params, found.result.params);
    answer.verdict = answer.changes.empty() ? Verdict::Found : Verdict::Curable;
    answer.detection = withList(found.result, missed, [&](const auto& list) { return inWords(list.at(found.index)); });
    answer.countAfter = countIn(found.result);
    return answer;
}

} // namespace houghscope
