#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/program/program.h"

namespace tailscope {

enum class MistakeKind : std::uint8_t {
    WrongFunction,
    WrongLiteral,
    MissingArgument,
    ExtraArgument,
    WrongOrder,  ///< The right arguments, in other places.
    WrongType,   ///< The right function or literal, with another type or type argument.
    WrongSharing,
    Malformed,
};

inline constexpr std::array allMistakeKinds{
    MistakeKind::WrongFunction, MistakeKind::WrongLiteral, MistakeKind::MissingArgument,
    MistakeKind::ExtraArgument, MistakeKind::WrongOrder,   MistakeKind::WrongType,
    MistakeKind::WrongSharing,  MistakeKind::Malformed};

/// "wrong function".
std::string_view nameOf(MistakeKind kind);

struct Mistake {
    MistakeKind kind = MistakeKind::WrongFunction;
    std::optional<NodeId> gold;  ///< Absent on the side that has nothing there.
    std::optional<NodeId> predicted;
    std::string expected;  ///< The labels of those two nodes. `found` says why, when malformed.
    std::string found;
};

/// "Wrong function: Tomorrow in place of Today."
std::string describe(const Mistake& mistake);

/// What became of one node.
struct NodeMatch {
    std::optional<NodeId> partner;       ///< The node that stands in its place on the other side.
    std::optional<MistakeKind> mistake;  ///< Also set all through a missing or an extra argument.
};

struct ProgramDifference {
    /// From the root down. Empty exactly when the canonical forms are equal.
    std::vector<Mistake> mistakes;
    std::vector<NodeMatch> gold;  ///< By node.
    std::vector<NodeMatch> predicted;
};

ProgramDifference differenceOf(const Program& gold, const Program& predicted);

/// From their texts. One that does not parse gives a single `Malformed`.
std::vector<Mistake> mistakesOf(std::string_view gold, std::string_view predicted);

}  // namespace tailscope
