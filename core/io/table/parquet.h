#pragma once

#include <functional>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/json.h"

namespace tailscope {

/// Parquet files, through a private DuckDB database that loads no extension. A damaged file, or one
/// that unpacks beyond the limits, throws BadRow.
class Parquet {
public:
    Parquet();
    ~Parquet();

    void open(std::string_view bytes);
    /// The value under a key of the open file's metadata, or an empty string.
    std::string metadata(const std::string& key);
    /// Passes each row as an object. Lists and structs keep their shape, dates become text, and
    /// binary values become null.
    void forEachRow(const std::function<void(Json&)>& take);

    /// Starts a table to write, with these columns.
    void create(const std::vector<std::string>& names);
    /// An empty cell is null.
    void append(const std::vector<std::string>& cells);
    /// Returns the file. Columns are text, unless `types` gives them an SQL type by name.
    std::string finish(const std::map<std::string, std::string>& types);

private:
    struct Database;
    std::unique_ptr<Database> database_;
    std::vector<std::string> names_;
};

}  // namespace tailscope
