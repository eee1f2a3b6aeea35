// Parquet tables. Rows are read as JSON rows are, and written with the columns of a CSV export.

#include <algorithm>
#include <array>
#include <fstream>
#include <ostream>

#include <nlohmann/json.hpp>

#include "core/formats/format.h"
#include "core/formats/native/json_rows.h"
#include "core/formats/tabular/table_write.h"
#include "core/io/bad_row.h"
#include "core/io/json/json_path.h"
#include "core/io/json/json_text.h"
#include "core/io/table/parquet.h"

namespace tailscope {
namespace {

/// Replaces the numbers of a Hugging Face `ClassLabel`, or of a list of them, by their names.
void nameClasses(Json& value, const Json& names) {
    if (value.is_array()) {
        for (Json& each : value) nameClasses(each, names);
    } else if (value.is_number_unsigned()) {
        if (value >= names.size()) throw BadRow("the label " + value.dump() + " has no name.");
        value = names[value.get<std::size_t>()];
    } else if (value == -1) {
        value = nullptr;
    }
}

void readParquet(const std::filesystem::path& path, Collector& rows) {
    const TextFile place{.path = path};
    rows.expect(place);
    rows.moveTo(place, 1);
    Parquet file;
    file.open(rows.files().bytes(path));
    const Json about = tryReadJson(file.metadata("huggingface"));
    const Json& features = valueAt(about, "info.features");
    JsonRowReader reader(rows);
    std::size_t number = 0;
    file.forEachRow([&](Json& row) {
        rows.moveTo(place, ++number);
        row.erase("__index_level_0__");
        for (const auto& cell : row.items()) {
            const std::string& key = cell.key();
            const Json& names =
                firstValueAt(memberOf(features, key.c_str()), "names feature.names 0.names");
            if (names.is_array()) nameClasses(cell.value(), names);
            const bool mayBeJson = key == "slots" || key == "context" || key == "extra";
            if (mayBeJson && cell.value().is_string() && isJson(stringOrJson(cell.value())))
                cell.value() = parseJson(stringOrJson(cell.value()));
        }
        // As in a CSV file, an empty cell of another column is no part of the row.
        Row read = reader.read(row);
        if (Json extra = tryReadJson(read.example.extra); extra.is_object()) {
            Json filled = Json::object();
            for (const auto& cell : extra.items()) {
                if (!cell.value().is_null()) filled[cell.key()] = cell.value();
            }
            read.example.extra = filled.empty() ? "" : filled.dump();
        }
        rows.add(std::move(read));
    });
    checkChosenColumns(rows.report(), rows.options(), "column");
}

bool isParquet(FileTree& files, const std::filesystem::path& path) {
    const std::string extension = extensionOf(path);
    if (extension == ".parquet" || extension == ".pq") return !files.isFolder(path);
    // The mark is followed by a byte that no text has.
    std::array<char, 5> start{};
    return extension.empty() && std::filesystem::is_regular_file(path) &&
           std::ifstream(path, std::ios::binary).read(start.data(), start.size()) &&
           std::string_view(start.data(), start.size()) == "PAR1\x15";
}

void writeParquet(const ExampleList& examples, std::ostream& output, const Task& task) {
    Parquet file;
    std::vector<std::string> header;
    std::map<std::string, std::string> types{{"count", "BIGINT"}, {"confidence", "DOUBLE"}};
    forEachTableRow(examples, task, [&](const std::vector<std::string>& cells) {
        if (header.empty()) return file.create(header = cells);
        const auto at = std::ranges::find(header, "confidence") - header.begin();
        if (at < std::ssize(cells) && !cells[at].empty() && !tryReadJson(cells[at]).is_number())
            types.erase("confidence");
        file.append(cells);
    });
    output << file.finish(types);
}

}  // namespace

Format parquetFormat() {
    return {.info = {"parquet", "Parquet table", ".parquet", true},
            .write = writeParquet,
            .readFolder = readParquet,
            .ownsFolder = isParquet};
}

}  // namespace tailscope
