#pragma once

#include <filesystem>
#include <span>
#include <string_view>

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

    /// Takes the write lock at once, so that two writers queue and do not deadlock.
    [[nodiscard]] SQLite::Transaction beginWrite() {
        return SQLite::Transaction(*this, SQLite::TransactionBehavior::IMMEDIATE);
    }
};

std::filesystem::path backupOf(const std::filesystem::path& path, std::size_t format);

/// Resets a statement, binds `values` to its first parameters, and sets the rest to NULL.
template <typename... Values>
void bindAll(SQLite::Statement& statement, const Values&... values) {
    statement.reset();
    statement.clearBindings();
    int index = 0;
    (statement.bind(++index, values), ...);
}

/// Throws the Error that tells a user what `failure` means for the workspace at `path`.
[[noreturn]] void explain(const SQLite::Exception& failure, const std::filesystem::path& path);

}  // namespace tailscope
