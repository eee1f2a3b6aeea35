#include "core/io/table/parquet.h"

#include <cmath>
#include <fmt/format.h>

#include <duckdb.h>
#include <nlohmann/json.hpp>

#include "core/base/files.h"
#include "core/base/scratch_folder.h"
#include "core/base/wording.h"
#include "core/io/bad_row.h"
#include "core/io/limits.h"

namespace tailscope {

/// Owns a handle of DuckDB's C interface.
template <typename Handle, auto Destroy>
struct DuckHandle {
    Handle handle{};

    DuckHandle() = default;
    explicit DuckHandle(Handle taken) : handle(taken) {}
    DuckHandle(const DuckHandle&) = delete;
    DuckHandle& operator=(const DuckHandle&) = delete;
    ~DuckHandle() { Destroy(&handle); }
};

namespace {

using OwnedType = DuckHandle<duckdb_logical_type, duckdb_destroy_logical_type>;
using OwnedResult = DuckHandle<duckdb_result, duckdb_destroy_result>;

std::string quotedInSql(std::string_view text, char quote) {
    std::string sql(1, quote);
    for (const char byte : text) sql.append(byte == quote ? 2 : 1, byte);
    return sql + quote;
}

[[noreturn]] void refuseParquet(const char* problem) {
    throw BadRow(fmt::format("this Parquet file is damaged, or of a kind that cannot be read ({}).",
                             problem != nullptr ? problem : "no cause is known"));
}

template <typename Value>
Value& cellAt(duckdb_vector vector, idx_t row) {
    return static_cast<Value*>(duckdb_vector_get_data(vector))[row];
}

/// Adds the value's size to `bytes`.
Json valueIn(duckdb_vector vector, idx_t row, std::uintmax_t& bytes) {
    bytes += sizeof(Json);
    std::uint64_t* validity = duckdb_vector_get_validity(vector);
    if (validity != nullptr && !duckdb_validity_row_is_valid(validity, row)) return {};
    const OwnedType type(duckdb_vector_get_column_type(vector));
    // A number is unsigned unless it is negative, as in parsed JSON.
    const auto whole = [](std::int64_t number) {
        return number < 0 ? Json(number) : Json(static_cast<std::uint64_t>(number));
    };
    const auto real = [](double number) { return std::isfinite(number) ? Json(number) : Json(); };
    switch (duckdb_get_type_id(type.handle)) {
        case DUCKDB_TYPE_BOOLEAN: return cellAt<bool>(vector, row);
        case DUCKDB_TYPE_TINYINT: return whole(cellAt<std::int8_t>(vector, row));
        case DUCKDB_TYPE_SMALLINT: return whole(cellAt<std::int16_t>(vector, row));
        case DUCKDB_TYPE_INTEGER: return whole(cellAt<std::int32_t>(vector, row));
        case DUCKDB_TYPE_BIGINT: return whole(cellAt<std::int64_t>(vector, row));
        case DUCKDB_TYPE_UTINYINT: return cellAt<std::uint8_t>(vector, row);
        case DUCKDB_TYPE_USMALLINT: return cellAt<std::uint16_t>(vector, row);
        case DUCKDB_TYPE_UINTEGER: return cellAt<std::uint32_t>(vector, row);
        case DUCKDB_TYPE_UBIGINT: return cellAt<std::uint64_t>(vector, row);
        case DUCKDB_TYPE_FLOAT: return real(cellAt<float>(vector, row));
        case DUCKDB_TYPE_DOUBLE: return real(cellAt<double>(vector, row));
        case DUCKDB_TYPE_VARCHAR: {
            const auto& cell = cellAt<duckdb_string_t>(vector, row);
            const std::string_view text(duckdb_string_is_inlined(cell) ? cell.value.inlined.inlined
                                                                       : cell.value.pointer.ptr,
                                        cell.value.inlined.length);
            if (text.find('\0') != std::string_view::npos)
                throw BadRow("there is a NUL character, which text does not have. Remove it.");
            bytes += text.size();
            return text;
        }
        case DUCKDB_TYPE_LIST: {
            const auto [offset, length] = cellAt<duckdb_list_entry>(vector, row);
            Json list = Json::array();
            for (idx_t at = 0; at < length && bytes <= limits::rowBytes; ++at)
                list.push_back(valueIn(duckdb_list_vector_get_child(vector), offset + at, bytes));
            return list;
        }
        case DUCKDB_TYPE_STRUCT: {
            Json object = Json::object();
            for (idx_t at = 0; at < duckdb_struct_type_child_count(type.handle); ++at) {
                const std::unique_ptr<char, void (*)(void*)> name(
                    duckdb_struct_type_child_name(type.handle, at), duckdb_free);
                object[name.get()] =
                    valueIn(duckdb_struct_vector_get_child(vector, at), row, bytes);
            }
            return object;
        }
        default: return {};
    }
}

}  // namespace

struct Parquet::Database {
    /// DuckDB would take the stars and brackets in a user's path for a pattern.
    ScratchFolder folder;
    std::filesystem::path file = folder / "rows.parquet";
    std::string fileInSql = quotedInSql(file.string(), '\'');
    DuckHandle<duckdb_database, duckdb_close> database;
    DuckHandle<duckdb_connection, duckdb_disconnect> connection;
    DuckHandle<duckdb_appender, duckdb_appender_destroy> appender;

    void execute(const std::string& sql) const {
        OwnedResult result;
        if (duckdb_query(connection.handle, sql.c_str(), &result.handle) != DuckDBSuccess)
            throw Error(
                fmt::format("Cannot write Parquet: {}", duckdb_result_error(&result.handle)));
    }

    void select(const std::string& sql, const std::function<void(Json&)>& take) const {
        DuckHandle<duckdb_prepared_statement, duckdb_destroy_prepare> statement;
        if (duckdb_prepare(connection.handle, sql.c_str(), &statement.handle) != DuckDBSuccess)
            refuseParquet(duckdb_prepare_error(statement.handle));
        // Not streamed, since a stream ends at an error as it does at the last row.
        OwnedResult result;
        if (duckdb_execute_prepared(statement.handle, &result.handle) != DuckDBSuccess)
            refuseParquet(duckdb_result_error(&result.handle));
        for (idx_t number = 0; number < duckdb_result_chunk_count(result.handle); ++number) {
            const DuckHandle<duckdb_data_chunk, duckdb_destroy_data_chunk> chunk(
                duckdb_result_get_chunk(result.handle, number));
            for (idx_t row = 0; row < duckdb_data_chunk_get_size(chunk.handle); ++row) {
                Json object = Json::object();
                std::uintmax_t bytes = 0;
                for (idx_t column = 0; column < duckdb_column_count(&result.handle); ++column) {
                    object[duckdb_column_name(&result.handle, column)] =
                        valueIn(duckdb_data_chunk_get_vector(chunk.handle, column), row, bytes);
                }
                if (bytes > limits::rowBytes)
                    throw BadRow("a row is larger than 10 MB, which is the limit.");
                take(object);
            }
        }
    }
};

Parquet::Parquet() : database_(std::make_unique<Database>()) {
    DuckHandle<duckdb_config, duckdb_destroy_config> config;
    duckdb_create_config(&config.handle);
    for (const char* name : {"autoinstall_known_extensions", "autoload_known_extensions"})
        duckdb_set_config(config.handle, name, "false");
    duckdb_set_config(config.handle, "threads", "1");
    duckdb_set_config(config.handle, "temp_directory", database_->folder.path().c_str());
    if (duckdb_open_ext(nullptr, &database_->database.handle, config.handle, nullptr) !=
            DuckDBSuccess ||
        duckdb_connect(database_->database.handle, &database_->connection.handle) != DuckDBSuccess)
        throw Error("DuckDB could not start.");
}

Parquet::~Parquet() = default;

void Parquet::open(std::string_view bytes) {
    writeFile(database_->file, bytes);
}

std::string Parquet::metadata(const std::string& key) {
    std::string value;
    database_->select(
        fmt::format("SELECT decode(value) AS v FROM parquet_kv_metadata({}) WHERE key = encode({})",
                    database_->fileInSql, quotedInSql(key, '\'')),
        [&value](Json& row) { value = row["v"].is_string() ? row["v"] : ""; });
    return value;
}

void Parquet::forEachRow(const std::function<void(Json&)>& take) {
    const std::string source = fmt::format("read_parquet({})", database_->fileInSql);
    std::vector<std::string> columns;
    std::vector<std::string> sizes;
    database_->select("DESCRIBE SELECT * FROM " + source, [&](Json& column) {
        const std::string type = column["column_type"];
        const std::string name = quotedInSql(column["column_name"].get<std::string>(), '"');
        if (type.find("BLOB") != std::string::npos) return;
        const bool isTime = type.starts_with("DATE") || type.starts_with("TIME");
        const bool isText = isTime || type.starts_with("DECIMAL") || type == "UUID";
        // Time zones need an extension.
        const char* cast =
            type == "TIMESTAMP WITH TIME ZONE" ? "::TIMESTAMP::VARCHAR" : "::VARCHAR";
        columns.push_back(fmt::format("{0}{1} AS {0}", name, isText ? cast : ""));
        sizes.push_back(fmt::format("coalesce(strlen({}{}), 0) + 16", name, cast));
    });
    if (columns.empty() || columns.size() > limits::columns) refuseParquet("its columns");
    // A few bytes can stand for any number of equal rows.
    database_->select(
        fmt::format("SELECT sum(size) > {0} AS over FROM (SELECT {1} + 100 AS size FROM {2} LIMIT "
                    "{0} // 100)",
                    limits::fileBytes, joined(sizes, " + "), source),
        [](Json& row) {
            if (row["over"] == true)
                throw BadRow("the file unpacks to over 2 GB, which is the limit. Divide it.");
        });
    database_->select(fmt::format("SELECT {} FROM {}", joined(columns, ", "), source), take);
}

void Parquet::create(const std::vector<std::string>& names) {
    names_ = names;
    std::vector<std::string> columns(names.size());
    for (std::size_t at = 0; at < names.size(); ++at) columns[at] = fmt::format("c{} VARCHAR", at);
    database_->execute(fmt::format("CREATE TABLE cells ({})", joined(columns, ", ")));
    duckdb_appender_create(database_->connection.handle, nullptr, "cells",
                           &database_->appender.handle);
}

void Parquet::append(const std::vector<std::string>& cells) {
    duckdb_appender appender = database_->appender.handle;
    for (const std::string& cell : cells) {
        cell.empty() ? duckdb_append_null(appender)
                     : duckdb_append_varchar_length(appender, cell.data(), cell.size());
    }
    if (duckdb_appender_end_row(appender) != DuckDBSuccess)
        throw Error(fmt::format("Cannot write Parquet: {}", duckdb_appender_error(appender)));
}

std::string Parquet::finish(const std::map<std::string, std::string>& types) {
    if (duckdb_appender_flush(database_->appender.handle) != DuckDBSuccess)
        throw Error("Cannot write Parquet: the rows do not fit.");
    std::vector<std::string> columns;
    columns.reserve(names_.size());
    for (const std::string& name : names_) {
        columns.push_back(fmt::format("c{}::{} AS {}", columns.size(),
                                      types.contains(name) ? types.at(name) : "VARCHAR",
                                      quotedInSql(name, '"')));
    }
    database_->execute(fmt::format("COPY (SELECT {} FROM cells) TO {} (FORMAT PARQUET)",
                                   joined(columns, ", "), database_->fileInSql));
    return readFile(database_->file);
}

}  // namespace tailscope
