#include "tests/bench/inspection.h"

#include "core/error.h"
#include "core/metrology/checks.h"
#include "core/text.h"
#include "core/verdicts.h"
#include "tests/bench/measure.h"
#include "tests/support/pictures.h"
#include "tests/support/plates.h"

#include <cstdio>

namespace houghscope::bench {

void printInspection(const Device& device, double seconds)
{
    constexpr std::size_t checkCount = 20;
    const test::Bench table(1);
    test::Plate plate = test::Plate::nominal();
    Plan plan = parsePlan(test::platePlan);
    plan.params = test::paramsFrom(table.flags() + " --camera-gamma 1");
    // Each further check has a hole of its own to locate and measure.
    for (double x = 20; plan.checks.size() < checkCount; x += 6) {
        plate.holes.push_back({{x, 54}, 2});
        plan.checks.push_back({"", Quantity::Diameter, {plan.features.size()}, 3.9, 4.1});
        plan.features.push_back({"", Shape(Circle()).index(), {x, 54, 2}});
    }
    seekFeatures(plan);
    const test::Scene scene = table.draw(plate, {{{}, 25}});
    const std::array frames{test::noisyFrame(scene, 3, 1), test::noisyFrame(scene, 3, 2)};

    std::array<Params, 3> steps{plan.params, plan.params, plan.params};
    steps[0].lens = {};
    steps[0].scale = steps[1].scale = {};
    std::array analyzers{Analyzer(device), Analyzer(device), Analyzer(device)};
    Analysis analysis;
    const auto finding = [&](std::size_t step) {
        return [&, step](int i) {
            return millisecondsOf([&] { analysis = analyzers.at(step).run(frames.at(i % 2), steps.at(step)); });
        };
    };
    const auto checking = [&](int /*i*/) {
        return millisecondsOf([&] {
            if (const Inspection inspection = inspect(analysis, plan); !inspection.passes)
                throw Error("the benchmark's plate failed its plan: " + joined(reasonsOf(inspection), "; "));
        });
    };
    const std::vector<Timing> times = race({finding(0), finding(1), finding(2), checking}, seconds);
    const std::array names{"shapes", "with a lens", "and a plane", "20 checks alone"};
    std::printf("inspection, %d x %d\n", test::Bench::size.width, test::Bench::size.height);
    for (std::size_t i = 0; i < times.size(); ++i)
        std::printf("  %-18s %9.3f ms median %8.2fx\n", names.at(i), times[i].median,
                    times[i].median / times[0].median);
}

} // namespace houghscope::bench
