#pragma once

#include <filesystem>
#include <span>
#include <string_view>
#include <tuple>

#include <SQLiteCpp/SQLiteCpp.h>

namespace tailscope {

/// Script i takes a workspace from format version i to i + 1. Released scripts never change.
std::span<const std::string_view> migrations();

/// An open workspace file, in the current format. Private to this folder.
class Connection : public SQLite::Database {
public:
    /// Creates the file if needed. An older format is copied to `PATH-vN.backup` and then migrated
    /// in one transaction. A foreign or newer file is refused, and left unchanged.
    explicit Connection(const std::filesystem::path& path,
                        std::span<const std::string_view> scripts = migrations());

    Connection(const Connection&) = delete;
    Connection& operator=(const Connection&) = delete;
    ~Connection();

    bool isWritable();
    [[nodiscard]] const std::filesystem::path& path() const { return path_; }

    /// Takes the write lock at once, so that two writers queue and do not deadlock.
    [[nodiscard]] SQLite::Transaction beginWrite() {
        return SQLite::Transaction(*this, SQLite::TransactionBehavior::IMMEDIATE);
    }

private:
    std::filesystem::path path_;
};

std::filesystem::path backupOf(const std::filesystem::path& path, std::size_t format);

/// Resets a statement, binds `values` to its first parameters, and sets the rest to NULL.
template <typename... Values>
void bindAll(SQLite::Statement& statement, const Values&... values) {
    statement.reset();
    statement.clearBindings();
    [[maybe_unused]] int index = 0;
    (statement.bind(++index, values), ...);
}

/// Runs a statement with these parameters, and returns the number of rows that it changed.
template <typename... Values>
int execute(SQLite::Statement& statement, const Values&... values) {
    bindAll(statement, values...);
    return statement.exec();
}

/// Throws the Error that tells a user what `failure` means for the workspace at `path`.
[[noreturn]] void explain(const SQLite::Exception& failure, const std::filesystem::path& path);

/// Prepares and runs one statement. A failure is thrown as by `explain`.
template <typename... Values>
int executeOnce(Connection& database, const char* sql, const Values&... values) try {
    SQLite::Statement statement(database, sql);
    return execute(statement, values...);
} catch (const SQLite::Exception& failure) {
    explain(failure, database.path());
}

/// Calls `visit` on each row of a query. A null `database`, which is a workspace that does not
/// exist yet, has no rows. A failure is thrown as by `explain`.
template <typename Tuple, typename Visit>
void forEachRow(Connection* database, const char* sql, const Tuple& parameters,
                const Visit& visit) try {
    if (database == nullptr) return;
    SQLite::Statement row(*database, sql);
    std::apply([&row](const auto&... values) { bindAll(row, values...); }, parameters);
    while (row.executeStep()) visit(row);
} catch (const SQLite::Exception& failure) {
    explain(failure, database->path());
}

}  // namespace tailscope
