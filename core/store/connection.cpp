#include "core/store/connection.h"

#include <algorithm>
#include <array>
#include <format>
#include <thread>

#include <sqlite3.h>
#include <sys/vfs.h>
#include <unistd.h>

#include "core/base/error.h"
#include "core/base/stopwatch.h"

namespace tailscope {
namespace {

namespace fs = std::filesystem;

constexpr int applicationId = 0x54534350;  // "TSCP"
constexpr int busyMilliseconds = 60'000;

[[noreturn]] void refuseForeignFile(const fs::path& path) {
    throw InputError(
        std::format("{} is not a Tailscope workspace, and was left untouched. Name a .tailscope "
                    "file, or a new one.",
                    path.string()));
}

/// 0 for an empty file.
std::size_t formatVersion(SQLite::Database& database, const fs::path& path, std::size_t newest) {
    // One statement, so that all three are read from one state of the file.
    SQLite::Statement header(database,
                             "SELECT application_id, user_version, (SELECT count(*) FROM "
                             "sqlite_schema) FROM pragma_application_id, pragma_user_version");
    header.executeStep();
    const int id = header.getColumn(0).getInt();
    const std::size_t version = header.getColumn(1).getUInt();
    if (id == 0 && header.getColumn(2).getInt() == 0) return 0;
    if (id != applicationId) refuseForeignFile(path);
    if (version > newest) {
        throw InputError(std::format(
            "{} is from a newer Tailscope (format {}; this one reads up to {}), and was left "
            "untouched. Update Tailscope to open it.",
            path.string(), version, newest));
    }
    return version;
}

/// A write-ahead log needs shared memory, which these cannot give.
bool isOnNetwork(const fs::path& path) {
    // By number, since older kernels' headers lack most of the names.
    constexpr std::array<long, 7> networkTypes{
        0x6969,      // NFS
        0xff534d42,  // CIFS
        0xfe534d42,  // SMB2
        0x00c36400,  // Ceph
        0x01021997,  // 9P
        0x0bd00bd0,  // Lustre
        0x47504653,  // GPFS
    };
    struct statfs system{};
    return ::statfs(path.c_str(), &system) == 0 &&
           std::ranges::count(networkTypes, system.f_type) > 0;
}

/// SQLite does not wait for other connections when it changes the journal mode. A read-only file
/// keeps the mode that it has.
void chooseJournal(SQLite::Database& database, const fs::path& path) {
    const char* pragma =
        isOnNetwork(path) ? "PRAGMA journal_mode = DELETE" : "PRAGMA journal_mode = WAL";
    const Stopwatch waited;
    while (database.tryExec(pragma) == SQLITE_BUSY && waited.seconds() < 5) {
        std::this_thread::sleep_for(std::chrono::milliseconds(5));
    }
}

/// A write-ahead log needs files beside the workspace, even to be read. Where those cannot be made
/// and none are left over, no one is writing, and the file can be read as it is.
bool isFrozen(const fs::path& path) {
    std::error_code ignored;
    return fs::exists(path, ignored) && ::access(path.parent_path().c_str(), W_OK) != 0 &&
           !fs::exists(path.string() + "-wal", ignored) &&
           !fs::exists(path.string() + "-journal", ignored);
}

std::string uriOf(const fs::path& path) {
    std::string uri = "file://";
    for (const char letter : path.string()) {
        const bool isSpecial = letter == '%' || letter == '?' || letter == '#';
        uri += isSpecial ? std::format("%{:02x}", letter) : std::string(1, letter);
    }
    return uri + (isFrozen(path) ? "?immutable=1" : "");
}

/// The caller holds the write lock, so that the copy is still of the old format.
void backUp(const fs::path& path, std::size_t version) {
    const std::string backup = std::format("{}-v{}.backup", path.string(), version);
    const std::string partial = backup + ".partial";
    for (const char* ending : {"", "-journal", "-wal", "-shm"}) fs::remove(partial + ending);
    SQLite::Database(path.string(), SQLite::OPEN_READONLY, busyMilliseconds)
        .backup(partial.c_str(), SQLite::Database::Save);
    fs::rename(partial, backup);
}

}  // namespace

Connection::Connection(const fs::path& path, std::span<const std::string_view> scripts)
    : Database(uriOf(fs::absolute(path)),
               SQLite::OPEN_READWRITE | SQLite::OPEN_CREATE | SQLite::OPEN_URI, busyMilliseconds) {
    if (const std::size_t seen = formatVersion(*this, path, scripts.size());
        seen < scripts.size()) {
        // It can only be chosen before the first table.
        if (seen == 0) exec("PRAGMA auto_vacuum = INCREMENTAL");
        SQLite::Transaction transaction = beginWrite();
        // Read again under the lock: another process may have done this meanwhile.
        const std::size_t found = formatVersion(*this, path, scripts.size());
        if (found > 0 && found < scripts.size()) backUp(fs::absolute(path), found);
        for (const std::string_view script : scripts.subspan(found)) exec(std::string(script));
        exec(std::format("PRAGMA application_id = {}; PRAGMA user_version = {}", applicationId,
                         scripts.size()));
        transaction.commit();
    }
    chooseJournal(*this, path);
    exec("PRAGMA foreign_keys = ON");
}

void explain(const SQLite::Exception& failure, const fs::path& path) {
    const std::string name = path.string();
    std::error_code unknown;
    const bool hasNoRoom = fs::space(fs::absolute(path).parent_path(), unknown).available < 65536;
    const int code = failure.getErrorCode() & 0xff;
    // The log's index fails in other ways than the log, when there is no room for it.
    switch (hasNoRoom && (code == SQLITE_IOERR || code == SQLITE_CANTOPEN) ? SQLITE_FULL : code) {
        case SQLITE_NOMEM: throw std::bad_alloc();
        case SQLITE_NOTADB: refuseForeignFile(path);
        case SQLITE_CANTOPEN:
            throw InputError(std::format(
                "Cannot open the workspace {}. Check that its folder exists and can be written to.",
                name));
        case SQLITE_READONLY:
            throw Error(
                std::format("{} is read-only. Copy it to a folder that you can write to.", name));
        case SQLITE_FULL:
            throw Error(
                std::format("The disk is full, so {} was not changed. Free some space.", name));
        case SQLITE_BUSY:
            throw Error(
                std::format("Another program keeps {} locked. Try again when it is done.", name));
        case SQLITE_CORRUPT:
            throw Error(std::format("{} is damaged. Restore it from a copy.", name));
        default: throw Error(std::format("The workspace {} failed: {}.", name, failure.what()));
    }
}

}  // namespace tailscope
