#include "core/program/layout.h"

#include <algorithm>
#include <cmath>

#include "core/program/printer.h"
#include "tests/core/program/layout_inputs.h"
#include "tests/support/support.h"

namespace tailscope::test {
namespace {

using dag::Box;
using dag::Edge;
using dag::Layout;
using dag::Point;

constexpr double slack = 1e-6;

Layout layoutOf(const Program& program, const std::vector<bool>& folded = {}) {
    return dag::layOut(program, shapesOf(program), folded);
}

Box boundsOf(Point from, Point to) {
    return {std::min(from.x, to.x), from.y, std::abs(to.x - from.x), to.y - from.y};
}

bool overlap(const Box& a, const Box& b) {
    return a.top + slack < b.top + b.height && b.top + slack < a.top + a.height &&
           a.left + slack < b.left + b.width && b.left + slack < a.left + a.width;
}

std::vector<Box> nodesAndLabels(const Layout& layout) {
    std::vector<Box> boxes;
    for (const auto& box : layout.nodes) {
        if (box) boxes.push_back(*box);
    }
    for (const Edge& edge : layout.edges) {
        if (edge.label.width > 0) boxes.push_back(edge.label);
    }
    return boxes;
}

bool touches(Point end, const Box& box, double y) {
    return end.y == y && end.x > box.left && end.x < box.right();
}

std::string faultOfEdge(const Layout& layout, const Edge& edge, const std::vector<Box>& boxes) {
    const Box& from = layout.nodes[edge.from].value();
    const Box& to = layout.nodes[edge.to].value();
    if (!touches(edge.route.front(), from, from.bottom())) return "an edge misses its user";
    if (!touches(edge.route.back(), to, to.top)) return "an edge misses its argument";
    for (std::size_t at = 1; at < edge.route.size(); ++at) {
        const Box step = boundsOf(edge.route[at - 1], edge.route[at]);
        if (step.height < 0) return "an edge goes up";
        for (const Box& box : boxes) {
            if (overlap(step, box)) return "an edge passes through a box";
        }
    }
    if (edge.position == 0) return {};
    const Edge& before = *(&edge - 1);
    const bool inOrder = before.route[0].x < edge.route[0].x && before.route[2].x < edge.route[2].x;
    return inOrder ? "" : "arguments are out of order";
}

/// The first rule that it breaks, or nothing.
std::string faultOf(const Layout& layout) {
    const std::vector<Box> boxes = nodesAndLabels(layout);
    for (const Box& box : boxes) {
        if (box.left < -slack || box.top < 0 || box.right() > layout.size.width + slack ||
            box.bottom() > layout.size.height) {
            return "a box is outside the layout";
        }
        for (const Box* other = boxes.data(); other != &box; ++other) {
            if (overlap(box, *other)) return "boxes overlap";
        }
    }
    for (const Edge& edge : layout.edges) {
        if (auto fault = faultOfEdge(layout, edge, boxes); !fault.empty()) return fault;
    }
    return {};
}

/// By plain geometry, with no knowledge of where they can be.
std::size_t countCrossings(const Layout& layout) {
    const auto straddles = [](const Point* line, const Point* other) {
        const auto side = [line](Point point) {
            return (line[1].x - line[0].x) * (point.y - line[0].y) -
                   (line[1].y - line[0].y) * (point.x - line[0].x);
        };
        return side(other[0]) * side(other[1]) < -slack;
    };
    std::vector<const Point*> steps;
    std::size_t crossings = 0;
    for (const Edge& edge : layout.edges) {
        for (const Point* step = edge.route.data(); step != &edge.route.back(); ++step) {
            for (const Point* other : steps) {
                if (straddles(step, other) && straddles(other, step)) ++crossings;
            }
            steps.push_back(step);
        }
    }
    return crossings;
}

TEST(Layout, OfTheEmptyProgramIsEmpty) {
    const Layout layout = layoutOf(Program());
    EXPECT_TRUE(layout.nodes.empty());
    EXPECT_EQ(layout.size.width, 0);
}

TEST(Layout, KeepsAChainStraightAndLow) {
    const Layout layout = layoutOf(readProgram("(Yield (AVeryLongFunctionName (f (Today))))"));
    ASSERT_EQ(layout.edges.size(), 3);
    for (const Edge& edge : layout.edges) {
        for (const Point point : edge.route) EXPECT_DOUBLE_EQ(point.x, layout.size.width / 2);
    }
    EXPECT_LE(layout.size.height, 4 * 30);
}

TEST(Layout, TucksAWideNodeUnderAShortNeighbour) {
    const Layout layout = layoutOf(readProgram("(f (a) (b (AVeryLongFunctionNameIndeed)))"));
    EXPECT_EQ(faultOf(layout), "");
    EXPECT_DOUBLE_EQ(layout.size.width, layout.nodes[1]->width);
}

TEST(Layout, KeepsParallelEdgesApart) {
    const Layout layout = layoutOf(readProgram("(let (x0 (Now)) (Foo x0 x0))"));
    ASSERT_EQ(layout.nodes.size(), 2);
    ASSERT_EQ(layout.edges.size(), 2);
    for (std::size_t at = 0; at < layout.edges[0].route.size(); ++at) {
        EXPECT_GE(layout.edges[1].route[at].x - layout.edges[0].route[at].x, 5);
    }
}

TEST(Layout, LowersASharedNodeToPassUnderWhatLiesBetweenItsUsers) {
    const Layout layout = layoutOf(readProgram("(let (x0 (A)) (f (g x0) (h (i (j))) (k x0)))"));
    EXPECT_EQ(faultOf(layout), "");
    EXPECT_EQ(countCrossings(layout), 0);
}

TEST(Layout, FoldingHidesOnlyWhatNoOtherNodeUses) {
    const Program program = readProgram("(let (x0 (A)) (f (g x0 (B)) x0))");
    const Layout layout = layoutOf(program, {false, false, true, false});
    EXPECT_TRUE(layout.nodes[0]);
    EXPECT_FALSE(layout.nodes[1]);
    EXPECT_TRUE(layout.nodes[2]);
    EXPECT_EQ(layout.edges.size(), 2);
}

TEST(Layout, KeepsItsRulesOnRandomDags) {
    for (std::uint64_t seed = 0; seed < 300; ++seed) {
        Random random(seed);
        const std::size_t size = 1 + random.below(30);
        const Program program = randomDag(random, size, 1 + random.below(20));
        std::vector<bool> folded(program.size());
        if (seed % 2 == 1)
            std::generate(folded.begin(), folded.end(), [&] { return random.below(6) == 0; });
        const Layout layout = layoutOf(program, folded);
        ASSERT_EQ(faultOf(layout), "") << "seed " << seed;
        ASSERT_EQ(dag::crossingsIn(layout), countCrossings(layout)) << "seed " << seed;
    }
}

TEST(Layout, GrowsWithTheNodesAndNotWithThePaths) {
    std::vector<Expression> expressions(400);
    for (std::size_t id = 1; id < expressions.size(); ++id) {
        expressions[id].arguments.resize(2);
        for (Argument& argument : expressions[id].arguments) argument.node = id - 1;
    }
    const Layout layout = layoutOf(Program(expressions));
    EXPECT_EQ(layout.edges.size(), 2 * 399);
    EXPECT_EQ(faultOf(layout), "");
}

TEST(Layout, PlacesThousandsOfNodes) {
    Random random(1);
    const Layout layout = layoutOf(randomDag(random, 2000, 200));
    EXPECT_EQ(std::ranges::count_if(layout.nodes, [](auto box) { return box.has_value(); }), 2000);
    EXPECT_EQ(faultOf(layout), "");
}

TEST(Layout, KeepsItsRulesOnAllValidationPrograms) {
    TAILSCOPE_NEEDS_CORPORA();
    const auto programs = validationPrograms(expectedAnswers());
    ASSERT_EQ(programs.size(), 21'768);
    for (const auto& [program, form] : programs) {
        ASSERT_EQ(faultOf(layoutOf(program)), "") << print(program);
    }
}

}  // namespace
}  // namespace tailscope::test
