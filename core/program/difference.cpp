// Two programs are aligned from their roots down, at minimum cost. Either a pair of nodes is
// matched and their arguments are aligned in order, or one of the two is a wrapper that the other
// side lacks, as `(& a b)` is around `a`. Costs are memoised by pair, so shared nodes never
// multiply the work. Sharing is wrong where one node aligns with two.

#include "core/program/difference.h"

#include <algorithm>
#include <fmt/format.h>
#include <set>
#include <unordered_map>

#include "core/base/hash.h"
#include "core/program/literals.h"
#include "core/program/printer.h"
#include "core/program/reader.h"

namespace tailscope {
namespace {

/// Above this many pairs of nodes or of arguments, far more than any real program has, arguments
/// are paired by position, in linear time.
constexpr std::size_t maxPairs = 250'000;

struct Subtree {
    const Node* node = nullptr;
    std::vector<Argument> arguments;
    std::uint64_t label = 0;  ///< A hash of its function or literal.
    std::uint64_t types = 0;  ///< A hash of its type and type arguments.
    std::uint64_t whole = 0;  ///< A hash of the whole subtree.
    double size = 1;
    double share = 1;  ///< A shared node's size and costs are divided among its uses.

    [[nodiscard]] double weight() const { return size * share; }
};

struct Side {
    std::vector<Subtree> nodes;
    std::vector<NodeMatch> matches;

    explicit Side(const Program& program) : nodes(program.size()), matches(program.size()) {
        for (NodeId id = 0; id < program.size(); ++id) {
            const Node& node = program.node(id);
            Subtree& tree = nodes[id] = {&node, canonicalArguments(program, id)};
            tree.label = stableHash(node.name, static_cast<std::uint64_t>(node.kind));
            if (node.kind == NodeKind::Value)
                tree.label = stableHash(canonicalPayload(node), tree.label);
            tree.share = 1.0 / static_cast<double>(std::max<std::size_t>(1, program.usesOf(id)));
            tree.types = stableHash(node.type, stableHash(node.typeArguments));
            tree.whole = Random::mix(tree.label + tree.types);
            for (const Argument& argument : tree.arguments) {
                tree.whole = Random::mix(tree.whole + hashOf(argument));
                tree.size += nodes[argument.node].weight();
            }
        }
    }

    [[nodiscard]] std::uint64_t hashOf(const Argument& argument) const {
        return stableHash(argument.name, nodes[argument.node].whole);
    }

    /// A node's arguments as sorted (hash, node) pairs.
    [[nodiscard]] std::vector<std::pair<std::uint64_t, NodeId>> sortedArguments(NodeId id) const {
        std::vector<std::pair<std::uint64_t, NodeId>> bag;
        for (const Argument& each : nodes[id].arguments) bag.emplace_back(hashOf(each), each.node);
        std::ranges::sort(bag);
        return bag;
    }

    /// Marks a node and its descendants with `kind`, stopping at nodes that have a partner.
    void markBelow(NodeId id, MistakeKind kind) {
        if (matches[id].partner || matches[id].mistake) return;
        matches[id].mistake = kind;
        for (const Argument& argument : nodes[id].arguments) markBelow(argument.node, kind);
    }
};

/// Aligned (gold, predicted) arguments. An unmatched argument is paired with nullopt.
using Pairing = std::vector<std::pair<std::optional<NodeId>, std::optional<NodeId>>>;

class Aligner {
public:
    Aligner(const Program& gold, const Program& predicted)
        : gold_(gold), predicted_(predicted), isHuge_(gold.size() * predicted.size() > maxPairs) {}

    ProgramDifference run() && {
        const auto rootOf = [](const Side& side) {
            return side.nodes.empty() ? std::nullopt : std::optional(side.nodes.size() - 1);
        };
        followAll({{rootOf(gold_), rootOf(predicted_)}}, true);
        for (const NodeId id : missing_) gold_.markBelow(id, MistakeKind::MissingArgument);
        for (const NodeId id : extra_) predicted_.markBelow(id, MistakeKind::ExtraArgument);
        return {std::move(mistakes_), std::move(gold_.matches), std::move(predicted_.matches)};
    }

private:
    /// The cheapest move from a pair of nodes: match them, or descend into a wrapper's argument.
    struct Step {
        double cost = 0;
        NodeId gold = 0;
        NodeId predicted = 0;
    };

    Step best(NodeId g, NodeId p) {
        const Subtree& gold = gold_.nodes[g];
        const Subtree& predicted = predicted_.nodes[p];
        if (isHuge_ || gold.whole == predicted.whole) return {0, g, p};
        const std::size_t key = g * predicted_.nodes.size() + p;
        if (const auto known = steps_.find(key); known != steps_.end()) return known->second;

        Step step{isReordered(g, p) ? 1 : relabelCost(gold, predicted) + align(g, p).first, g, p};
        const auto consider = [&](double skipped, NodeId nextGold, NodeId nextPredicted) {
            if (skipped >= step.cost) return;
            const double cost = skipped + best(nextGold, nextPredicted).cost;
            if (cost < step.cost) step = {cost, nextGold, nextPredicted};
        };
        for (const Argument& each : gold.arguments) {
            consider(gold.size - gold_.nodes[each.node].weight(), each.node, p);
        }
        for (const Argument& each : predicted.arguments) {
            consider(predicted.size - predicted_.nodes[each.node].weight(), g, each.node);
        }
        return steps_[key] = step;
    }

    static double relabelCost(const Subtree& gold, const Subtree& predicted) {
        if (gold.label == predicted.label) return gold.types == predicted.types ? 0 : 0.5;
        return gold.node->isFunction() == predicted.node->isFunction() ? 1 : 1.5;
    }

    [[nodiscard]] bool isReordered(NodeId g, NodeId p) const {
        const Subtree& gold = gold_.nodes[g];
        const Subtree& predicted = predicted_.nodes[p];
        const auto hash = &std::pair<std::uint64_t, NodeId>::first;
        return gold.whole != predicted.whole && relabelCost(gold, predicted) == 0 &&
               std::ranges::equal(gold_.sortedArguments(g), predicted_.sortedArguments(p), {}, hash,
                                  hash);
    }

    /// Needleman-Wunsch alignment of the arguments. If the functions are equal, names must match.
    std::pair<double, Pairing> align(NodeId g, NodeId p) {
        const std::vector<Argument>& gold = gold_.nodes[g].arguments;
        const std::vector<Argument>& predicted = predicted_.nodes[p].arguments;
        const bool namesMatter = gold_.nodes[g].label == predicted_.nodes[p].label;
        if (isHuge_ || gold_.nodes[g].whole == predicted_.nodes[p].whole ||
            gold.size() * predicted.size() > maxPairs) {
            return {1, byPosition(gold, predicted)};
        }
        enum Move : std::uint8_t { Both, OnlyGold, OnlyPredicted };
        const std::size_t columns = predicted.size() + 1;
        std::vector<std::pair<double, Move>> rest((gold.size() + 1) * columns);
        for (std::size_t cell = rest.size() - 1; cell-- > 0;) {
            const std::size_t row = cell / columns;
            const std::size_t column = cell % columns;
            auto& here = rest[cell] = {1e300, Both};
            const auto consider = [&](double cost, std::size_t next, Move move) {
                here = std::min(here, {cost + rest[next].first, move});
            };
            if (row < gold.size())
                consider(gold_.nodes[gold[row].node].weight(), cell + columns, OnlyGold);
            if (column == predicted.size()) continue;
            consider(predicted_.nodes[predicted[column].node].weight(), cell + 1, OnlyPredicted);
            if (row < gold.size() && (!namesMatter || gold[row].name == predicted[column].name)) {
                const double share = std::min(gold_.nodes[gold[row].node].share,
                                              predicted_.nodes[predicted[column].node].share);
                consider(share * best(gold[row].node, predicted[column].node).cost,
                         cell + columns + 1, Both);
            }
        }
        Pairing pairing;
        for (std::size_t cell = 0; cell + 1 < rest.size();) {
            auto& [left, right] = pairing.emplace_back();
            if (rest[cell].second != OnlyPredicted) left = gold[cell / columns].node;
            if (rest[cell].second != OnlyGold) right = predicted[cell % columns].node;
            cell += (left ? columns : 0) + (right ? 1 : 0);
        }
        return {rest[0].first, std::move(pairing)};
    }

    static Pairing byPosition(const std::vector<Argument>& gold,
                              const std::vector<Argument>& predicted) {
        Pairing pairing;
        for (std::size_t at = 0; at < std::max(gold.size(), predicted.size()); ++at) {
            if (at < gold.size() && at < predicted.size() && gold[at].name == predicted[at].name) {
                pairing.emplace_back(gold[at].node, predicted[at].node);
                continue;
            }
            if (at < gold.size()) pairing.emplace_back(gold[at].node, std::nullopt);
            if (at < predicted.size()) pairing.emplace_back(std::nullopt, predicted[at].node);
        }
        return pairing;
    }

    void report(MistakeKind kind, std::optional<NodeId> g, std::optional<NodeId> p) {
        mistakes_.push_back({kind, g, p, g ? labelOf(*gold_.nodes[*g].node) : "",
                             p ? labelOf(*predicted_.nodes[*p].node) : ""});
        if (!g || !p) return;
        gold_.matches[*g].mistake = gold_.matches[*g].mistake.value_or(kind);
        predicted_.matches[*p].mistake = predicted_.matches[*p].mistake.value_or(kind);
    }

    /// A wrong function takes other arguments, so gaps below it are not reported as more mistakes.
    void followAll(const Pairing& pairing, bool reportsGaps) {
        for (const auto& [g, p] : pairing) {
            if (g && p) {
                follow(*g, *p, reportsGaps);
            } else if (g || p) {
                (g ? missing_ : extra_).push_back(g ? *g : *p);
                if (reportsGaps)
                    report(g ? MistakeKind::MissingArgument : MistakeKind::ExtraArgument, g, p);
            }
        }
    }

    void follow(NodeId g, NodeId p, bool reportsGaps) {
        if (!followed_.emplace(g, p).second) return;
        const Step step = best(g, p);
        if (step.gold == g && step.predicted == p) {
            match(g, p);
            return;
        }
        // A wrapper is reported by the argument that it adds: `b` in `(& a b)`.
        const bool inGold = step.gold != g;
        const NodeId wrapper = inGold ? g : p;
        const std::vector<Argument>& arguments =
            (inGold ? gold_ : predicted_).nodes[wrapper].arguments;
        const auto added = std::ranges::find_if(arguments, [&](const Argument& each) {
            return each.node != (inGold ? step.gold : step.predicted);
        });
        const NodeId named = added == arguments.end() ? wrapper : added->node;
        (inGold ? missing_ : extra_).push_back(wrapper);
        followAll(inGold ? Pairing{{named, std::nullopt}} : Pairing{{std::nullopt, named}},
                  reportsGaps);
        follow(step.gold, step.predicted, reportsGaps);
    }

    void match(NodeId g, NodeId p) {
        const Subtree& gold = gold_.nodes[g];
        const Subtree& predicted = predicted_.nodes[p];
        std::optional<NodeId>& ofGold = gold_.matches[g].partner;
        std::optional<NodeId>& ofPredicted = predicted_.matches[p].partner;
        const bool isTaken = ofGold || ofPredicted;
        ofGold = ofGold.value_or(p);
        ofPredicted = ofPredicted.value_or(g);
        if (isTaken && (isHuge_ || gold.whole == predicted.whole)) {
            report(MistakeKind::WrongSharing, g, p);
            return;
        }
        if (isReordered(g, p)) {
            report(MistakeKind::WrongOrder, g, p);
            const auto others = predicted_.sortedArguments(p);
            auto other = others.begin();
            for (const auto& [hash, node] : gold_.sortedArguments(g))
                follow(node, (other++)->second, true);
            return;
        }
        if (gold.label != predicted.label) {
            const bool literals =
                gold.node->kind == NodeKind::Value && predicted.node->kind == NodeKind::Value;
            report(literals ? MistakeKind::WrongLiteral : MistakeKind::WrongFunction, g, p);
        } else if (gold.types != predicted.types) {
            report(MistakeKind::WrongType, g, p);
        }
        followAll(align(g, p).second, gold.label == predicted.label);
    }

    Side gold_;
    Side predicted_;
    bool isHuge_;
    std::unordered_map<std::size_t, Step> steps_;
    std::set<std::pair<NodeId, NodeId>> followed_;
    std::vector<NodeId> missing_;
    std::vector<NodeId> extra_;
    std::vector<Mistake> mistakes_;
};

}  // namespace

std::string_view nameOf(MistakeKind kind) {
    constexpr std::array<std::string_view, allMistakeKinds.size()> names{
        "wrong function", "wrong literal", "missing argument", "extra argument",
        "wrong order",    "wrong type",    "wrong sharing",    "malformed"};
    return names.at(static_cast<std::size_t>(kind));
}

std::string describe(const Mistake& mistake) {
    const std::string& expected = mistake.expected;
    const std::string& found = mistake.found;
    switch (mistake.kind) {
        case MistakeKind::WrongFunction:
            return fmt::format("Wrong function: {} in place of {}.", found, expected);
        case MistakeKind::WrongLiteral:
            return fmt::format("Wrong literal: {} in place of {}.", found, expected);
        case MistakeKind::MissingArgument: return fmt::format("Missing argument: {}.", expected);
        case MistakeKind::ExtraArgument: return fmt::format("Extra argument: {}.", found);
        case MistakeKind::WrongOrder:
            return fmt::format("Wrong order: the arguments of {}.", expected);
        case MistakeKind::WrongType: return fmt::format("Wrong type on {}.", expected);
        case MistakeKind::WrongSharing:
            return fmt::format("Wrong sharing: {} is one node on one side only.", expected);
        case MistakeKind::Malformed: break;
    }
    return "Malformed. " + found;
}

ProgramDifference differenceOf(const Program& gold, const Program& predicted) {
    return Aligner(gold, predicted).run();
}

std::vector<Mistake> mistakesOf(std::string_view gold, std::string_view predicted) {
    std::string side;
    try {
        const Program answer = readProgram(predicted);
        side = "The gold program does not parse. ";
        return differenceOf(readProgram(gold), answer).mistakes;
    } catch (const ProgramError& error) {
        return {{.kind = MistakeKind::Malformed, .found = side + error.what()}};
    }
}

}  // namespace tailscope
