#pragma once

#include <optional>

#include "core/formats/tabular/table_layout.h"
#include "core/io/json/json_view.h"

namespace tailscope {

/// A file whose format is being detected. Its structure is worked out when a format first asks for
/// it, and is cached for the other formats.
class Sniffer {
public:
    Sniffer(const TextFile& text, const ReadOptions& chosen) : file(text), options(chosen) {}

    /// The first JSON value, in `JsonScope::Outline`. It is missing if the file is not JSON.
    [[nodiscard]] JsonView json() const;

    /// Absent if the file is not a table with a column of utterances.
    [[nodiscard]] const std::optional<TableLayout>& table() const;

    /// Whether the file is a table whose header has two or more known column names.
    [[nodiscard]] bool isClearlyTable() const { return table() && table()->hasClearHeader(); }

    /// Throws InputError for XML, HTML, YAML and fenced JSON. Call it when no format has claimed
    /// the file, since any text could be misread as a table or a log.
    void refuseMarkup() const;

    const TextFile& file;
    const ReadOptions& options;

private:
    mutable std::optional<JsonDocument> json_;
    mutable std::optional<std::optional<TableLayout>> table_;
};

}  // namespace tailscope
