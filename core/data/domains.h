#pragma once

#include <string>
#include <vector>

#include "core/base/json.h"
#include "core/data/slice.h"

namespace tailscope {

/// One of the groups of rows that a segment method tells apart.
struct Domain {
    std::string name;
    Segment segment = Segment::None;  ///< For head, body and tail.

    static Domain of(Segment segment) { return {std::string(nameOf(segment)), segment}; }
    /// For the names of its parameters in a model. A user's name is kept apart from ours.
    [[nodiscard]] std::string prefix() const {
        return (segment == Segment::None ? "domain " : "") + name + '.';
    }
    bool operator==(const Domain&) const = default;
};

/// A segment is stored as its number, and any other domain as its name.
// NOLINTBEGIN(readability-identifier-naming)
template <typename AnyJson>
void to_json(AnyJson& json, const Domain& domain) {
    json = domain.segment == Segment::None ? AnyJson(domain.name) : AnyJson(domain.segment);
}

template <typename AnyJson>
void from_json(const AnyJson& json, Domain& domain) {
    domain = json.is_string() ? Domain{json.template get<std::string>()}
                              : Domain::of(json.template get<Segment>());
}
// NOLINTEND(readability-identifier-naming)

/// The domains of some rows: the values of one of the file's own columns, ignoring case, or with no
/// column their segments. A row outside head, body and tail is unseen in traffic, so it is tail.
class Domains {
public:
    Domains() = default;
    /// Throws InputError for an unknown column, a row with no value, or too many values.
    Domains(const Dataset& dataset, const Rows& rows, const std::string& column);

    /// Sorted.
    [[nodiscard]] const std::vector<Domain>& all() const { return all_; }

    /// The position in `all`, or its size for any other domain.
    [[nodiscard]] int numberOf(const Example& row) const;

private:
    /// Equal for the rows of one domain, and in the order of the domains.
    [[nodiscard]] std::pair<std::string, Domain> keyOf(const Example& row) const;

    std::string column_;
    std::vector<std::string> keys_;
    std::vector<Domain> all_;
};

/// A slice for each domain among these rows. Empty if there is no column.
std::vector<Slice> domainSlices(const Dataset& dataset, const Rows& rows,
                                const std::string& column);

/// The same rows in the same order, with all those of one domain as the test set. Other test rows
/// lose their labels, and so play no part. An empty `value` gives the data as it is stored.
/// Throws InputError if no row has it.
DatasetPtr withHoldOut(DatasetPtr dataset, const std::string& column, const std::string& value);

}  // namespace tailscope
