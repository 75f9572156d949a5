#include "tests/support/keys.h"

#include "tests/support/pictures.h"

#include <algorithm>
#include <cmath>

namespace houghscope::test {
namespace {

double toBox(Point point, Point centre, Point half)
{
    const Point out{std::abs(point.x - centre.x) - half.x, std::abs(point.y - centre.y) - half.y};
    return length({std::max(out.x, 0.0), std::max(out.y, 0.0)}) + std::min(std::max(out.x, out.y), 0.0);
}

} // namespace

void paintKey(Scene& scene, const Match& pose, double gray, double bit)
{
    const Point back = 1 / pose.scale * unitVector(-pose.angleDeg);
    const auto toKey = [&](Point pixel) {
        const Point at = turned(pixel - pose.centre, back);
        const double body = std::min({distance(at, {-24, 0}) - 20, toBox(at, {16, 0}, {28, 5}),
                                      toBox(at, {39, 9}, {4, 9}), toBox(at, {24 - bit, 8}, {4, 8})});
        return pose.scale * std::max(body, 8 - distance(at, {-28, 0}));
    };
    const double side = 110 * pose.scale;
    scene.paint(toKey, gray, {pose.centre.x - side / 2, pose.centre.y - side / 2, side, side});
}

Template keyTemplate(const std::string& name, double bit)
{
    Scene scene({101, 61}, 50, 1);
    paintKey(scene, {{50, 30}}, 200, bit);
    scene.blur(0.7);
    return {name, StoredPicture(toFrame(scene.picture()))};
}

std::vector<Match> strewKeys(Scene& scene, int count, double gray)
{
    constexpr int pitch = 110;
    const int across = scene.size().width / pitch;
    std::vector<Match> poses;
    for (int i = 0; i < count; ++i) {
        const int row = i / across;
        poses.push_back({scene.near(pitch * Point{i % across + 0.5, row + 0.5}, 3), scene.random(0, 360)});
        paintKey(scene, poses.back(), gray);
    }
    return poses;
}

Params findingTemplates(std::vector<Template> templates)
{
    Params params;
    params.find = kindSet<Match>;
    params.of<Match>().templates = std::move(templates);
    return params;
}

} // namespace houghscope::test
