#include "core/evidence/competition.h"

#include <QTest>

using namespace houghscope;

namespace {

Proposal whole(const Shape& shape, const Curve& outline, double significance)
{
    Proposal proposal{{shape, significance}, outline};
    proposal.supported = ~std::uint64_t{0};
    return proposal;
}

Proposal circle(Point centre, double radius, double significance, double exactness = 0)
{
    Proposal proposal = whole(Circle{centre, radius}, EllipticArc{centre, radius}, significance);
    proposal.exactness = exactness;
    return proposal;
}

Proposal segment(Point from, Point to, double significance)
{
    return whole(Segment{from, to}, Segment{from, to}, significance);
}

/// The significances of those that stand, kind by kind.
QList<double> winners(std::vector<std::vector<Proposal>> kinds, double minSignificance = 1)
{
    compete(kinds, minSignificance, {400, 300});
    QList<double> standing;
    for (const std::vector<Proposal>& proposals : kinds) {
        for (const Proposal& one : proposals) {
            if (!one.rejection)
                standing << one.significance;
        }
    }
    return standing;
}

} // namespace

class CompetitionTest : public QObject {
    Q_OBJECT

private slots:
    static void anOutlineGoesToTheMostExactAndNotTheSurest()
    {
        QCOMPARE(winners({{circle({100, 100}, 50.4, 30, 1), circle({100, 100}, 50, 20, 2)}}), QList<double>{20});
    }

    static void crossingAndNestedOutlinesAllStand()
    {
        QCOMPARE(winners({{circle({100, 100}, 50, 30), circle({140, 100}, 50, 20), circle({100, 100}, 45, 10)}}),
                 (QList<double>{30, 20, 10}));
    }

    static void whatIsRejectedOrUnsureClaimsNothing()
    {
        Proposal rejected = circle({100, 100}, 50, 30, 3);
        rejected.rejection = {"circle-score", "score", 0.2, 0.5};
        QCOMPARE(winners({{rejected, circle({100, 100}, 50, 20, 1), circle({100, 100}, 50, 0.5, 2)}}),
                 QList<double>{20});
    }

    static void aLowerSignificanceTakesNoSureShapeAway()
    {
        Proposal ellipse = whole(Ellipse{{100, 100}, 50.5, 49.5}, EllipticArc{{100, 100}, 50.5, 49.5}, -4);
        ellipse.exactness = 3;
        ellipse.precedence = Precedence::Needed;
        const std::vector circles{circle({100, 100}, 50, 20, 1), circle({100, 100}, 50.2, -2, 2),
                                  circle({300, 100}, 50, -3, 2)};
        QCOMPARE(winners({circles}, -10), (QList<double>{20, -3}));
        QCOMPARE(winners({circles, {ellipse}}, -10), (QList<double>{20, -3}));
    }

    static void aCurveTakesItsChordButSegmentsLeaveEachOtherAlone()
    {
        const Proposal chord = segment({190, 50}, {210, 50}, 40);
        const Proposal apart = segment({10, 280}, {90, 280}, 30);
        QCOMPARE(winners({{chord, apart}, {apart}, {circle({200, 150}, 100, 10)}}), (QList<double>{30, 30, 10}));
    }

    static void anEllipseBeatsACircleOnlyWhereItIsNeeded()
    {
        Proposal ellipse = whole(Ellipse{{100, 100}, 50.5, 49.5}, EllipticArc{{100, 100}, 50.5, 49.5}, 30);
        ellipse.exactness = 0;
        for (const auto& [precedence, winner] : {std::pair{Precedence::Spare, 20.0}, {Precedence::Needed, 30.0}}) {
            ellipse.precedence = precedence;
            QCOMPARE(winners({{circle({100, 100}, 50, 20)}, {ellipse}}), QList<double>{winner});
        }
    }
};

QTEST_GUILESS_MAIN(CompetitionTest)
#include "competition_test.moc"
