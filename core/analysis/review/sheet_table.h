#pragma once

#include <map>
#include <string>
#include <vector>

#include "core/io/table/delimited.h"

namespace tailscope {

/// The records of a sheet under its header, whatever the separator and the order of the columns.
class SheetTable {
public:
    /// Throws InputError for a file that is no review sheet.
    explicit SheetTable(const TextFile& file);

    [[nodiscard]] const std::vector<Record>& records() const { return records_; }

    /// Trimmed. Empty where the sheet has no such column.
    [[nodiscard]] std::string cell(const Record& record, const std::string& column) const;

private:
    bool readWith(const TextFile& file, char separator);

    std::map<std::string, std::size_t> columns_;
    std::vector<Record> records_;
};

}  // namespace tailscope
