#include "core/data/domains.h"

#include <algorithm>
#include <fmt/format.h>
#include <map>

#include "core/base/ranges.h"
#include "core/base/wording.h"

namespace tailscope {

std::pair<std::string, Domain> Domains::keyOf(const Example& row) const {
    if (column_.empty()) {
        const Segment segment = row.segment == Segment::Head || row.segment == Segment::Body
                                    ? row.segment
                                    : Segment::Tail;
        return {std::to_string(static_cast<int>(segment)), Domain::of(segment)};
    }
    const std::string value(trimmed(cellOf(row, column_)));
    return {normalise(value), {value}};
}

Domains::Domains(const Dataset& dataset, const Rows& rows, const std::string& column)
    : column_(normalise(column)) {
    constexpr std::size_t mostDomains = 100;
    std::map<std::string, Domain> found;
    for (const std::size_t row : rows) {
        auto entry = keyOf(dataset.examples[row]);
        if (entry.first.empty()) {
            const auto names = transformed(columnsOf(dataset),
                                           [](const auto& each) { return normalise(each.first); });
            if (names.empty())
                throw InputError(fmt::format("{} has no column of its own to take domains from.",
                                             dataset.ref.name));
            if (std::ranges::count(names, column_) == 0)
                throw InputError(unknownChoice("column", column, names));
            throw errorAt(
                dataset, row,
                fmt::format(
                    "the row has no domain in the column {}. Give it one, or remove the row.",
                    column));
        }
        found.insert(std::move(entry));
        if (found.size() > mostDomains)
            throw InputError(
                fmt::format("The column {} has over {} values, which is too many for domains.",
                            column, mostDomains));
    }
    for (auto& [key, domain] : found) {
        keys_.push_back(key);
        all_.push_back(std::move(domain));
    }
}

int Domains::numberOf(const Example& row) const {
    return static_cast<int>(std::ranges::find(keys_, keyOf(row).first) - keys_.begin());
}

std::vector<Slice> domainSlices(const Dataset& dataset, const Rows& rows,
                                const std::string& column) {
    if (column.empty()) return {};
    const Domains domains(dataset, rows, column);
    std::vector<Slice> slices = transformed(domains.all(), [](const Domain& domain) {
        return Slice{.name = domain.name, .tail = domainTails + domain.name};
    });
    for (const std::size_t row : rows)
        slices[domains.numberOf(dataset.examples[row])].ids.push_back(dataset.examples[row].id);
    for (Slice& slice : slices) std::ranges::sort(slice.ids);
    return slices;
}

DatasetPtr withHoldOut(DatasetPtr dataset, const std::string& column, const std::string& value) {
    const std::string key = normalise(value);
    const std::string mark = fmt::format(" without {}={}", column, key);
    if (dataset->whole && dataset->hash == dataset->whole->hash + mark) return dataset;
    if (dataset->whole) dataset = dataset->whole;
    if (value.empty()) return dataset;
    Rows rows;
    for (const Split split : allSplits)
        std::ranges::copy(dataset->labelledRowsOf(split), std::back_inserter(rows));
    const Domains domains(*dataset, rows, column);
    const auto names = transformed(domains.all(), &Domain::name);
    const auto held =
        std::ranges::find(names, key, [](const std::string& name) { return normalise(name); });
    if (held == names.end()) throw InputError(unknownChoice("domain", value, names));

    auto view = std::make_shared<Dataset>(*dataset);
    view->hash += mark;
    view->whole = dataset;
    for (Example& row : view->examples) {
        if (row.segment != Segment::Original && domains.numberOf(row) == held - names.begin()) {
            row.split = Split::Test;
        } else if (row.split == Split::Test) {
            row.intent.clear();
            row.program.clear();
        }
    }
    return view;
}

}  // namespace tailscope
