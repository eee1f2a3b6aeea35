#pragma once

#include <map>
#include <optional>
#include <string>

#include "core/formats/collector.h"

namespace tailscope {

/// The names of numbered labels, from a file beside the source that is being read. The search for
/// that file starts at the first numbered label.
class LabelNames {
public:
    explicit LabelNames(Collector& rows) : rows_(rows) {}

    /// `key` is the column that holds `label`. Absent if the label is not a number, or no file has
    /// names. Empty for -1, which means no label. Throws BadRow for a number with no name.
    std::optional<std::string> ofIntent(const std::string& key, const std::string& label);

    /// As `ofIntent`, but also throws BadRow if no file has names.
    std::string ofTag(const std::string& key, const std::string& number);

private:
    struct List {
        std::string file;                          ///< Empty if there is none.
        std::map<std::string, std::string> names;  ///< By number.

        [[nodiscard]] const std::string& at(const std::string& number) const;
    };

    const List& listFor(const std::string& key, std::string_view files, bool ofTags);

    Collector& rows_;
    std::map<std::string, List> lists_;
};

/// Whether a file of this name holds names and no rows.
bool isNamesFile(const std::filesystem::path& path);

}  // namespace tailscope
