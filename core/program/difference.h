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
    std::string expected;  ///< The labels of the two nodes. If malformed, `found` is the error.
    std::string found;
};

/// "Wrong function: Tomorrow in place of Today."
std::string describe(const Mistake& mistake);

/// How one node was aligned.
struct NodeMatch {
    std::optional<NodeId> partner;       ///< The aligned node in the other program.
    std::optional<MistakeKind> mistake;  ///< Also set on every node of a missing or extra subtree.
};

struct ProgramDifference {
    /// From the root down. Empty if and only if the canonical forms are equal.
    std::vector<Mistake> mistakes;
    std::vector<NodeMatch> gold;  ///< By node.
    std::vector<NodeMatch> predicted;
};

ProgramDifference differenceOf(const Program& gold, const Program& predicted);

/// Parses and compares two programs. If either does not parse, returns a single `Malformed`.
std::vector<Mistake> mistakesOf(std::string_view gold, std::string_view predicted);

}  // namespace tailscope
